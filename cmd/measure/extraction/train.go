// Train makes the extractor's weights again from the training splits. Run it from the repository's root.
package main

import (
	"flag"
	"log"
	"os"
	"slices"

	"stemma/cmd/measure/labelled"
	"stemma/readings/assist/extract/role"
)

func main() {
	folder := flag.String("labelled", "../shared/labelled", "folder that holds the labelled sets")
	out := flag.String("out", "readings/assist/extract/role/weights.bin", "file to write")
	flag.Parse()
	computing, err := labelled.CSAbstruct(*folder, labelled.Train)
	if err != nil {
		log.Fatal(err)
	}
	medicine, err := labelled.SciFact(*folder, labelled.Train)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(*out, []byte(role.Train(slices.Concat(computing, medicine))), 0o600); err != nil {
		log.Fatal(err)
	}
	log.Printf("trained on %d abstracts of CSAbstruct and %d of SciFact", len(computing), len(medicine))
}

package extraction

import (
	"context"
	"flag"
	"log"
	"os"
	"slices"

	"stemma/cmd/measure/dataset"
	"stemma/readings/assist/extract/role"
)

// TrainCommand makes the extractor's weights again from the training splits.
func TrainCommand(flags *flag.FlagSet) func(context.Context) error {
	folder := flags.String("labelled", "../shared/labelled", "folder that holds the labelled sets")
	out := flags.String("out", "readings/assist/extract/role/weights.bin", "file to write")
	return func(context.Context) error {
		computing, err := dataset.CSAbstruct(*folder, dataset.Train)
		if err != nil {
			return err
		}
		medicine, err := dataset.SciFact(*folder, dataset.Train)
		if err != nil {
			return err
		}
		biology, err := dataset.Unheaded(*folder, dataset.Train)
		if err != nil {
			return err
		}
		log.Printf("training on %d abstracts of CSAbstruct, %d of SciFact with headings and %d without", len(computing), len(medicine), len(biology))
		// The few without headings are given twice, or the others would drown them out.
		return os.WriteFile(*out, []byte(role.Train(slices.Concat(computing, medicine, biology, biology))), 0o600)
	}
}

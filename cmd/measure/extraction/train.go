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
		log.Printf("training on %d abstracts of CSAbstruct and %d of SciFact", len(computing), len(medicine))
		return os.WriteFile(*out, []byte(role.Train(slices.Concat(computing, medicine))), 0o600)
	}
}

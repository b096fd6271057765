// Package stance measures the stance command on SciFact and PubMedQA, and fits its weights.
package stance

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"

	"stemma/cmd/measure/dataset"
	"stemma/cmd/measure/recorded"
	"stemma/readings/assist/model"
	"stemma/readings/assist/stance"
)

// Command prints how often a stance is right, and how well its confidence is calibrated.
func Command(flags *flag.FlagSet) func(context.Context) error {
	folder := flags.String("labelled", "../shared/labelled", "folder that holds the labelled sets")
	fitted := flags.Bool("fitted", false, "measure on the lines that the weights were fitted to, and not on those held back")
	byWords := flags.Bool("words", false, "measure without the local models")
	return func(ctx context.Context) error {
		split := dataset.Dev
		if *fitted {
			split = dataset.Train
		}
		if *byWords {
			return measure(ctx, nil, *folder, split)
		}
		return recorded.WithLocal(func(reader *recorded.Reader) error { return measure(ctx, reader, *folder, split) })
	}
}

func measure(ctx context.Context, reader model.Reader, folder string, split dataset.Split) error {
	claims, questions, err := judgeBoth(ctx, reader, folder, split)
	if err != nil {
		return err
	}
	printStances("SciFact", claims)
	printStances("PubMedQA", questions)
	fmt.Printf("SciFact, three labels: macro-F1 %.3f\n", macroF1(claims))
	all := answers(slices.DeleteFunc(slices.Clone(questions), func(r result) bool { return !isSide(r.want) }))
	fmt.Printf("PubMedQA, the %d labelled yes or no: answers %.3f, of which %.3f are right\n", all.Wanted, dataset.Share(all.Given, all.Wanted), all.Precision())
	fmt.Printf("Calibration error of affirms and denies: SciFact %.3f, PubMedQA %.3f, both %.3f\n",
		calibrationError(claims, isSide), calibrationError(questions, isSide), calibrationError(slices.Concat(claims, questions), isSide))
	fmt.Printf("Calibration error of all stances: %.3f\n", calibrationError(slices.Concat(claims, questions), func(stance.Stance) bool { return true }))
	return nil
}

func judgeBoth(ctx context.Context, reader model.Reader, folder string, split dataset.Split) (claims, questions []result, _ error) {
	first, err := sciFact(folder, split)
	if err != nil {
		return nil, nil, err
	}
	second, err := pubMedQA(folder, split)
	if err != nil {
		return nil, nil, err
	}
	results, err := judge(ctx, reader, slices.Concat(first, second))
	return results[:len(first)], results[len(first):], err
}

// TrainCommand fits the weights again, to SciFact's training split and every other line of PubMedQA.
func TrainCommand(flags *flag.FlagSet) func(context.Context) error {
	folder := flags.String("labelled", "../shared/labelled", "folder that holds the labelled sets")
	out := flags.String("out", "readings/assist/stance/weights.json", "file to write")
	return func(ctx context.Context) error {
		return recorded.WithLocal(func(reader *recorded.Reader) error {
			claims, questions, err := judgeBoth(ctx, reader, *folder, dataset.Train)
			if err != nil {
				return err
			}
			log.Printf("fitting to %d claims of SciFact and %d questions of PubMedQA", len(claims), len(questions))
			var examples []stance.Example
			for _, r := range slices.Concat(claims, questions) {
				examples = append(examples, stance.Example{Scores: r.got.Scores, Stance: r.want})
			}
			weights, err := json.MarshalIndent(stance.Fit(examples), "", "  ")
			if err != nil {
				return err
			}
			return os.WriteFile(*out, append(weights, '\n'), 0o600)
		})
	}
}

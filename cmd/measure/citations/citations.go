// Package citations measures the citation check: the sorting of citing sentences, the finding of the cited passage, and the verdicts.
package citations

import (
	"context"
	"flag"
	"path/filepath"
	"slices"
	"strings"

	"stemma/cmd/measure/dataset"
	"stemma/cmd/measure/recorded"
)

// Command prints a table for each.
func Command(flags *flag.FlagSet) func(context.Context) error {
	shared := flags.String("shared", "../shared", "folder that holds corpus/ and labelled/")
	draw := flags.Uint64("draw", 0, "print 100 citing sentences to label, drawn with this seed, and nothing else")
	misses := flags.Bool("misses", false, "print what was got wrong, on standard error")
	only := flags.String("only", "words,tuned,held-out,further,integrity", "the parts to measure; integrity-train is one more, and all but words need the local models")
	return func(ctx context.Context) error {
		parts := strings.Split(*only, ",")
		if slices.Contains(parts, "words") {
			if err := printByWords(ctx, *shared, *draw, *misses); err != nil || *draw != 0 || len(parts) == 1 {
				return err
			}
		}
		return recorded.WithLocal(func(models *recorded.Reader) error {
			err := printVerdicts(ctx, *shared, parts, models, *misses)
			if err == nil && slices.Contains(parts, "integrity-train") {
				err = printIntegrity(ctx, *shared, dataset.Train, models)
			}
			if err == nil && slices.Contains(parts, "integrity") {
				err = printIntegrity(ctx, *shared, dataset.Dev, models)
			}
			return err
		})
	}
}

func printByWords(ctx context.Context, shared string, draw uint64, misses bool) error {
	marks, err := marksIn(ctx, filepath.Join(shared, "corpus"))
	if err != nil {
		return err
	}
	if draw != 0 {
		printDraw(marks, draw)
		return nil
	}
	printPurposes(marks, misses)
	if err := printRecall(filepath.Join(shared, "labelled", "cl-scisumm", "train2018.tar.gz")); err != nil {
		return err
	}
	return printFlags(filepath.Join(shared, "labelled", "scifact"))
}

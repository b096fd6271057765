// Package citations measures the citation check: the sorting of citing sentences, the finding of the cited passage, and the flags.
package citations

import (
	"context"
	"flag"
	"path/filepath"
)

// Command prints a table for each of the three.
func Command(flags *flag.FlagSet) func(context.Context) error {
	shared := flags.String("shared", "../shared", "folder that holds corpus/ and labelled/")
	draw := flags.Uint64("draw", 0, "print 100 citing sentences to label, drawn with this seed, and nothing else")
	misses := flags.Bool("misses", false, "print what was got wrong, on standard error")
	return func(ctx context.Context) error {
		marks, err := marksIn(ctx, filepath.Join(*shared, "corpus"))
		if err != nil {
			return err
		}
		if *draw != 0 {
			printDraw(marks, *draw)
			return nil
		}
		printPurposes(marks, *misses)
		if err := printRecall(filepath.Join(*shared, "labelled", "cl-scisumm", "train2018.tar.gz")); err != nil {
			return err
		}
		return printFlags(filepath.Join(*shared, "labelled", "scifact"))
	}
}

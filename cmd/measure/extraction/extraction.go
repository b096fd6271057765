// Package extraction measures how well claims, sentences and evidence are found, and trains the extractor.
package extraction

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"strings"

	"stemma/cmd/measure/dataset"
)

// setting says where the data is, and which part of it to measure on.
type setting struct {
	labelled, corpus string
	split            dataset.Split
	// list asks a figure to print, on standard error, what it counted against the extractor.
	list bool
}

// row is one line of the table.
type row struct{ measure, value, target string }

// figures are printed in this order.
var figures = []struct {
	name    string
	measure func(context.Context, setting) ([]row, error)
}{
	{"abstracts", abstracts},
	{"sentences", sentences},
	{"evidence", rationales},
	{"papers", papers},
	{"alone", standingAlone},
}

// Command prints one table.
func Command(flags *flag.FlagSet) func(context.Context) error {
	shared := flags.String("shared", "../shared", "folder that holds labelled/ and corpus/")
	only := flags.String("only", "", "measure only the figures named, parted by commas")
	dev := flags.Bool("dev", false, "measure on the splits that are meant for tuning")
	list := flags.Bool("list", false, "print the claims that have no label, on standard error")
	return func(ctx context.Context) error {
		s := setting{labelled: filepath.Join(*shared, "labelled"), corpus: filepath.Join(*shared, "corpus"), split: dataset.Test, list: *list}
		if *dev {
			s.split = dataset.Dev
		}
		return measure(ctx, s, *only)
	}
}

func measure(ctx context.Context, s setting, only string) error {
	fmt.Println("| Measure | Value | Target |\n|---|---|---|")
	for _, figure := range figures {
		if only != "" && !strings.Contains(only, figure.name) {
			continue
		}
		rows, err := figure.measure(ctx, s)
		if err != nil {
			return fmt.Errorf("%s: %w", figure.name, err)
		}
		for _, r := range rows {
			fmt.Printf("| %s | %s | %s |\n", r.measure, r.value, r.target)
		}
	}
	return nil
}

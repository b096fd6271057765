// Extraction prints the figures of docs/extraction.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"strings"

	"stemma/cmd/measure/labelled"
)

// setting says where the data is, and which part of it to measure on.
type setting struct {
	labelled, corpus string
	split            labelled.Split
	// list asks a figure to print, on standard error, what it counted against the extractor.
	list bool
}

// row is one line of the table.
type row struct{ measure, value, target string }

// figures are printed in this order.
var figures = []struct {
	name    string
	measure func(setting) ([]row, error)
}{
	{"abstracts", abstracts},
	{"sentences", sentences},
	{"evidence", rationales},
	{"papers", papers},
}

func main() {
	shared := flag.String("shared", "../shared", "folder that holds labelled/ and corpus/")
	only := flag.String("only", "", "measure only the figures named, parted by commas")
	dev := flag.Bool("dev", false, "measure on the splits that are meant for tuning")
	list := flag.Bool("list", false, "print the claims that have no label, on standard error")
	flag.Parse()
	s := setting{labelled: filepath.Join(*shared, "labelled"), corpus: filepath.Join(*shared, "corpus"), split: labelled.Test, list: *list}
	if *dev {
		s.split = labelled.Dev
	}
	fmt.Println("| Measure | Value | Target |\n|---|---|---|")
	for _, figure := range figures {
		if *only != "" && !strings.Contains(*only, figure.name) {
			continue
		}
		rows, err := figure.measure(s)
		if err != nil {
			log.Fatalf("%s: %v", figure.name, err)
		}
		for _, r := range rows {
			fmt.Printf("| %s | %s | %s |\n", r.measure, r.value, r.target)
		}
	}
}

// tally counts what was given, what was wanted, and what was both.
type tally struct{ given, wanted, right int }

func (t tally) String() string {
	right := float64(t.right)
	return fmt.Sprintf("%.3f (precision %.3f, recall %.3f)", 2*right/float64(t.given+t.wanted), right/float64(t.given), right/float64(t.wanted))
}

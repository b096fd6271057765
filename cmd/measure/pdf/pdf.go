// Package pdf measures the division of PDFs against that of the same papers in arXiv's HTML.
package pdf

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"stemma/cmd/measure/dataset"
)

// Command takes the PDFs.
func Command(flags *flag.FlagSet) func(context.Context) error {
	pages := flags.String("html", "../shared/corpus/arxiv-html", "folder that holds each PDF's HTML under the same name")
	misses := flags.Bool("misses", false, "print what was missed, on standard error")
	return func(ctx context.Context) error { return measure(ctx, flags.Args(), *pages, *misses) }
}

func measure(ctx context.Context, paths []string, pages string, misses bool) error {
	if len(paths) == 0 {
		return errors.New("give the PDFs")
	}
	fmt.Println("| Paper | Same id, title, authors | Numbered headings | References | Their arXiv ids | Works cited in the text | Sentences found |\n|---|---|--:|--:|--:|--:|--:|")
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".pdf")
		page, err := dataset.Document(ctx, filepath.Join(pages, name+".html"))
		if os.IsNotExist(err) {
			continue
		} else if err != nil {
			return err
		}
		printed, err := dataset.Document(ctx, path)
		if err != nil {
			return err
		}
		tallies := []tally{headings(page, printed), arxivIDs(page, printed), citedWorks(page, printed), sentences(page, printed)}
		fmt.Printf("| %s | %s | %s | %d for %d | %s | %s | %s (%.1f%%) |\n", name, sameFacts(page.Facts, printed.Facts), tallies[0],
			len(printed.References), len(page.References), tallies[1], tallies[2], tallies[3], tallies[3].percent())
		for _, t := range tallies {
			if misses && len(t.missed) > 0 {
				fmt.Fprintln(os.Stderr, strings.Join(t.missed, "\n"))
			}
		}
	}
	return nil
}

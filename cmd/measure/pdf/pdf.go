// Pdf measures the division of PDFs against that of the same papers in arXiv's HTML.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"stemma/segment"
	"stemma/segment/divide"
)

func main() {
	pages := flag.String("html", "../shared/corpus/arxiv-html", "folder that holds each PDF's HTML under the same name")
	misses := flag.Bool("misses", false, "print what was missed, on standard error")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("give the PDFs")
	}
	fmt.Println("| Paper | Same id, title, authors | Numbered headings | References | Their arXiv ids | Works cited in the text | Sentences found |\n|---|---|--:|--:|--:|--:|--:|")
	for _, path := range flag.Args() {
		name := strings.TrimSuffix(filepath.Base(path), ".pdf")
		page, err := read(filepath.Join(*pages, name+".html"))
		if os.IsNotExist(err) {
			continue
		} else if err != nil {
			log.Fatal(err)
		}
		printed, err := read(path)
		if err != nil {
			log.Fatal(err)
		}
		tallies := []tally{headings(page, printed), arxivIDs(page, printed), citedWorks(page, printed), sentences(page, printed)}
		fmt.Printf("| %s | %s | %s | %d for %d | %s | %s | %s (%.1f%%) |\n", name, sameFacts(page.Facts, printed.Facts), tallies[0],
			len(printed.References), len(page.References), tallies[1], tallies[2], tallies[3], tallies[3].percent())
		for _, t := range tallies {
			if *misses && len(t.missed) > 0 {
				fmt.Fprintln(os.Stderr, strings.Join(t.missed, "\n"))
			}
		}
	}
}

func read(path string) (*segment.Text, error) {
	data, err := os.ReadFile(path) //nolint:gosec // The user names the files.
	if err != nil {
		return nil, err
	}
	text, err := divide.Document(context.Background(), data, divide.Origin{Name: path})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, text.Validate()
}

// Package disagreements lists the first ten disagreements among some papers, and counts those that are labelled real.
package disagreements

import (
	"cmp"
	"context"
	_ "embed" // For the labels.
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"

	"stemma/cmd/measure/dataset"
	"stemma/cmd/measure/recorded"
	"stemma/graph"
	"stemma/graph/blob"
	"stemma/readings/assist/disagree"
	"stemma/segment/english"
)

const first = 10

//go:embed labels.txt
var labelFile string

// Command takes the papers' files.
func Command(flags *flag.FlagSet) func(context.Context) error {
	return func(ctx context.Context) error {
		if flags.NArg() < 2 {
			return errors.New("give the files of two or more papers")
		}
		return recorded.WithLocal(func(reader *recorded.Reader) error { return measure(ctx, reader, flags.Args()) })
	}
}

func measure(ctx context.Context, reader *recorded.Reader, paths []string) error {
	papers := make([]disagree.Paper, len(paths))
	for i, path := range paths {
		text, err := dataset.Document(ctx, path)
		if err != nil {
			return err
		}
		papers[i] = disagree.Paper{Work: cmp.Or(graph.Letters(text.Title()), path), Findings: disagree.FindingsOf(text, true)}
	}
	result, err := disagree.Find(ctx, reader, papers, first, nil)
	if err != nil {
		return err
	}
	labels, counts := map[string]string{}, map[string]int{}
	for _, fields := range english.Lines(labelFile) {
		labels[fields[0]] = fields[1]
	}
	for _, d := range result.Disagreements {
		id := pairID(d)
		label, labelled := labels[id]
		if !labelled {
			label = "unlabelled"
		}
		counts[label]++
		fmt.Printf("%s %s: %s\n", id, label, d.Wording)
		fmt.Printf("  yes %s %s: %s\n", filepath.Base(paths[d.Affirms.Paper]), d.Affirms.Passage, d.Affirms.Quote)
		fmt.Printf("  no  %s %s: %s\n", filepath.Base(paths[d.Denies.Paper]), d.Denies.Passage, d.Denies.Quote)
	}
	fmt.Printf("%d papers, %d listed: %d real, %d false, %d unlabelled\n", len(papers), len(result.Disagreements), counts["real"], counts["false"], counts["unlabelled"])
	return nil
}

// pairID names a pair of sentences, whichever of them affirms.
func pairID(d disagree.Disagreement) string {
	a, b := graph.Letters(d.Affirms.Quote), graph.Letters(d.Denies.Quote)
	return blob.Hash([]byte(strings.Join([]string{min(a, b), max(a, b)}, " ")))[:10]
}

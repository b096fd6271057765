package citations

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"stemma/cmd/measure/dataset"

	"stemma/graph"
	"stemma/readings/assist/citing"
	"stemma/segment"
	"stemma/segment/english"
)

// heldOut are the papers whose sentences were not read while the rules were written.
var heldOut = []string{
	"arxiv-html/2407.13692v2.html", "arxiv-html/2408.03314v1.html", "arxiv-html/2502.01534v3.html", "arxiv-html/2503.04412v5.html",
	"arxiv-html/2505.23352v1.html", "arxiv-html/2506.01332v1.html", "arxiv-html/2511.07784v1.html", "arxiv-html/2601.00086v3.html",
	"arxiv-html/2605.06556v1.html", "arxiv-html/2605.06653v1.html", "arxiv-html/2605.06667v1.html", "ar5iv/0708.3137.html",
	"ar5iv/astro-ph_9712189.html", "jats/pcbi.1003118.xml", "jats/pone.0234687.nxml", "pdf/2504.14716v2.pdf",
}

//go:embed labels.txt
var labels string

// marked is a citing sentence with its citation marks.
type marked struct {
	// id is the paper and a hash of the sentence's letters.
	id      string
	passage segment.Passage
	within  english.Range
	marks   []english.Range
}

func (m marked) show(mark int) string {
	text, at := []rune(m.passage.Text), m.marks[mark]
	return string(text[m.within.Start:at.Start]) + "⟦" + string(text[at.Start:at.End]) + "⟧" + string(text[at.End:m.within.End])
}

func marksIn(ctx context.Context, corpus string) (all []marked, err error) {
	for _, paper := range heldOut {
		text, err := dataset.Document(ctx, filepath.Join(corpus, paper))
		if err != nil {
			return nil, err
		}
		for _, passage := range text.Passages {
			for _, within := range english.Sentences(passage) {
				sum := sha256.Sum256([]byte(graph.Letters(string([]rune(passage.Text)[within.Start:within.End]))))
				m := marked{id: fmt.Sprintf("%s:%x", filepath.Base(paper), sum[:5]), passage: passage, within: within}
				for _, span := range passage.Spans {
					if span.Kind == segment.SpanCitation && within.Start <= span.Start && span.End <= within.End {
						m.marks = append(m.marks, english.Range{Start: span.Start, End: span.End})
					}
				}
				if len(m.marks) > 0 && passage.Kind != segment.KindTable {
					all = append(all, m)
				}
			}
		}
	}
	return all, nil
}

// printDraw leaves out the sentences that have a label, so that a further draw is new.
func printDraw(all []marked, seed uint64) {
	for _, fields := range english.Lines(labels) {
		all = slices.DeleteFunc(all, func(m marked) bool { return m.id == fields[1] })
	}
	random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // A draw must be repeatable.
	for _, i := range random.Perm(len(all))[:100] {
		mark := random.IntN(len(all[i].marks))
		fmt.Println(all[i].id, mark, all[i].show(mark))
	}
}

// purposes are the rows of a draw. An explicit finding is wanted wherever a finding is.
var purposes = []struct {
	name     string
	purpose  citing.Purpose
	explicit bool
}{
	{"finding", citing.Finding, false},
	{"finding, in so many words", citing.Finding, true},
	{"method", citing.Method, false},
	{"mention", citing.Mention, false},
}

func printPurposes(all []marked, misses bool) {
	var draws []string
	tallies := map[string][]dataset.Tally{}
	for _, fields := range english.Lines(labels) {
		draw, id, label := fields[0], fields[1], citing.Purpose(fields[3])
		if tallies[draw] == nil {
			draws, tallies[draw] = append(draws, draw), make([]dataset.Tally, len(purposes))
		}
		var use citing.Use
		at, mark := slices.IndexFunc(all, func(m marked) bool { return m.id == id }), 0
		if _, err := fmt.Sscan(fields[2], &mark); err != nil || at < 0 || mark >= len(all[at].marks) {
			fmt.Fprintf(os.Stderr, "%s is no longer a citing sentence, and counts as missed\n", id)
		} else if use = citing.Read(all[at].passage, all[at].within, all[at].marks[mark]); misses && use.Purpose != label {
			fmt.Fprintf(os.Stderr, "%s for %s: %s\n", use.Purpose, label, all[at].show(mark))
		}
		for i, row := range purposes {
			tallies[draw][i].Add(use.Purpose == row.purpose && (use.Explicit || !row.explicit), label == row.purpose)
		}
	}
	fmt.Println("| Draw | Purpose | Labelled | Precision | Recall |\n|---|---|--:|--:|--:|")
	for _, draw := range draws {
		for i, t := range tallies[draw] {
			fmt.Printf("| %s | %s | %d | %.2f | %.2f |\n", draw, purposes[i].name, t.Wanted, t.Precision(), t.Recall())
		}
	}
}

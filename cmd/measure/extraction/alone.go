package extraction

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"os"
	"slices"
	"strings"

	"stemma/readings/assist/extract"
)

//go:embed alone.txt
var aloneFile string

// standingAlone draws claims from arXiv papers, and from those of other fields.
func standingAlone(ctx context.Context, s setting) (rows []row, err error) {
	for _, set := range []struct {
		name  string
		files []string
	}{
		{"arXiv papers, on which the rules were written", []string{"arxiv-html/*"}},
		{"papers from other fields", []string{"ar5iv/*", "journals/*.pdf"}},
	} {
		corpus, err := readPapers(ctx, s.corpus, set.files...)
		if err != nil {
			return nil, err
		}
		var claims []extract.Claim
		for _, p := range corpus {
			claims = append(claims, p.claims...)
		}
		rows = append(rows, aloneAmong(claims, fmt.Sprint(len(corpus), " ", set.name), s.list)...)
	}
	return rows, nil
}

// aloneAmong counts a wording that has no label as one that needs its paper.
func aloneAmong(claims []extract.Claim, papers string, list bool) []row {
	const drawn = 50
	// A seeded hash draws them, so that a change to one claim leaves the others in the sample.
	slices.SortFunc(claims, func(a, b extract.Claim) int { return bytes.Compare(lot(a), lot(b)) })
	sample := claims[:min(drawn, len(claims))]
	labels := labelsIn(aloneFile)
	var alone, unlabelled, marked, markedWrongly int
	for _, claim := range sample {
		key := fmt.Sprintf("%.6x", sha256.Sum256([]byte(claim.Wording)))
		switch label := labels[key]; {
		case label == "":
			if unlabelled++; list {
				fmt.Fprintln(os.Stderr, key, claim.Wording)
			}
		case strings.HasPrefix(label, "alone"):
			if alone++; claim.NeedsContext {
				markedWrongly++
			}
		case claim.NeedsContext:
			marked++
		}
	}
	return []row{
		{
			fmt.Sprintf("Of %d claims drawn from the %d of %s, those that can be understood alone, model-labelled", len(sample), len(claims), papers),
			fmt.Sprintf("%.0f%% (%d; %d unlabelled)", 100*float64(alone)/float64(len(sample)), alone, unlabelled), "80%",
		},
		{"Of the others, those marked as needing context", fmt.Sprintf("%d of %d", marked, len(sample)-alone), ""},
		{"Marked, though they can be understood alone", fmt.Sprintf("%d of %d", markedWrongly, alone), ""},
	}
}

func lot(claim extract.Claim) []byte {
	sum := sha256.Sum256([]byte("1:" + letters(claim.Quote)))
	return sum[:]
}

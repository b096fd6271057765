package extraction

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"

	"stemma/cmd/measure/cputime"
	"stemma/readings/assist/extract"
	"stemma/segment"
	"stemma/segment/divide"
)

//go:embed labels.txt
var labelsFile string

type paper struct {
	name   string
	data   []byte
	text   *segment.Text
	claims []extract.Claim
}

func papers(ctx context.Context, s setting) ([]row, error) {
	corpus, err := readPapers(ctx, s.corpus, "arxiv-html/*", "ar5iv/*", "jats/*", "pdf/*")
	if err != nil {
		return nil, err
	}
	articles, err := readPapers(ctx, s.corpus, "web/*")
	if err != nil {
		return nil, err
	}
	cost, err := costOf(corpus)
	return []row{
		{fmt.Sprintf("Claims in each of %d papers (HTML, JATS, PDF)", len(corpus)), spread(corpus), "all some, median 5"},
		{fmt.Sprintf("Claims in each of %d news articles and blog posts", len(articles)), spread(articles), "all some"},
		precision(corpus, s.list),
		{"CPU time of extraction, in bare goquery parses of the same HTML", fmt.Sprintf("%.2f", cost), "at most 1"},
	}, err
}

func readPapers(ctx context.Context, corpus string, patterns ...string) (all []paper, err error) {
	for _, pattern := range patterns {
		paths, err := filepath.Glob(filepath.Join(corpus, pattern))
		if err != nil || len(paths) == 0 {
			return nil, fmt.Errorf("no file matches %s in %s", pattern, corpus)
		}
		for _, path := range paths {
			p := paper{name: filepath.Base(path)}
			if p.data, err = os.ReadFile(path); err != nil {
				return nil, err
			}
			if p.text, err = divide.Document(ctx, p.data, divide.Origin{Name: p.name}); err != nil {
				return nil, fmt.Errorf("%s: %w", p.name, err)
			}
			p.claims = extract.Claims(p.text)
			all = append(all, p)
		}
	}
	return all, nil
}

func spread(papers []paper) string {
	var counts []int
	for _, p := range papers {
		counts = append(counts, len(p.claims))
	}
	slices.Sort(counts)
	return fmt.Sprintf("least %d, median %d, most %d", counts[0], counts[len(counts)/2], slices.Max(counts))
}

func labelsIn(file string) map[string]string {
	labels := map[string]string{}
	for line := range strings.Lines(file) {
		if key, label, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			labels[key] = label
		}
	}
	return labels
}

// precision counts a claim that has no label as wrong.
func precision(papers []paper, list bool) row {
	labels := labelsIn(labelsFile)
	heldOut, claims, counts := 0, 0, map[string]int{}
	for _, p := range papers {
		if labels[p.name] != "held out" {
			continue
		}
		heldOut, claims = heldOut+1, claims+len(p.claims)
		for _, claim := range p.claims {
			key := fmt.Sprintf("%.6x", sha256.Sum256([]byte(letters(claim.Quote))))
			if counts[labels[key]]++; list && labels[key] == "" {
				fmt.Fprintln(os.Stderr, key, p.name, claim.Quote)
			}
		}
	}
	value := fmt.Sprintf("%.1f%% (%d of %d; %d unlabelled)", 100*float64(counts["finding"])/float64(claims), counts["finding"], claims, counts[""])
	return row{fmt.Sprintf("Claims of %d held-out papers that are their findings, model-labelled", heldOut), value, "85%"}
}

func costOf(papers []paper) (float64, error) {
	const rounds = 3
	var parsing, extracting time.Duration
	pages := slices.DeleteFunc(slices.Clone(papers), func(p paper) bool { return p.text.Format != segment.FormatLaTeXML })
	for range rounds {
		runtime.GC()
		start := cputime.Used()
		for _, p := range pages {
			if _, err := goquery.NewDocumentFromReader(bytes.NewReader(p.data)); err != nil {
				return 0, err
			}
		}
		parsing += cputime.Used() - start
		runtime.GC()
		start = cputime.Used()
		for _, p := range pages {
			extract.Claims(p.text)
		}
		extracting += cputime.Used() - start
	}
	return float64(extracting) / float64(parsing), nil
}

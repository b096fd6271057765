package extract_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"stemma/cmd/testenv"
	"stemma/readings/assist/extract"
	"stemma/segment"
	"stemma/segment/divide"
)

func corpus(tb testing.TB) (pages [][]byte, texts []*segment.Text) {
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(tb, "corpus/arxiv-html"), "*.html"))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no pages: %v", err)
	}
	for _, path := range paths {
		page, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		text, err := divide.Document(tb.Context(), page, divide.Origin{})
		if err != nil {
			tb.Fatalf("%s: %v", path, err)
		}
		pages, texts = append(pages, page), append(texts, text)
	}
	return pages, texts
}

func TestRealPapersGiveExactQuotes(t *testing.T) {
	_, texts := corpus(t)
	var counts []int
	for _, text := range texts {
		claims := extract.Claims(text)
		counts = append(counts, len(claims))
		for _, claim := range claims {
			at := slices.IndexFunc(text.Passages, func(p segment.Passage) bool { return p.ID == claim.Passage })
			if exact := segment.AnchorAt("", text.Passages[at], claim.Start, claim.End).Exact; exact != claim.Quote {
				t.Errorf("the quote %q stands for %q", claim.Quote, exact)
			}
		}
	}
	if slices.Sort(counts); counts[len(counts)/2] < 5 || slices.Max(counts) > 15 {
		t.Errorf("claims in each paper: %v", counts)
	}
}

// BenchmarkClaims reports the cost of extraction as a multiple of a bare parse of the same pages.
func BenchmarkClaims(b *testing.B) {
	pages, texts := corpus(b)
	var parsing, extracting time.Duration
	for b.Loop() {
		for i, page := range pages {
			start := time.Now()
			if _, err := goquery.NewDocumentFromReader(bytes.NewReader(page)); err != nil {
				b.Fatal(err)
			}
			parsed := time.Now()
			extract.Claims(texts[i])
			parsing, extracting = parsing+parsed.Sub(start), extracting+time.Since(parsed)
		}
	}
	b.ReportMetric(float64(extracting)/float64(parsing), "parses")
}

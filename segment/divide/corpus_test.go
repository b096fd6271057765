package divide_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"stemma/cmd/testenv"

	"github.com/PuerkitoBio/goquery"

	"stemma/segment/divide"
)

// corpus reads real pages, which may not be passed on and so lie beside the repository.
func corpus(tb testing.TB) map[string][]byte {
	tb.Helper()
	pages := map[string][]byte{}
	for _, folder := range []string{"arxiv-html", "ar5iv"} {
		paths, err := filepath.Glob(filepath.Join(testenv.Shared(tb, "corpus/"+folder), "*.html"))
		if err != nil {
			tb.Fatal(err)
		}
		for _, path := range paths {
			if pages[filepath.Base(path)], err = os.ReadFile(path); err != nil {
				tb.Fatal(err)
			}
		}
	}
	if len(pages) == 0 {
		tb.Fatal("no pages in ../shared/corpus")
	}
	return pages
}

func TestRealPagesGiveValidTexts(t *testing.T) {
	for name, page := range corpus(t) {
		text, err := divide.Document(t.Context(), page, divide.Origin{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if err := text.Validate(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if text.Facts.Title == "" || text.Facts.ArxivID == "" {
			t.Errorf("%s: facts are missing: %+v", name, text.Facts)
		}
	}
}

// BenchmarkDocument reports the cost of dividing as a multiple of a bare parse. The two take turns, so that load falls on both.
func BenchmarkDocument(b *testing.B) {
	pages := corpus(b)
	var parsing, dividing time.Duration
	for b.Loop() {
		for _, page := range pages {
			start := time.Now()
			if _, err := goquery.NewDocumentFromReader(bytes.NewReader(page)); err != nil {
				b.Fatal(err)
			}
			parsed := time.Now()
			if _, err := divide.Document(b.Context(), page, divide.Origin{}); err != nil {
				b.Fatal(err)
			}
			parsing += parsed.Sub(start)
			dividing += time.Since(parsed)
		}
	}
	b.ReportMetric(float64(dividing)/float64(parsing), "x-parse")
	b.ReportMetric(dividing.Seconds()*1000/float64(b.N*len(pages)), "ms/page")
}

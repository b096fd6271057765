package search_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/store/sqlite"
	"stemma/segment/divide"
)

// BenchmarkRebuild indexes the corpus from nothing, and reports the cost as a multiple of dividing it.
func BenchmarkRebuild(b *testing.B) {
	store, err := sqlite.Open(b.Context(), filepath.Join(b.TempDir(), "graph.db"))
	if err != nil {
		b.Fatal(err)
	}
	s := &site{TB: b, graph: graph.New(store, time.Now), blobs: newBlobs(b)}
	defer func() { s.must(store.Close()) }()
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(b, "corpus/arxiv-html"), "*.html"))
	s.must(err)
	var dividing time.Duration
	passages := 0
	for _, path := range paths {
		page, err := os.ReadFile(path)
		s.must(err)
		start := time.Now()
		text, err := divide.Document(b.Context(), page, divide.Origin{})
		dividing += time.Since(start)
		s.must(err)
		source := s.addSource(text.Facts)
		source.CurrentText, passages = s.store(text), passages+len(text.Passages)
		s.put(source)
	}
	for b.Loop() {
		s.dir = b.TempDir()
		s.open()
		s.must(s.index.CatchUp(b.Context()))
		s.close()
	}
	each := b.Elapsed().Seconds() / float64(b.N)
	b.ReportMetric(each/dividing.Seconds(), "divisions")
	b.ReportMetric(float64(passages)/each, "passages/s")
}

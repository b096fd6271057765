package arxiv

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"stemma/ingest/fetch"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/jobs"
)

func TestListingPassesTheLimitOfResults(t *testing.T) {
	papers := make([]arxivtest.Paper, 10_250)
	for n := range papers {
		papers[n] = arxivtest.Paper{ID: fmt.Sprintf("2403.%05d", n), Version: 1, Submitted: march.From.Add(time.Duration(n) * 17 * time.Second)}
	}
	jobs, err := jobs.Open(t.Context(), jobs.Config{File: filepath.Join(t.TempDir(), "jobs.db"), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = jobs.Close(context.Background()) })
	client, err := New(fetch.Config{Turns: jobs.Turns, Now: time.Now}, arxivtest.New(t, papers...).URL, time.Millisecond)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for window, more := march, true; more; {
		listing, err := client.List(t.Context(), Subject{}, window)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range listing.Entries {
			seen[entry.ArxivID] = true
		}
		window, more = listing.Rest(window)
	}
	if len(seen) != len(papers) {
		t.Errorf("%d papers were listed, want %d", len(seen), len(papers))
	}
}

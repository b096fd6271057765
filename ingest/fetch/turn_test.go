package fetch

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/ingest/jobs"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// eachDatabase is testenv.EachBackend without the graph, which is slow to start.
func eachDatabase(t *testing.T, test func(*testing.T, jobs.Config)) {
	t.Run("embedded", func(t *testing.T) { test(t, jobs.Config{File: filepath.Join(t.TempDir(), "jobs.db")}) })
	t.Run("server", func(t *testing.T) { test(t, jobs.Config{PostgresURL: testenv.Postgres(t)}) })
}

func openTurns(t *testing.T) *jobs.Turns {
	return openTurnsAt(t, jobs.Config{File: filepath.Join(t.TempDir(), "jobs.db")})
}

func openTurnsAt(t *testing.T, config jobs.Config) *jobs.Turns {
	t.Helper()
	config.Log = slog.New(slog.DiscardHandler)
	jobs, err := jobs.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = jobs.Close(context.Background()) })
	return jobs.Turns
}

func TestWorkersOfTwoProcessesShareOnePace(t *testing.T) {
	eachDatabase(t, func(t *testing.T, database jobs.Config) {
		const workersEach, pagesEach = 4, 3
		s := newSite(t, routes{"/a": says("A")})
		var workers sync.WaitGroup
		for _, turns := range []*jobs.Turns{openTurnsAt(t, database), openTurnsAt(t, database)} {
			web := NewWeb(Config{Turns: turns, Now: time.Now}, Terms{Interval: interval, AllowPrivate: true})
			for range workersEach {
				workers.Go(func() {
					for range pagesEach {
						fetched(t, web, s.URL+"/a")
					}
				})
			}
		}
		workers.Wait()
		s.keptPace(t, 0, interval)
		if want := 2 * (1 + workersEach*pagesEach); len(s.paths) != want {
			t.Errorf("want %d requests, with robots.txt once for each process; got %q", want, s.paths)
		}
	})
}

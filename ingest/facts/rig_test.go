package facts

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch"
	"stemma/ingest/fetch/registry"
	"stemma/ingest/fetch/registry/registrytest"
	"stemma/ingest/filing"
	"stemma/ingest/intake"
	"stemma/ingest/jobs"
	"stemma/segment"
)

// rig is a checker with stand-ins for the registries and the archive, and a clock that the test moves on.
type rig struct {
	*testing.T
	Graph    *graph.Graph
	checker  *Checker
	services registrytest.Services
	ahead    atomic.Int64
}

func eachRig(t *testing.T, test func(*rig)) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		r := &rig{T: t, services: registrytest.New(t)}
		r.Graph = graph.New(b.OpenStore(t), func() time.Time { return time.Now().Add(time.Duration(r.ahead.Load())) })
		queue, err := jobs.Open(t.Context(), jobs.Config{File: filepath.Join(t.TempDir(), "jobs.db"), PostgresURL: b.PostgresURL, Log: slog.New(slog.DiscardHandler)})
		r.must(err)
		t.Cleanup(func() { r.must(queue.Close(context.Background())) })
		registries, err := registry.New(fetch.Config{Turns: queue.Turns, Now: r.Graph.Now}, registry.Config{
			CrossrefURL: r.services.Crossref.URL, DataCiteURL: r.services.DataCite.URL, WaybackURL: r.services.Wayback.URL, Interval: time.Millisecond,
		})
		r.must(err)
		r.checker = &Checker{
			Graph: r.Graph, Jobs: queue, Registries: registries, Every: 7 * 24 * time.Hour, Opened: graph.TimeOf(r.Graph.Now().Add(time.Hour)),
			Intake: &intake.Intake{Graph: r.Graph, Jobs: queue, Filer: &filing.Filer{Graph: r.Graph}},
		}
		test(r)
	})
}

func (r *rig) pass(d time.Duration) { r.ahead.Add(int64(d)) }

func TestMain(m *testing.M) { testenv.Main(m) }

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) alike(what string, got, want any) {
	r.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func (r *rig) held(id string) *graph.Source {
	r.Helper()
	source, err := r.Graph.FindSource(r.Context(), id)
	r.must(err)
	return source
}

func (r *rig) events() []graph.Event {
	r.Helper()
	page, err := r.Graph.Store().Events(r.Context(), graph.EventQuery{Limit: 1000})
	r.must(err)
	return page.Events
}

// unchecked stores a source as the offline addition of a bibliography leaves it.
func (r *rig) unchecked(id string, facts segment.Facts, sample bool) {
	r.Helper()
	r.must(r.Graph.Update(r.Context(), "", func(tx *graph.Tx) error {
		source := &graph.Source{Meta: graph.Meta{Key: graph.NewKey(graph.LabelSource)}, Sample: sample}
		source.Say(graph.Statement{Origin: graph.FromBibliography, At: tx.Now, Facts: graph.WithOwnID(facts, id)})
		tx.Put(source.AddAlias(id))
		filing.Store(tx, source)
		return nil
	}))
}

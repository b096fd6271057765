package graph_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"stemma/cmd/testenv"
	"stemma/graph"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func eachGraph(t *testing.T, test func(t *testing.T, g *graph.Graph)) {
	t.Helper()
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) { test(t, graph.New(b.OpenStore(t), time.Now)) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, g *graph.Graph, records ...graph.Record) {
	t.Helper()
	must(t, g.Update(t.Context(), "", func(tx *graph.Tx) error {
		tx.Put(records...)
		tx.Log(graph.Event{Kind: "test"})
		return nil
	}))
}

func newSource() *graph.Source {
	return &graph.Source{Meta: graph.Meta{Key: graph.NewKey(graph.LabelSource)}, State: graph.SourceStored}
}

func TestRacingUpdatesLoseNothing(t *testing.T) {
	eachGraph(t, func(t *testing.T, g *graph.Graph) {
		source := newSource()
		put(t, g, source)
		var group errgroup.Group
		for range 8 {
			group.Go(func() error {
				return g.Update(t.Context(), "", func(tx *graph.Tx) error {
					read, err := graph.Load[graph.Source](t.Context(), g, source.Key)
					if err == nil {
						read.Title += "x"
						tx.Put(read)
						tx.Log(graph.Event{Kind: "test"})
					}
					return err
				})
			})
		}
		must(t, group.Wait())
		if got, err := graph.Load[graph.Source](t.Context(), g, source.Key); err != nil || got.Title != "xxxxxxxx" {
			t.Errorf("got %+v, error %v, want eight edits", got, err)
		}
	})
}

func TestAliasesAndTheirEdgesFollowTheFields(t *testing.T) {
	eachGraph(t, func(t *testing.T, g *graph.Graph) {
		first, second := newSource(), newSource()
		alias := first.AddAlias("arxiv:2407.04622")
		changed := g.Changed()
		put(t, g, first, second, alias)
		<-changed
		alias.Source = second.Key
		put(t, g, alias)
		counts, err := g.Store().CountEdges(t.Context(), graph.EdgeQuery{Nodes: []graph.Key{first.Key, second.Key}, Direction: graph.In, Types: []graph.EdgeType{graph.EdgeNames}})
		if err != nil || !slices.Equal(counts, []int{0, 1}) {
			t.Errorf("got %v edges, error %v, want the edge moved", counts, err)
		}
		second.MergedInto = first.Key
		put(t, g, second)
		if got, err := g.FindSource(t.Context(), " https://arxiv.org/abs/2407.04622v2 "); err != nil || got.Key != first.Key {
			t.Errorf("got %+v, error %v, want the source that was merged into", got, err)
		}
		if _, err := g.FindSource(t.Context(), "2407.00001"); !errors.Is(err, graph.ErrNotFound) {
			t.Errorf("got %v, want ErrNotFound", err)
		}
	})
}

func TestOnlyPublicWritesNeedAndEnterEvents(t *testing.T) {
	eachGraph(t, func(t *testing.T, g *graph.Graph) {
		source, secret := newSource(), &graph.Secret{Meta: graph.Meta{Key: graph.NewKey(graph.LabelSecret)}}
		unlogged := func(record graph.Record) error {
			return g.Update(t.Context(), "", func(tx *graph.Tx) error { tx.Put(record); return nil })
		}
		if unlogged(source) == nil {
			t.Error("a source was written without an event")
		}
		must(t, unlogged(secret))
		put(t, g, source, secret)
		page, err := g.Store().Events(t.Context(), graph.EventQuery{Limit: 10})
		if err != nil || len(page.Events) != 1 || !slices.Equal(page.Events[0].Wrote, []graph.Key{source.Key}) {
			t.Errorf("got %+v, error %v, want one event that names only the source", page.Events, err)
		}
	})
}

func TestListingPages(t *testing.T) {
	eachGraph(t, func(t *testing.T, g *graph.Graph) {
		for cited := range int64(4) {
			source := newSource()
			source.Cited = cited
			put(t, g, source)
		}
		paging := graph.Paging{Limit: 2, Descending: true}
		for _, top := range []int64{3, 1} {
			page, err := graph.SourcesByCited.Page(t.Context(), g, paging, "stored")
			if err != nil || len(page.Items) != 2 || page.Items[0].Cited != top || (page.Next == "") != (top == 1) {
				t.Fatalf("got %+v, error %v, want two sources from %d down", page, err, top)
			}
			paging.Cursor = page.Next
		}
		if _, err := graph.SourcesByCited.Page(t.Context(), g, graph.Paging{Cursor: "?"}, "stored"); !errors.Is(err, graph.ErrBadCursor) {
			t.Errorf("got %v, want ErrBadCursor", err)
		}
	})
}

func TestDeclarationsDoNotCollide(t *testing.T) {
	var names []string
	for _, kind := range graph.Kinds() {
		names = append(names, "prefix "+kind.Prefix, "label "+string(kind.Label))
	}
	for _, index := range graph.Indexes() {
		names = append(names, "index "+index.Name)
	}
	// The Neo4j store keeps its own nodes under these.
	seen := map[string]bool{"label Record": true, "label Event": true, "label EventAbout": true, "label EventLog": true, "label AppliedChange": true}
	for _, name := range names {
		if seen[name] {
			t.Errorf("the %s is taken", name)
		}
		seen[name] = true
	}
}

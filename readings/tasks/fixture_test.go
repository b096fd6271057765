package tasks_test

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/follow"
	"stemma/readings"
	"stemma/readings/tasks"
	"stemma/segment"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// world is a graph with two stewards and a source, written to without the subjects' rules.
type world struct {
	testing.TB
	graph    *graph.Graph
	follower *follow.Follower
	ada, ben graph.Key
	source   *graph.Source
}

func newWorld(t testing.TB, store graph.Store) *world {
	g := graph.New(store, time.Now)
	w := &world{TB: t, graph: g, follower: newFollower(g), ada: graph.AccountKey("ada"), ben: graph.AccountKey("ben"), source: newSource()}
	w.put(w.source, &graph.Account{Meta: graph.Meta{Key: w.ada}, Handle: "ada", Role: graph.RoleSteward}, &graph.Account{Meta: graph.Meta{Key: w.ben}, Handle: "ben", Role: graph.RoleSteward})
	return w
}

func eachWorld(t *testing.T, test func(w *world)) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) { test(newWorld(t, b.OpenStore(t))) })
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) put(records ...graph.Record) {
	w.Helper()
	w.must(w.graph.Update(w.Context(), "", func(tx *graph.Tx) error {
		tx.Put(records...)
		tx.Log(graph.Event{Kind: "test"})
		return nil
	}))
}

func fresh(label graph.Label) graph.Meta { return graph.Meta{Key: graph.NewKey(label)} }

func newSource() *graph.Source {
	return &graph.Source{Meta: fresh(graph.LabelSource), State: graph.SourceStored, CurrentText: "v1"}
}

func newClaim() *graph.Claim {
	return &graph.Claim{Meta: fresh(graph.LabelClaim), Wording: "Ferns like shade.", Standing: graph.Accepted}
}

func newInstance(source *graph.Source, claim *graph.Claim) *graph.Instance {
	return &graph.Instance{
		Meta: fresh(graph.LabelInstance), Source: source.Key, Claim: claim.Key, Voice: graph.Own, Standing: graph.Suggested,
		Anchors: []segment.Anchor{{Text: "v1"}}, Created: graph.TimeOf(time.Now()),
	}
}

func newReading(instance *graph.Instance, steward graph.Key) *graph.Reading {
	return &graph.Reading{
		Meta: fresh(graph.LabelReading), Instance: instance.Key, Source: instance.Source, Steward: steward,
		Wording: "Ferns like shade.", Text: "v1", Anchor: &instance.Anchors[0], State: graph.ReadingCurrent, Standing: graph.Accepted,
	}
}

// suggest writes what the extractor would for a paper.
func (w *world) suggest(source *graph.Source, n int) (claims []*graph.Claim) {
	var records []graph.Record
	for range n {
		claim := newClaim()
		claims, records = append(claims, claim), append(records, claim, newInstance(source, claim))
	}
	w.put(records...)
	return claims
}

// tasks catches up, reads every task, and checks the stored counts against them.
func (w *world) tasks() []*graph.Task {
	w.Helper()
	w.must(w.follower.CatchUp(w.Context()))
	tasks, err := graph.Every[graph.Task]().All(w.Context(), w.graph)
	w.must(err)
	cursor, err := graph.Load[graph.Cursor](w.Context(), w.graph, graph.QueueCursorKey())
	w.must(err)
	left := graph.TaskCounts{}
	for assignee, kinds := range cursor.Tasks {
		left[assignee] = kinds
	}
	for _, task := range tasks {
		left.Add(task, -1)
	}
	for assignee, kinds := range left {
		for kind, n := range kinds {
			if n != 0 {
				w.Fatalf("the count of %s for %s is off by %d", kind, assignee, n)
			}
		}
	}
	return tasks
}

// after writes records, and compares the whole queue with "who reason" lines.
func (w *world) after(what string, wrote graph.Record, want ...string) {
	w.Helper()
	w.put(wrote)
	names := map[graph.Assignee]string{graph.Anyone: "anyone", graph.Assignee(w.ada): "ada", graph.Assignee(w.ben): "ben"}
	var got []string
	for _, task := range w.tasks() {
		got = append(got, fmt.Sprint(names[task.For], " ", task.Reason))
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		w.Fatalf("after %s the queue is %q, want %q", what, got, want)
	}
}

func (w *world) page(query tasks.QueueQuery) tasks.Queue {
	w.Helper()
	w.must(w.follower.CatchUp(w.Context()))
	page, err := tasks.Service{Library: readings.Library{Graph: w.graph}}.Queue(w.Context(), w.ada, query)
	w.must(err)
	return page
}

func newFollower(g *graph.Graph) *follow.Follower {
	return follow.New(g, slog.Default(), tasks.Rule(g))
}

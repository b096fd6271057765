package tasks_test

import (
	"fmt"
	"slices"
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/history"
	"stemma/readings/tasks"
)

func TestEveryFilterPagesThroughWhatItCounts(t *testing.T) {
	eachWorld(t, func(w *world) {
		other := newSource()
		w.put(other)
		w.suggest(other, 3)
		claims := w.suggest(w.source, 5)
		claims[0].Steward, claims[1].Steward, claims[2].Steward = w.ada, w.ada, w.ben
		w.put(claims[0], claims[1], claims[2])
		for query, want := range map[tasks.QueueQuery]int{
			{}: 9, {Scope: tasks.ScopeMine}: 4, {Scope: tasks.ScopeAnyone}: 5, {Kind: graph.TaskUnread}: 2, {Kind: graph.TaskRequest}: 0,
			{Source: string(w.source.Key)}: 6, {Source: string(w.source.Key), Kind: graph.TaskSuggestion}: 4,
		} {
			query.Limit = 50
			whole := w.page(query)
			if counted := whole.Counts.Of(query.Scope, query.Kind); len(whole.Items) != want || counted != want {
				w.Errorf("%+v lists %d and counts %d, want %d", query, len(whole.Items), counted, want)
			}
			for query.Limit = 1; query.Limit <= 4; query.Limit++ {
				if !slices.EqualFunc(w.pages(query), whole.Items, func(a, b tasks.Task) bool { return a.Subject == b.Subject && a.Reason == b.Reason }) {
					w.Errorf("the pages of %+v differ from the whole", query)
				}
			}
		}
		all := w.page(tasks.QueueQuery{Limit: 50}).Items
		if all[3].Scope != tasks.ScopeMine || all[4].Instance.Source != all[0].Instance.Source || all[8].Why == "" {
			w.Errorf("the queue is not mine first and then the latest: %+v", all)
		}
	})
}

func (w *world) pages(query tasks.QueueQuery) (tasks []tasks.Task) {
	for {
		page := w.page(query)
		if len(page.Items) > query.Limit || len(page.Items) == 0 && query.Cursor != "" {
			w.Errorf("%+v gave %d tasks", query, len(page.Items))
		}
		if tasks, query.Cursor = append(tasks, page.Items...), page.Next; page.Next == "" {
			return tasks
		}
	}
}

func TestFollowingAndShowingCostAFixedNumberOfReads(t *testing.T) {
	store := &testenv.ReadCounter{Store: testenv.Embedded(t).OpenStore(t)}
	w := newWorld(t, store)
	cost := func(suggestions int) int {
		w.suggest(w.source, suggestions)
		store.Reads = 0
		w.page(tasks.QueueQuery{Limit: 500})
		return store.Reads
	}
	cost(1)
	if few, many := cost(2), cost(300); few != many {
		t.Errorf("2 suggestions took %d reads, and 300 took %d", few, many)
	}
}

func TestPeoplesActivityLooksThroughABoundedStretch(t *testing.T) {
	eachWorld(t, func(w *world) {
		model := &graph.Account{Meta: graph.Meta{Key: graph.AccountKey("bot")}, Model: true}
		w.put(model)
		log := func(actor graph.Key, n int) {
			w.must(w.graph.Update(w.Context(), actor, func(tx *graph.Tx) error {
				for range n {
					tx.Log(graph.Event{Kind: "test"})
				}
				return nil
			}))
		}
		log(w.ada, 3)
		log("", 4100)
		log(model.Key, 2)
		log(w.ben, 1)
		var sizes []int
		for cursor := ""; cursor != "" || sizes == nil; {
			page, err := history.Service{Library: readings.Library{Graph: w.graph}}.PeoplesActivity(w.Context(), cursor, 2)
			w.must(err)
			sizes, cursor = append(sizes, len(page.Items)), page.Next
		}
		if !slices.Equal(sizes, []int{1, 2, 1}) {
			w.Errorf("the pages hold %v events", sizes)
		}
	})
}

func BenchmarkFirstPage(b *testing.B) {
	for _, size := range []int{1000, 30_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			w := newWorld(b, testenv.Embedded(b).OpenStore(b))
			for range size / 500 {
				w.suggest(w.source, 500)
				w.must(w.follower.CatchUp(b.Context()))
			}
			for b.Loop() {
				w.page(tasks.QueueQuery{Limit: 25})
			}
		})
	}
}

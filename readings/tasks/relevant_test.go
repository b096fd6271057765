package tasks_test

import (
	"fmt"
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/collections"
	"stemma/readings/tasks"
)

// paper writes a source with ranked findings, the headline first.
func (w *world) paper(findings int) (*graph.Source, []*graph.Instance) {
	source, now := newSource(), graph.TimeOf(w.graph.Now())
	records, found := []graph.Record{source}, []*graph.Instance{}
	for rank := 1; rank <= findings; rank++ {
		claim := newClaim()
		instance := newInstance(source, claim)
		instance.Rank, instance.Created = rank, now
		records, found = append(records, claim, instance), append(found, instance)
	}
	w.put(records...)
	return source, found
}

func (w *world) collect(by graph.Key, name string, sources ...*graph.Source) {
	w.Helper()
	caller := readings.Caller{Account: &graph.Account{Meta: graph.Meta{Key: by}, Role: graph.RoleSteward}}
	var sent collections.Selection
	for _, source := range sources {
		sent.Sources = append(sent.Sources, string(source.Key))
	}
	_, err := collections.Service{Library: readings.Library{Graph: w.graph}}.AddOrMake(w.Context(), caller, name, sent)
	w.must(err)
}

// walk reads a queue in pages of two, and checks its count.
func (w *world) walk(query tasks.QueueQuery) (all []tasks.Task) {
	w.Helper()
	for query.Limit = 2; ; {
		page := w.page(query)
		if all, query.Cursor = append(all, page.Items...), page.Next; page.Next == "" {
			expect.Equal(w, "the count", page.Counts.Of(query.Scope, query.Kind), len(all))
			return all
		}
	}
}

func TestTheRelevantQueueHoldsMainFindingsAfterWhatMattersMore(t *testing.T) {
	eachWorld(t, func(w *world) {
		mine, findings := w.paper(8)
		bens, _ := w.paper(8)
		w.paper(60)
		w.collect(w.ada, "Mine", mine)
		w.collect(w.ben, "Ben's", bens, w.source)
		outdated, kept := newClaim(), newClaim()
		outdated.Steward, outdated.Outdated, kept.Steward = w.ada, true, w.ada
		reported, suggested := newInstance(bens, outdated), newInstance(w.source, kept)
		reported.Voice, reported.Standing = graph.Reported, graph.Accepted
		request := &graph.Request{Meta: fresh(graph.LabelRequest), Source: mine.Key, State: graph.RequestOpen}
		w.put(outdated, kept, reported, suggested, request)
		subjects := func(query tasks.QueueQuery) string {
			return strings.Trim(fmt.Sprint(graph.Keys(w.walk(query), func(task tasks.Task) graph.Key { return task.Subject })), "[]")
		}
		list := func(keys ...graph.Key) string { return strings.Trim(fmt.Sprint(keys), "[]") }
		relevant := tasks.QueueQuery{Show: tasks.ShowRelevant}
		expect.Equal(w, "the queue", subjects(relevant), list(outdated.Key, request.Key, suggested.Key, findings[0].Key, findings[1].Key))

		findings[0].Standing = graph.Accepted
		w.put(findings[0])
		expect.Equal(w, "after one is accepted", subjects(relevant), list(outdated.Key, request.Key, suggested.Key, findings[1].Key))
		findings[1].Rank, findings[7].Rank = 8, 2
		w.put(findings[1], findings[7])
		expect.Equal(w, "after a new ranking", subjects(tasks.QueueQuery{Show: tasks.ShowRelevant, Collection: "mine"}), list(request.Key, findings[7].Key))

		inBens := w.walk(tasks.QueueQuery{Show: tasks.ShowRelevant, Collection: "ben’s"})
		expect.Equal(w, "the relevant in Ben's", len(inBens), 4)
		expect.Equal(w, "the first, a claim that his paper makes", inBens[0].Subject, outdated.Key)
		expect.Equal(w, "everything in mine", len(w.walk(tasks.QueueQuery{Collection: "mine"})), 9)
		expect.Equal(w, "everything", w.page(tasks.QueueQuery{Limit: 1}).Counts.Of("", ""), 80)
	})
}

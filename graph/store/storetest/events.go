package storetest

import (
	"cmp"
	"fmt"

	"stemma/graph"
)

func (f *fixture) events(query graph.EventQuery) graph.EventPage {
	f.Helper()
	query.Limit = cmp.Or(query.Limit, 1000)
	page, err := f.store.Events(f.Context(), query)
	f.ok(err)
	return page
}

func (f *fixture) seqs(query graph.EventQuery) []int64 {
	f.Helper()
	var seqs []int64
	for _, event := range f.events(query).Events {
		seqs = append(seqs, event.Seq)
	}
	return seqs
}

func testEvents(f *fixture) {
	if empty := f.events(graph.EventQuery{}); empty.Log == "" || len(empty.Events) > 0 {
		f.Errorf("a new store's log is %+v, want an identity and no events", empty)
	}
	events := []graph.Event{{}}
	for _, text := range oddStrings() {
		events = append(events, graph.Event{
			Seq: 99, At: "2026-01-02T03:04:05.000000Z", Actor: "acc_a", Kind: "test",
			About: sources("b a"), Wrote: sources("c"), Value: text, Previous: text, Reason: text,
		})
	}
	f.apply(graph.Change{Events: events[:2]})
	f.put(blank(src("a"))...)
	f.apply(graph.Change{Events: events[2:]})
	equal(f, "the caller's event", events[1].Seq, 99)
	for i := range events {
		events[i].Seq = int64(i + 1)
	}
	equal(f, "events", f.events(graph.EventQuery{}).Events, events)
}

func testHistory(f *fixture) {
	for _, about := range []string{"a", "b a", "", "c", "a a", "b"} {
		f.apply(graph.Change{Events: []graph.Event{{About: sources(about), Wrote: sources("d")}}})
	}
	for _, test := range []struct {
		query graph.EventQuery
		want  []int64
	}{
		{graph.EventQuery{Limit: 2}, []int64{1, 2}},
		{graph.EventQuery{After: 4}, []int64{5, 6}},
		{graph.EventQuery{After: 6}, nil},
		{graph.EventQuery{Descending: true, Limit: 2}, []int64{6, 5}},
		{graph.EventQuery{Descending: true, After: 3}, []int64{2, 1}},
		{graph.EventQuery{Descending: true, After: 1}, nil},
		{graph.EventQuery{About: sources("a")}, []int64{1, 2, 5}},
		{graph.EventQuery{About: sources("b a b"), Limit: 3}, []int64{1, 2, 5}},
		{graph.EventQuery{About: sources("a c"), After: 2, Limit: 1}, []int64{4}},
		{graph.EventQuery{About: sources("a b"), Descending: true, Limit: 3}, []int64{6, 5, 2}},
		{graph.EventQuery{About: sources("a b"), Descending: true, After: 5}, []int64{2, 1}},
		{graph.EventQuery{About: sources("d")}, nil},
		{graph.EventQuery{About: []graph.Key{""}}, nil},
	} {
		equal(f, fmt.Sprintf("%+v", test.query), f.seqs(test.query), test.want)
	}
}

func testRedactions(f *fixture) {
	logged := graph.Event{At: "2026-01-02T03:04:05.000000Z", Actor: "acc_a", Kind: "test", About: sources("a"), Wrote: sources("b"), Value: "new", Previous: "old", Reason: "why"}
	want := []graph.Event{logged, logged}
	f.apply(graph.Change{Events: want})
	want[0].Seq, want[1].Seq = 1, 2
	for _, text := range oddStrings() {
		f.apply(graph.Change{Redactions: []graph.Redaction{{Seq: 2, Previous: text}, {Seq: 3, Value: "of no event"}}})
		want[1].Value, want[1].Previous, want[1].Reason = "", text, ""
		equal(f, "events", f.events(graph.EventQuery{About: sources("a")}).Events, want)
	}
	f.is("a refused redaction", f.try(graph.Change{Redactions: []graph.Redaction{{Seq: 1}}, Link: cites("a>b")}), graph.ErrNotFound)
	equal(f, "events", f.events(graph.EventQuery{}).Events, want)
}

package storetest

import (
	"context"
	"fmt"
	"strings"

	"stemma/graph"
)

func testGet(f *fixture) {
	f.put(blank(src("a"), src("b"), "clm_a", "sec_a")...)
	got := f.get(src("b"), "sec_a", src("absent"), "", "nonsense\x00\xff", src(strings.Repeat("x", 20000)), "clm_a", src("b"), src("a"))
	equal(f, "keys", keysOf(got), []graph.Key{src("b"), "sec_a", "clm_a", src("a")})
	equal(f, "no keys", f.get(), nil)
}

func testData(f *fixture) {
	values := []string{
		`true`, `false`, `null`, `0`, `-1`, `9007199254740993`, `9223372036854775807`, `-9223372036854775808`, `18446744073709551616`,
		`0.1`, `1.0`, `1e+21`, `1e400`, `0.12345678901234567890123`, `[]`, `{}`, `[""]`, `["b","a","b"]`, `[1,2]`, `["a",null]`, `["a",1]`, `[[]]`,
		`{"key":null,"n":9007199254740993,"list":[{"a_json":"\u0000"}]}`, `"{\"looks\":\"nested\"}"`, quote(strings.Repeat("long ", 50000)),
	}
	for _, text := range oddStrings() {
		values = append(values, quote(text), "["+quote(text)+"]")
	}
	var made, changed, stored []graph.Node
	for i, value := range values {
		made = append(made, node(src(i), 0, fmt.Sprintf(`{ "value": %s, "odd name.é": 1 }`, value)))
		changed = append(changed, node(src(i), 1, fmt.Sprintf(`{"value":%s}`, values[(i+1)%len(values)])))
	}
	for _, puts := range [][]graph.Node{made, changed} {
		f.put(puts...)
		stored = stored[:0]
		for _, put := range puts {
			stored = append(stored, node(put.Key, put.Revision+1, string(put.Data)))
		}
		f.holds(stored...)
	}
}

func testRevisions(f *fixture) {
	a, absent := src("a"), src("absent")
	f.put(node(a, 0, `{"title":"one"}`))
	f.put(node(a, 1, `{"id":"two"}`))
	for _, wrong := range []graph.Expected{{Key: a}, {Key: a, Revision: 1}, {Key: a, Revision: 3}, {Key: absent, Revision: 1}} {
		f.is(fmt.Sprint("guard ", wrong), f.try(graph.Change{Guards: []graph.Expected{wrong}}), graph.ErrConflict)
		f.is(fmt.Sprint("delete ", wrong), f.try(graph.Change{Deletes: []graph.Expected{wrong}}), graph.ErrConflict)
		f.is(fmt.Sprint("put ", wrong), f.try(graph.Change{Puts: []graph.Node{node(wrong.Key, wrong.Revision, `{}`)}}), graph.ErrConflict)
	}
	right := []graph.Expected{{Key: a, Revision: 2}, {Key: absent}}
	f.apply(graph.Change{Guards: right})
	equal(f, "after guards", f.get(a, absent), []graph.Node{node(a, 2, `{"id":"two"}`)})
	f.apply(graph.Change{Deletes: right})
	equal(f, "after deletes", f.get(a, absent), nil)
	f.put(blank(a)...)
	f.holds(node(a, 1, `{}`))
}

func testAllOrNothing(f *fixture) {
	f.apply(graph.Change{Puts: blank(sources("a b c")...), Link: cites("a>b")})
	whole := graph.Change{
		ID: "whole", Unlink: cites("a>b"), Deletes: []graph.Expected{{Key: src("c"), Revision: 1}}, Puts: blank(src("d")), Link: cites("a>d"),
		Increments: cited(src("a"), 1), Events: []graph.Event{{Kind: "test", About: sources("a")}},
	}
	conflict, noEnd, noStart, noCounter := whole, whole, whole, whole
	conflict.Puts, noEnd.Link, noStart.Link, noCounter.Increments = blank(sources("d b")...), cites("a>d a>c"), cites("x>a"), cited(src("c"), 1)
	f.is("a conflict", f.try(conflict), graph.ErrConflict)
	f.is("an edge to a deleted node", f.try(noEnd), graph.ErrNotFound)
	f.is("an edge from no node", f.try(noStart), graph.ErrNotFound)
	f.is("an increment of a deleted node", f.try(noCounter), graph.ErrNotFound)
	equal(f, "nodes", f.get(sources("a c d")...), []graph.Node{node(src("a"), 1, `{}`), node(src("c"), 1, `{}`)})
	equal(f, "edges", f.cited(graph.Out, "a"), cites("a>b"))
	equal(f, "events", f.seqs(graph.EventQuery{}), nil)

	f.apply(whole)
	equal(f, "edges once it succeeds under the same id", f.cited(graph.Out, "a"), cites("a>d"))
	equal(f, "events leave no gap", f.seqs(graph.EventQuery{}), []int64{1})
}

func cited(key graph.Key, by int64) []graph.Increment {
	return []graph.Increment{{Key: key, Counter: graph.CounterCited, By: by}}
}

func testRepeat(f *fixture) {
	change := graph.Change{ID: "once", Puts: blank(src("a")), Increments: cited(src("a"), 1), Events: []graph.Event{{Kind: "test"}}}
	f.apply(change)
	f.put(node(src("a"), 1, `{"title":"later"}`))
	f.apply(change)
	f.holds(node(src("a"), 2, `{"title":"later","cited":1}`))
	equal(f, "events", f.seqs(graph.EventQuery{}), []int64{1})
}

func testOrderOfParts(f *fixture) {
	f.apply(graph.Change{Puts: blank(sources("a b c")...), Link: cites("a>b b>a a>c b>c"), Increments: cited(src("a"), 5)})
	old := []graph.Expected{{Key: src("a"), Revision: 1}}
	f.apply(graph.Change{
		Guards: old, Unlink: cites("b>c"), Deletes: old, Puts: []graph.Node{node(src("a"), 0, `{"cited":10}`)},
		Link: cites("b>c a>c"), Increments: cited(src("a"), 1),
	})
	f.holds(node(src("a"), 1, `{"cited":11}`))
	equal(f, "edges", f.cited(graph.Out, "a b c"), cites("a>c b>c"))
}

func testCounters(f *fixture) {
	a, b := src("a"), src("b")
	f.put(node(a, 0, `{"cited":9007199254740992}`), node(b, 0, `{}`))
	f.apply(graph.Change{Increments: append(cited(a, 3), cited(a, -2)...)})
	f.holds(node(a, 1, `{"cited":9007199254740993}`))
	f.put(node(a, 1, `{"cited":0,"title":"x"}`), node(b, 1, `{"cited":7}`))
	f.holds(node(a, 2, `{"cited":9007199254740993,"title":"x"}`), node(b, 2, `{}`))
	f.apply(graph.Change{Puts: []graph.Node{node(a, 2, `{}`)}, Increments: append(cited(a, 2), cited(b, -4)...)})
	f.holds(node(a, 3, `{"cited":9007199254740995}`), node(b, 2, `{"cited":-4}`))
	f.put(node("clm_a", 0, `{"cited":1}`))
	f.put(node("clm_a", 1, `{"cited":2}`))
	f.holds(node("clm_a", 2, `{"cited":2}`))
}

func testInvalid(f *fixture) {
	f.put(blank(src("a"), "sec_a")...)
	put := func(data string) graph.Change { return graph.Change{Puts: []graph.Node{node(src("b"), 0, data)}} }
	link := func(edgeType graph.EdgeType, to graph.Key) graph.Change {
		return graph.Change{Link: []graph.Edge{{From: src("a"), Type: edgeType, To: to, Via: src("a")}}}
	}
	for name, change := range map[string]graph.Change{
		"unknown label": {Puts: blank("xyz_a")}, "malformed key": {Puts: blank("src_a b")}, "put twice": {Puts: blank(src("b"), src("b"))},
		"deleted twice": {Deletes: []graph.Expected{{Key: src("a"), Revision: 1}, {Key: src("a"), Revision: 1}}},
		"no object":     put(`[]`), "null": put(`null`), "broken JSON": put(`{`), "broken text": put("{\"title\":\"\xff\"}"),
		"key": put(`{"key":"x"}`), "revision": put(`{"revision":1}`), "suffix": put(`{"a_json":"x"}`),
		"counter as text": put(`{"cited":"1"}`), "counter as a fraction": put(`{"cited":1.5}`), "indexed number": put(`{"state":1}`),
		"long indexed value": put(`{"added":` + quote(strings.Repeat("x", graph.MaxIndexedBytes+1)) + `}`),
		"unknown edge type":  link("LIKES", src("a")), "private end": link(graph.EdgeCites, "sec_a"),
		"unknown counter":    {Increments: []graph.Increment{{Key: src("a"), Counter: "liked", By: 1}}},
		"private in the log": {Events: []graph.Event{{About: []graph.Key{"sec_a"}}}},
	} {
		f.is(name, f.try(change), graph.ErrInvalid)
	}
	ctx, types := f.Context(), []graph.EdgeType{graph.EdgeCites}
	for name, err := range map[string]error{
		"no change id":     f.store.Apply(ctx, graph.Change{}),
		"undeclared index": failure(f.store.List(ctx, graph.Query{Index: graph.Index{Name: "x", Label: graph.LabelSource}, Limit: 1})),
		"missing value":    failure(f.store.Count(ctx, graph.Query{Index: graph.SourcesByAdded.Index})),
		"no list limit":    failure(f.store.List(ctx, graph.Query{Index: graph.ByKey(graph.LabelSource)})),
		"no edge limit":    failure(f.store.Edges(ctx, graph.EdgeQuery{Direction: graph.Out, Types: types})),
		"no event limit":   failure(f.store.Events(ctx, graph.EventQuery{})),
		"no direction":     failure(f.store.Edges(ctx, graph.EdgeQuery{Types: types, Limit: 1})),
		"no types":         failure(f.store.CountEdges(ctx, graph.EdgeQuery{Direction: graph.In})),
		"unknown type":     failure(f.store.Walk(ctx, graph.WalkQuery{Direction: graph.In, Types: []graph.EdgeType{"LIKES"}, MaxNodes: 1})),
		"no room":          failure(f.store.Walk(ctx, graph.WalkQuery{Direction: graph.In, Types: types})),
	} {
		f.is(name, err, graph.ErrInvalid)
	}
}

func failure[T any](_ T, err error) error { return err }

func testCancelled(f *fixture) {
	ctx, cancel := context.WithCancel(f.Context())
	cancel()
	f.is("a write", f.store.Apply(ctx, graph.Change{ID: "late", Puts: blank(src("a"))}), context.Canceled)
	f.is("a read", failure(f.store.Get(ctx, sources("a"))), context.Canceled)
	f.put(blank(src("a"))...)
}

func testRestart(f *fixture) {
	change := graph.Change{ID: "before", Puts: blank(sources("a b")...), Link: cites("a>b"), Events: []graph.Event{{About: sources("a")}}}
	f.apply(change)
	log := f.events(graph.EventQuery{}).Log
	f.ok(f.store.Close())

	f.store = f.open(f.T)
	equal(f, "the log's identity", f.events(graph.EventQuery{}).Log, log)
	equal(f, "events", f.seqs(graph.EventQuery{}), []int64{1})
	f.apply(change)
	f.apply(graph.Change{Events: change.Events})
	f.holds(node(src("a"), 1, `{}`))
	equal(f, "edges", f.cited(graph.In, "b"), cites("a>b"))
	equal(f, "history", f.seqs(graph.EventQuery{About: sources("a")}), []int64{1, 2})
}

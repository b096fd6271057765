package storetest

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"stemma/graph"
)

// lists checks an index's order both ways, whole and in pages, and its count.
func (f *fixture) lists(index graph.Index, want []graph.Key, values ...string) {
	f.Helper()
	want = slices.Clone(want)
	for _, descending := range []bool{false, true} {
		for _, limit := range []int{3, 1000} {
			query := graph.Query{Index: index, Equal: values, Descending: descending, Limit: limit}
			equal(f, fmt.Sprintf("%s %.20q, descending %t, by %d", index.Name, values, descending, limit), f.pages(query, len(want)), want)
		}
		slices.Reverse(want)
	}
	count, err := f.store.Count(f.Context(), graph.Query{Index: index, Equal: values, After: &graph.Position{Key: "zzz"}, Limit: 1})
	f.ok(err)
	equal(f, "count of "+index.Name, count, len(want))
}

func (f *fixture) pages(query graph.Query, most int) []graph.Key {
	f.Helper()
	var keys []graph.Key
	for len(keys) <= most {
		nodes, err := f.store.List(f.Context(), query)
		f.ok(err)
		if len(nodes) > query.Limit {
			f.Fatalf("got %d nodes with a limit of %d", len(nodes), query.Limit)
		}
		if keys = append(keys, keysOf(nodes)...); len(nodes) < query.Limit {
			break
		}
		after, err := graph.PositionOf(query.Index, nodes[len(nodes)-1])
		f.ok(err)
		query.After = &after
	}
	return keys
}

// putTied stores two nodes for each value, with keys that run against the values, and gives the order to expect.
func (f *fixture) putTied(field string, values []string) []graph.Key {
	f.Helper()
	var nodes []graph.Node
	for i, value := range values {
		data := fmt.Sprintf(`{"state":"stored",%q:%s}`, field, value)
		nodes = append(nodes, node(src(fmt.Sprint(900-i, "a")), 0, data), node(src(fmt.Sprint(900-i, "b")), 0, data))
	}
	want := keysOf(nodes)
	slices.Reverse(nodes)
	f.put(nodes...)
	return want
}

func testListByText(f *fixture) {
	var values []string
	for i, text := range oddStrings() {
		values = append(values, quote(text))
		f.put(node(src(i), 0, `{"added":"","state":`+quote(text)+`}`))
	}
	f.lists(graph.SourcesByAdded.Index, f.putTied("added", values), "stored")
	for i, text := range oddStrings() {
		equal(f, "equal to "+quote(text), f.pages(graph.Query{Index: graph.SourcesByAdded.Index, Equal: []string{text}, Limit: 5}, 1), []graph.Key{src(i)})
	}
	f.lists(graph.SourcesByAdded.Index, nil, strings.Repeat("x", 20000))
	f.lists(graph.SourcesByAdded.Index, nil, "not\xffUTF-8")
}

func testListByNumber(f *fixture) {
	var values []string
	for _, number := range []int64{math.MinInt64, -10, -9, 0, 9, 10, 1 << 53, 1<<53 + 1, math.MaxInt64 - 1, math.MaxInt64} {
		values = append(values, fmt.Sprint(number))
	}
	want := f.putTied(graph.CounterCited, values)
	f.lists(graph.SourcesByCited.Index, want, "stored")
	f.apply(graph.Change{Increments: cited(want[2], 2)})
	f.lists(graph.SourcesByCited.Index, slices.Concat(want[:2], want[3:6], want[2:3], want[6:]), "stored")
	between := graph.Query{Index: graph.SourcesByCited.Index, Equal: []string{"stored"}, After: &graph.Position{Number: 11, Key: src("gone")}, Limit: 100}
	equal(f, "after a position that no node has", f.pages(between, len(want)), want[12:])
}

func testMembership(f *fixture) {
	const member = `{"state":"stored","added":"1"}`
	f.put(node(src("a"), 0, member), node(src("b"), 0, member), node(src("c"), 0, member), node("clm_a", 0, member),
		node(src("d"), 0, `{"state":"stored"}`), node(src("e"), 0, `{"added":"1"}`), node(src("f"), 0, `{"state":"stored","added":null}`))
	f.lists(graph.SourcesByAdded.Index, sources("a b c"), "stored")
	f.apply(graph.Change{
		Deletes: []graph.Expected{{Key: src("a"), Revision: 1}},
		Puts:    []graph.Node{node(src("b"), 1, `{"state":"cited","added":"1"}`), node(src("d"), 1, member)},
	})
	f.lists(graph.SourcesByAdded.Index, sources("c d"), "stored")
	f.lists(graph.SourcesByAdded.Index, sources("b"), "cited")
	f.lists(graph.ByKey(graph.LabelSource), sources("b c d e f"))
}

// testEveryIndex fills each declared index with the longest values that are allowed.
func testEveryIndex(f *fixture) {
	long := strings.Repeat("é", graph.MaxIndexedBytes/2)
	for _, index := range graph.Indexes() {
		var values, fields []string
		for _, name := range index.Equal {
			values, fields = append(values, long), append(fields, quote(name)+":"+quote(long))
		}
		if index.Numeric {
			fields = append(fields, quote(index.Sort)+":1")
		} else if index.Sort != "" {
			fields = append(fields, quote(index.Sort)+":"+quote(long))
		}
		key := graph.NewKey(index.Label)
		f.put(node(key, 0, "{"+strings.Join(fields, ",")+"}"))
		equal(f, index.Name, f.pages(graph.Query{Index: index, Equal: values, Limit: 2}, 1), []graph.Key{key})
		f.apply(graph.Change{Deletes: []graph.Expected{{Key: key, Revision: 1}}})
	}
}

package storetest

import (
	"fmt"
	"slices"

	"stemma/graph"
)

func (f *fixture) edges(query graph.EdgeQuery) []graph.Edge {
	f.Helper()
	edges, err := f.store.Edges(f.Context(), query)
	f.ok(err)
	return edges
}

func (f *fixture) cited(direction graph.Direction, names string) []graph.Edge {
	f.Helper()
	return f.edges(graph.EdgeQuery{Nodes: sources(names), Direction: direction, Types: []graph.EdgeType{graph.EdgeCites}, Limit: 100})
}

func testEdges(f *fixture) {
	again := graph.Edge{From: src("a"), Type: graph.EdgeCites, To: src("b"), Via: src("z")}
	by := graph.Edge{From: src("a"), Type: graph.EdgeBy, To: src("c"), Via: src("a")}
	unasked := graph.Edge{From: src("a"), Type: graph.EdgeNames, To: src("b"), Via: src("a")}
	f.apply(graph.Change{Puts: blank(sources("a b c d")...), Link: append(cites("c>a b>b a>c a>b a>b d>d"), unasked, again)})
	f.apply(graph.Change{Link: append(cites("a>b b>b"), by, by)})
	for _, test := range []struct {
		direction graph.Direction
		edges     []graph.Edge
		counts    []int
	}{
		{graph.Out, slices.Concat([]graph.Edge{by}, cites("a>b"), []graph.Edge{again}, cites("a>c b>b c>a")), []int{1, 4, 0, 1, 4}},
		{graph.In, slices.Concat(cites("c>a a>b"), []graph.Edge{again}, cites("b>b"), []graph.Edge{by}, cites("a>c")), []int{2, 1, 0, 3, 1}},
	} {
		query := graph.EdgeQuery{Nodes: sources("c a absent b a"), Direction: test.direction, Types: []graph.EdgeType{graph.EdgeCites, graph.EdgeBy, graph.EdgeCites}, Limit: 2}
		for i := range len(test.edges) + 1 {
			if i > 0 {
				query.After = &test.edges[i-1]
			}
			equal(f, fmt.Sprint("edges ", test.direction, " from ", i), f.edges(query), test.edges[i:min(i+2, len(test.edges))])
		}
		counts, err := f.store.CountEdges(f.Context(), query)
		f.ok(err)
		equal(f, "counts", counts, test.counts)

		query.Nodes = nil
		counts, err = f.store.CountEdges(f.Context(), query)
		f.ok(err)
		equal(f, "counts and edges of no nodes", len(counts)+len(f.edges(query)), 0)
	}
}

func testUnlink(f *fixture) {
	again := graph.Edge{From: src("a"), Type: graph.EdgeCites, To: src("b"), Via: src("c")}
	f.apply(graph.Change{Puts: blank(sources("a b c")...), Link: append(cites("a>b b>a b>c c>a c>c"), again)})
	f.apply(graph.Change{Unlink: cites("a>b a>b a>c x>y")})
	equal(f, "after unlinking", f.cited(graph.Out, "a"), []graph.Edge{again})
	f.apply(graph.Change{Deletes: []graph.Expected{{Key: src("c"), Revision: 1}}})
	f.apply(graph.Change{Puts: []graph.Node{node(src("c"), 0, `{}`), node(src("a"), 1, `{}`)}})
	equal(f, "out, after a delete and a put", f.cited(graph.Out, "a b c"), append([]graph.Edge{again}, cites("b>a")...))
	equal(f, "in, after a delete and a put", f.cited(graph.In, "a b c"), append(cites("b>a"), again))
}

func testEveryEdgeType(f *fixture) {
	var edges []graph.Edge
	for _, edgeType := range slices.Sorted(slices.Values(graph.EdgeTypes())) {
		edges = append(edges, graph.Edge{From: src("a"), Type: edgeType, To: "clm_a", Via: "ins_a"})
	}
	f.apply(graph.Change{Puts: blank(src("a"), "clm_a"), Link: edges})
	equal(f, "edges", f.edges(graph.EdgeQuery{Nodes: sources("a"), Direction: graph.Out, Types: graph.EdgeTypes(), Limit: len(edges)}), edges)
}

func (f *fixture) walk(direction graph.Direction, from []graph.Key, maxDepth, maxNodes int) graph.Walk {
	f.Helper()
	query := graph.WalkQuery{From: from, Direction: direction, Types: []graph.EdgeType{graph.EdgeCites}, MaxDepth: maxDepth, MaxNodes: maxNodes}
	walk, err := f.store.Walk(f.Context(), query)
	f.ok(err)
	return walk
}

func step(name string, depth int, parent string) graph.Step {
	if depth == 0 {
		return graph.Step{Key: src(name)}
	}
	return graph.Step{Key: src(name), Depth: depth, Parent: src(parent)}
}

func testWalkCycle(f *fixture) {
	edges := cites("a>b b>b b>c c>a")
	f.apply(graph.Change{Puts: blank(sources("a b c")...), Link: edges})
	equal(f, "out", f.walk(graph.Out, sources("a"), 2, 3), graph.Walk{Steps: []graph.Step{step("a", 0, ""), step("b", 1, "a"), step("c", 2, "b")}, Edges: edges})
	equal(f, "in", f.walk(graph.In, sources("a"), 99, 99), graph.Walk{Steps: []graph.Step{step("a", 0, ""), step("c", 1, "a"), step("b", 2, "c")}, Edges: edges})
}

func testWalkDiamond(f *fixture) {
	other := []graph.Edge{{From: src("m"), Type: graph.EdgeBy, To: src("x"), Via: src("m")}, {From: src("m"), Type: graph.EdgeBy, To: src("a"), Via: src("m")}}
	f.apply(graph.Change{Puts: blank(append(sources("m c b a x"), "sec_a")...), Link: append(cites("m>c m>b c>a b>a c>b"), other...)})
	equal(f, "from the top", f.walk(graph.Out, append(sources("m absent m"), "sec_a"), 9, 9), graph.Walk{
		Steps: []graph.Step{step("m", 0, ""), step("b", 1, "m"), step("c", 1, "m"), step("a", 2, "b")},
		Edges: cites("b>a c>a c>b m>b m>c"),
	})
	equal(f, "from both sides", f.walk(graph.Out, sources("c b"), 9, 9), graph.Walk{
		Steps: []graph.Step{step("b", 0, ""), step("c", 0, ""), step("a", 1, "b")}, Edges: cites("b>a c>a c>b"),
	})
	equal(f, "from nowhere", f.walk(graph.Out, nil, 9, 9), graph.Walk{})
}

func testWalkLimits(f *fixture) {
	f.apply(graph.Change{Puts: blank(sources("a b c d")...), Link: cites("a>c a>b c>d")})
	steps, edges := []graph.Step{step("a", 0, ""), step("b", 1, "a"), step("c", 1, "a"), step("d", 2, "c")}, cites("a>b a>c c>d")
	for _, test := range []struct{ maxDepth, maxNodes, reached int }{{0, 9, 1}, {1, 9, 3}, {2, 4, 4}, {9, 1, 1}, {9, 2, 2}, {9, 3, 3}} {
		want := graph.Walk{Steps: steps[:test.reached], Edges: edges[:test.reached-1], Truncated: test.reached < len(steps)}
		equal(f, fmt.Sprintf("%+v", test), f.walk(graph.Out, sources("a"), test.maxDepth, test.maxNodes), want)
	}
	equal(f, "more starts than room", f.walk(graph.Out, sources("d b"), 9, 1), graph.Walk{Steps: []graph.Step{step("b", 0, "")}, Truncated: true})
	equal(f, "a leaf", f.walk(graph.Out, sources("d"), 0, 1), graph.Walk{Steps: []graph.Step{step("d", 0, "")}})
}

// testWalkLayers has 4^24 paths, so it ends only if the walk lists none.
func testWalkLayers(f *fixture) {
	const layers, width = 25, 4
	name := func(layer, place int) string { return fmt.Sprintf("%02d_%d", layer, place) }
	want := graph.Walk{Steps: []graph.Step{step(name(0, 0), 0, "")}}
	for layer := 1; layer < layers; layer++ {
		above := want.Steps[max(0, len(want.Steps)-width):]
		for _, from := range above {
			for place := range width {
				want.Edges = append(want.Edges, graph.Edge{From: from.Key, Type: graph.EdgeCites, To: src(name(layer, place)), Via: from.Key})
			}
		}
		for place := range width {
			want.Steps = append(want.Steps, step(name(layer, place), layer, name(layer-1, 0)))
		}
	}
	f.apply(graph.Change{Puts: blank(graph.Keys(want.Steps, func(step graph.Step) graph.Key { return step.Key })...), Link: want.Edges})
	equal(f, "walk", f.walk(graph.Out, sources(name(0, 0)), layers, 1000), want)
}

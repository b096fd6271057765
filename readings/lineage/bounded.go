package view

import (
	"context"
	"slices"

	"stemma/graph"
)

// boundedRead makes a series of reads of one store call each. It keeps the first error, and whether its limit left anything out.
type boundedRead struct {
	graph     *graph.Graph
	limit     int
	truncated bool
	err       error
}

// asserters lists the records that assert an edge of a type into any of the nodes.
func (b *boundedRead) asserters(ctx context.Context, nodes []graph.Key, edgeType graph.EdgeType) []graph.Key {
	if b.err != nil || len(nodes) == 0 {
		return nil
	}
	var edges []graph.Edge
	edges, b.err = b.graph.Store().Edges(ctx, graph.EdgeQuery{Nodes: nodes, Direction: graph.In, Types: []graph.EdgeType{edgeType}, Limit: b.limit + 1})
	if len(edges) > b.limit {
		edges, b.truncated = edges[:b.limit], true
	}
	return graph.Keys(edges, func(edge graph.Edge) graph.Key { return edge.Via })
}

// count counts the edges of a type that come into a node. No limit applies.
func (b *boundedRead) count(ctx context.Context, node graph.Key, edgeType graph.EdgeType) int {
	if b.err != nil {
		return 0
	}
	counts, err := b.graph.Store().CountEdges(ctx, graph.EdgeQuery{Nodes: []graph.Key{node}, Direction: graph.In, Types: []graph.EdgeType{edgeType}})
	if b.err = err; err != nil {
		return 0
	}
	return counts[0]
}

// downstream walks to what draws on a source, which is the first step.
func (b *boundedRead) downstream(ctx context.Context, source graph.Key, types ...graph.EdgeType) (walk graph.Walk) {
	if b.err == nil {
		walk, b.err = b.graph.Store().Walk(ctx, graph.WalkQuery{From: []graph.Key{source}, Direction: graph.In, Types: types, MaxDepth: MaxWalkDepth, MaxNodes: b.limit + 1})
		b.truncated = b.truncated || walk.Truncated
	}
	return walk
}

func boundedLoad[T any, P interface {
	*T
	graph.Record
}](ctx context.Context, b *boundedRead, keys []graph.Key) map[graph.Key]*T {
	if b.err == nil {
		var found map[graph.Key]*T
		if found, b.err = graph.LoadAll[T, P](ctx, b.graph, slices.Compact(slices.Sorted(slices.Values(keys)))); b.err == nil {
			return found
		}
	}
	return map[graph.Key]*T{}
}

package verify

import (
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"

	"stemma/graph"
)

// balance sets the edges that each record asserts against those that the store holds for it, at both of their ends.
// It keeps a sum of hashes for a record, and forgets the record once the two sides cancel out.
type balance struct {
	seed maphash.Seed
	sums map[graph.Key]uint64
}

func newBalance() balance { return balance{seed: maphash.MakeSeed(), sums: map[graph.Key]uint64{}} }

// sighting is an edge as it is seen from one end.
type sighting struct {
	graph.Edge
	direction graph.Direction
}

var directions = []graph.Direction{graph.Out, graph.In}

func (b balance) toggle(seen sighting) {
	if b.sums[seen.Via] ^= maphash.Comparable(b.seed, seen); b.sums[seen.Via] == 0 {
		delete(b.sums, seen.Via)
	}
}

func (b balance) assert(edges []graph.Edge) {
	for i, edge := range edges {
		if slices.Index(edges, edge) == i {
			b.toggle(sighting{edge, graph.Out})
			b.toggle(sighting{edge, graph.In})
		}
	}
}

func (a *verifier) weigh(seen sighting) {
	if a.edges.toggle(seen); seen.direction == graph.Out {
		a.report.Edges++
	}
}

func (a *verifier) eachEdge(ctx context.Context, nodes []graph.Key, visit func(sighting)) error {
	nodes = slices.DeleteFunc(nodes, func(key graph.Key) bool { return !key.Public() })
	for _, direction := range directions {
		query := graph.EdgeQuery{Nodes: nodes, Direction: direction, Types: graph.EdgeTypes(), Limit: 20 * pageSize}
		if err := a.graph.EachEdge(ctx, query, func(edge graph.Edge) { visit(sighting{edge, direction}) }); err != nil {
			return err
		}
	}
	return nil
}

// checkEdges looks closely at the records that are out of balance, which those written during the audit also are.
func (a *verifier) checkEdges(ctx context.Context) error {
	if len(a.edges.sums) == 0 {
		return nil
	}
	held := map[graph.Key][]graph.Edge{}
	for _, kind := range graph.Kinds() {
		if kind.Private {
			continue
		}
		if err := graph.EachPageOfNodes(ctx, a.graph.Store(), kind.Label, pageSize, func(nodes []graph.Node) error {
			return a.eachEdge(ctx, keysOf(nodes), func(seen sighting) {
				if a.edges.sums[seen.Via] != 0 {
					held[seen.Via] = append(held[seen.Via], seen.Edge)
				}
			})
		}); err != nil {
			return err
		}
	}
	for _, via := range slices.Sorted(maps.Keys(a.edges.sums)) {
		if err := a.confirm(ctx, []graph.Key{via}, func(ctx context.Context, _ []graph.Key) ([]Fault, error) {
			return a.edgeFaults(ctx, via, held[via])
		}); err != nil {
			return err
		}
	}
	return nil
}

func (a *verifier) edgeFaults(ctx context.Context, via graph.Key, seen []graph.Edge) (faults []Fault, err error) {
	nodes, err := a.graph.Store().Get(ctx, []graph.Key{via})
	if err != nil {
		return nil, err
	}
	var asserted []graph.Edge
	for _, node := range nodes {
		record, unreadable := graph.Decode(node)
		if unreadable != nil {
			return nil, nil //nolint:nilerr // it has been reported
		}
		asserted = graph.EdgesOf(record)
	}
	edges := slices.Concat(asserted, seen)
	for i, edge := range edges {
		if slices.Index(edges, edge) < i {
			continue
		}
		problem, err := a.edgeProblem(ctx, edge, i < len(asserted))
		if err != nil {
			return nil, err
		} else if problem != "" {
			faults = append(faults, Fault{PartGraph, via, fmt.Sprintf("its %s edge from %s to %s %s", edge.Type, edge.From, edge.To, problem)})
		}
	}
	return faults, nil
}

func (a *verifier) edgeProblem(ctx context.Context, edge graph.Edge, asserted bool) (string, error) {
	stored, err := a.graph.AllEdges(ctx, []graph.Key{edge.From}, graph.Out, edge.Type)
	if err != nil {
		return "", err
	}
	ends, err := a.graph.Store().Get(ctx, []graph.Key{edge.From, edge.To})
	exists := func(end graph.Key) bool { return slices.Contains(keysOf(ends), end) }
	switch isStored := slices.Contains(stored, edge); {
	case asserted && (!exists(edge.From) || !exists(edge.To)):
		return "ends at a record that is gone", err
	case asserted && !isStored:
		return "is missing", err
	case !asserted && isStored:
		return "should not be there", err
	}
	return "", err
}

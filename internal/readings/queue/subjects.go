package queue

import (
	"context"
	"slices"

	"stemma/internal/graph"
)

// subjectsOf lists the records whose tasks can have changed with those that were written.
func subjectsOf(ctx context.Context, g *graph.Graph, wrote []graph.Key) ([]graph.Key, error) {
	claims, err := withDuplicates(ctx, g, labelled(wrote, graph.LabelClaim))
	if err != nil {
		return nil, err
	}
	instances, err := leadingTo(ctx, g, claims, graph.EdgeInstanceOf)
	if err != nil {
		return nil, err
	}
	// A link's task follows the steward of the claim that it draws on.
	links, err := leadingTo(ctx, g, labelled(slices.Concat(wrote, instances), graph.LabelInstance), graph.EdgeRestates)
	if err != nil {
		return nil, err
	}
	// A source's new text matters only where an instance has been read.
	judging, err := leadingTo(ctx, g, labelled(wrote, graph.LabelSource), graph.EdgeJudges)
	if err != nil {
		return nil, err
	}
	readings, err := graph.LoadAll[graph.Reading](ctx, g, slices.Concat(wrote, judging))
	if err != nil {
		return nil, err
	}
	for _, reading := range readings {
		instances = append(instances, reading.Instance)
	}
	return labelled(slices.Concat(wrote, instances, links), graph.LabelInstance, graph.LabelLink, graph.LabelClaim, graph.LabelRequest, graph.LabelExamination), nil
}

// withDuplicates adds the claims that were merged into these. A walk would stop at its limit, and leave tasks stale.
func withDuplicates(ctx context.Context, g *graph.Graph, claims []graph.Key) ([]graph.Key, error) {
	var all []graph.Key
	seen := map[graph.Key]bool{}
	for len(claims) > 0 {
		all = append(all, claims...)
		for _, claim := range claims {
			seen[claim] = true
		}
		duplicates, err := leadingTo(ctx, g, claims, graph.EdgeMergedInto)
		if err != nil {
			return nil, err
		}
		claims = slices.DeleteFunc(duplicates, func(claim graph.Key) bool { return seen[claim] })
	}
	return all, nil
}

func leadingTo(ctx context.Context, g *graph.Graph, nodes []graph.Key, by graph.EdgeType) ([]graph.Key, error) {
	edges, err := g.AllEdges(ctx, nodes, graph.In, by)
	return graph.Keys(edges, func(edge graph.Edge) graph.Key { return edge.From }), err
}

// labelled gives the keys of some labels, each once.
func labelled(keys []graph.Key, labels ...graph.Label) []graph.Key {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key graph.Key) bool { return !slices.Contains(labels, key.Label()) })
	slices.Sort(keys)
	return slices.Compact(keys)
}

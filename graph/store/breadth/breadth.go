// Package breadth keeps the limits of a walk, so that both stores cut it at the
// same place. The database finds each depth, and the edges among what was found.
package breadth

import (
	"context"
	"slices"

	"stemma/graph"
)

// Finder asks one database about the direction and types of one walk.
type Finder interface {
	// Existing returns those of the keys that name a node, in order, each once.
	Existing(ctx context.Context, keys []graph.Key) ([]graph.Key, error)
	// Next returns the first nodes by key that are one edge from the front and not seen, each with its least parent.
	Next(ctx context.Context, front, seen []graph.Key, limit int) ([]graph.Step, error)
	// Among returns the edges that have both ends in keys, in the order of a Walk.
	Among(ctx context.Context, keys []graph.Key) ([]graph.Edge, error)
}

// Walk answers a valid query with one call for each depth.
func Walk(ctx context.Context, query graph.WalkQuery, finder Finder) (graph.Walk, error) {
	starts, err := finder.Existing(ctx, slices.DeleteFunc(slices.Clone(query.From), func(key graph.Key) bool { return !key.Public() }))
	if err != nil {
		return graph.Walk{}, err
	}
	found := make([]graph.Step, len(starts))
	for i, key := range starts {
		found[i].Key = key
	}
	var walk graph.Walk
	var seen []graph.Key
	for depth := 0; len(found) > 0; depth++ {
		room := query.MaxNodes - len(seen)
		if depth > query.MaxDepth {
			room = 0
		}
		kept := found[:min(room, len(found))]
		for _, step := range kept {
			step.Depth = depth
			walk.Steps, seen = append(walk.Steps, step), append(seen, step.Key)
		}
		if walk.Truncated = len(kept) < len(found); walk.Truncated {
			break
		}
		// One node more than there is room for tells whether a limit kept any out.
		if found, err = finder.Next(ctx, seen[len(seen)-len(kept):], seen, query.MaxNodes-len(seen)+1); err != nil {
			return graph.Walk{}, err
		}
	}
	walk.Edges, err = finder.Among(ctx, seen)
	return walk, err
}

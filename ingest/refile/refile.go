// Package refile mends how texts were filed under sources: it merges two sources that are one work, undoes that,
// detaches a text that is another work's, and chooses the current text. People's work goes where its text goes.
//
// Each operation is one change. Citations, suggested links and the search index follow from the log.
package refile

import (
	"context"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/readings"
)

// Refiler carries out the operations.
type Refiler struct {
	graph *graph.Graph
	blobs *blob.Store
}

// New makes a refiler over a graph and its blobs.
func New(g *graph.Graph, blobs *blob.Store) Refiler { return Refiler{graph: g, blobs: blobs} }

// change runs edit as one change by a steward who is a person, or by the owner of the data folder.
func (r Refiler) change(ctx context.Context, caller readings.Caller, typedReason string, edit func(tx *graph.Tx, reason string) error) error {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return err
	} else if caller.Account != nil && caller.Account.Model {
		return readings.Refuse(readings.ErrForbidden, "A model's account can suggest claims and readings, but a person decides this.")
	}
	var in readings.Input
	reason := in.Line("reason", typedReason)
	if err := in.Err(); err != nil {
		return err
	}
	return r.graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error { return edit(tx, reason) })
}

// named reads the record that a key or an id belongs to, and does not follow its merge.
func (r Refiler) named(ctx context.Context, id string) (named, standing *graph.Source, err error) {
	if standing, err = r.graph.FindSource(ctx, id); err != nil {
		return nil, nil, err
	}
	key := graph.Key(id)
	if key.Label() != graph.LabelSource {
		alias, err := r.graph.FindAlias(ctx, id)
		if err != nil {
			return nil, nil, err
		}
		key = alias.Source
	}
	if key == standing.Key {
		return standing, standing, nil
	}
	if named, err = graph.Load[graph.Source](ctx, r.graph, key); err == nil && named.Merge == nil {
		named = standing // a cited work, whose citations the source took over
	}
	return named, standing, err
}

// duplicates reads the sources that were merged straight into one, the earliest first.
func (r Refiler) duplicates(ctx context.Context, source *graph.Source) (merged []*graph.Source, err error) {
	found, err := graph.LoadAll[graph.Source](ctx, r.graph, source.Merged)
	for _, key := range source.Merged {
		if duplicate := found[key]; duplicate != nil && duplicate.MergedInto == source.Key {
			merged = append(merged, duplicate)
		}
	}
	return merged, err
}

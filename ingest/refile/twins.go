package refile

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/ingest/citations"
	"stemma/ingest/samework"
	"stemma/readings"
)

// Twins gives the stored sources that look like the same work as one, and those that were merged into it.
func (r Refiler) Twins(ctx context.Context, source *graph.Source) (suggested, merged []*graph.Source, err error) {
	const most = 10
	keys, err := citations.Namesakes(ctx, r.graph, source)
	if err != nil {
		return nil, nil, err
	}
	others, err := graph.LoadAll[graph.Source](ctx, r.graph, keys)
	if err != nil {
		return nil, nil, err
	}
	for _, key := range keys {
		other := others[key]
		if other != nil && other.State == graph.SourceStored && len(suggested) < most && !areApart(source, other) && samework.Twins(source, other) {
			suggested = append(suggested, other)
		}
	}
	merged, err = r.duplicates(ctx, source)
	return suggested, merged, err
}

func areApart(a, b *graph.Source) bool {
	return slices.Contains(a.Apart, b.Key) || slices.Contains(b.Apart, a.Key)
}

// KeepApart records that two sources are different works, so that they are not suggested as twins.
func (r Refiler) KeepApart(ctx context.Context, caller readings.Caller, id, otherID string) error {
	return r.change(ctx, caller, "", func(tx *graph.Tx, _ string) error {
		source, err := r.graph.FindSource(ctx, id)
		if err != nil {
			return err
		}
		other, err := r.other(ctx, "twin", otherID)
		switch {
		case err != nil || areApart(source, other):
			return err
		case other.Key == source.Key:
			return readings.Invalid("twin", "These two are one source. Undo their merge to part them.")
		}
		source.Apart = append(source.Apart, other.Key)
		tx.Put(source)
		tx.Log(graph.Event{Kind: graph.EventSourcesKeptApart, About: []graph.Key{source.Key, other.Key}, Value: other.ID})
		return nil
	})
}

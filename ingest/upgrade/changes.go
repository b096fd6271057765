package upgrade

import (
	"context"

	"stemma/graph"
	"stemma/readings/changes"
)

// compareTexts finds the verdicts that outlived their words while only quotes were compared, and not their sentences.
func (u *upgrader) compareTexts(ctx context.Context, listed *graph.Source) error {
	if len(listed.Texts) < 2 || listed.State != graph.SourceStored {
		return nil
	}
	return u.graph.Update(ctx, "", func(tx *graph.Tx) error {
		source, err := graph.Load[graph.Source](ctx, u.graph, listed.Key)
		if err != nil {
			return err
		}
		work, err := changes.Load(ctx, u.graph, source.Key)
		if err != nil {
			return err
		}
		wrote, err := changes.For(ctx, u.blobs, source).Note(tx, work)
		if wrote {
			tx.Guard(source)
			tx.Log(graph.Event{Kind: graph.EventTextsCompared, About: []graph.Key{source.Key}, Reason: "Some quoted sentences or weighed passages had changed"})
		}
		return err
	})
}

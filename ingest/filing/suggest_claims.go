package filing

import (
	"context"

	"stemma/graph"
	"stemma/readings/assist/extract"
)

// SuggestClaims extracts and ranks the claims of each source's current text, which may not have been current when it arrived.
func (f *Filer) SuggestClaims(ctx context.Context, sources ...graph.Key) error {
	for _, key := range sources {
		if err := f.Graph.Update(ctx, "", func(tx *graph.Tx) error {
			source, err := f.Graph.FindSource(ctx, string(key))
			if err != nil || source.CurrentText == "" {
				return err
			}
			text, err := f.Blobs.Text(ctx, source.CurrentText)
			if err != nil {
				return err
			}
			info := source.Current()
			instances, err := graph.InstancesBySource.All(ctx, f.Graph, string(source.Key))
			if err != nil {
				return err
			}
			found := suggestionsFor(tx, source, newPlaces(&Document{Text: text, Info: info, claims: extract.Claims(text)}), instances)
			for _, instance := range instances {
				// A new rank alone is no event.
				if rank := found.ranks[instance.Key]; rank != instance.Rank {
					instance.Rank = rank
					tx.Touch(instance)
				}
			}
			found.write()
			tx.Guard(source)
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

package ingest

import (
	"context"

	"stemma/graph"
	"stemma/readings/assist/extract"
)

// SuggestClaims extracts and ranks the claims of each source's current text, which may not have been current when it arrived.
func (p *Pipeline) SuggestClaims(ctx context.Context, sources ...graph.Key) error {
	for _, key := range sources {
		if err := p.graph.Update(ctx, "", func(tx *graph.Tx) error {
			source, err := p.graph.FindSource(ctx, string(key))
			if err != nil || source.CurrentText == "" {
				return err
			}
			text, err := p.blobs.Text(ctx, source.CurrentText)
			if err != nil {
				return err
			}
			info, _ := source.Text(source.CurrentText)
			instances, err := graph.InstancesBySource.All(ctx, p.graph, string(source.Key))
			if err != nil {
				return err
			}
			found := suggestionsFor(tx, source, newPlaces(&division{text: text, info: info, claims: extract.Claims(text)}), instances)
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

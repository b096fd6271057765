package ingest

import (
	"context"

	"stemma/internal/graph"
	"stemma/internal/ingest/extract"
)

// SuggestClaims extracts the claims of each source's current text, which may not have been current when it arrived.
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
			added, err := p.suggestAgain(ctx, tx, source, &division{text: text, info: info, claims: extract.Claims(text)})
			if added {
				tx.Guard(source)
			}
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

package operations

import (
	"context"

	"stemma/readings"
	"stemma/readings/view"
	"stemma/segment"
)

// SimilarClaims offers existing claims that share words with a wording, the closest first.
func (s *Site) SimilarClaims(ctx context.Context, wording string, limit int) ([]view.ClaimSummary, error) {
	keys, err := s.Index.SimilarClaims(ctx, segment.Shorten(wording, readings.MaxLine), limit)
	if err != nil {
		return nil, err
	}
	return s.Claims.ClaimSummaries(ctx, keys)
}

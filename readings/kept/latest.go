package kept

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings/view"
)

// Summary is a kept question as a list shows it.
type Summary struct {
	Question string
	Claim    view.ClaimSummary
}

// Latest lists the questions that were kept last, apart from those that were dismissed or merged since.
func (s Service) Latest(ctx context.Context, limit int) ([]Summary, error) {
	page, err := graph.KeptClaims.Page(ctx, s.Graph, graph.Paging{Limit: limit, Descending: true})
	if err != nil {
		return nil, err
	}
	claims := slices.DeleteFunc(page.Items, func(claim *graph.Claim) bool { return !claim.Stands() })
	lookup, err := view.LoadLookup(ctx, s.Library, graph.RecordKeys(claims))
	if err != nil {
		return nil, err
	}
	return view.Each(claims, func(claim *graph.Claim) Summary {
		return Summary{Question: lookup.Wording(claim.Question), Claim: lookup.ClaimSummary(claim)}
	}), nil
}

package ui

import (
	"context"

	"github.com/a-h/templ"

	"stemma/internal/search"
	"stemma/internal/web/site"
)

func (p pages) searchRoutes(r routes) {
	r.page("/search", p.search)
}

func (p pages) search(ctx context.Context, r request) (templ.Component, error) {
	asked := site.Search{
		Words: r.QueryParam("q"), Kind: search.Kind(r.QueryParam("kind")), Source: r.QueryParam("source"),
		Cursor: r.QueryParam("cursor"), Limit: pageSize,
	}
	results, err := p.Search(ctx, r.caller, asked)
	return searchPage(asked, results), err
}

// bySource groups hits, with the source of the best hit first.
func bySource(hits []site.Hit) (groups [][]site.Hit) {
	at := map[string]int{}
	for _, hit := range hits {
		if _, seen := at[hit.Source]; !seen {
			at[hit.Source], groups = len(groups), append(groups, nil)
		}
		groups[at[hit.Source]] = append(groups[at[hit.Source]], hit)
	}
	return groups
}

func hitPath(hit site.Hit) string {
	switch {
	case hit.Kind == search.KindClaim:
		return claimPath(hit.Claim)
	case hit.Instance != "":
		return SourcePath(hit.Source) + "#" + string(hit.Instance)
	case hit.Passage != "":
		return passagePath(hit.Source, hit.Passage)
	}
	return SourcePath(hit.Source)
}

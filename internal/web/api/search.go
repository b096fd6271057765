package api

import (
	"context"
	"net/http"

	"stemma/internal/readings"
	"stemma/internal/search"
	"stemma/internal/web/site"
)

type searchInput struct {
	Words  string      `query:"q" doc:"Words, \"phrases\" and -exclusions."`
	Kind   search.Kind `query:"kind" doc:"Only hits of this kind: source, passage, claim or note."`
	Source string      `query:"source" doc:"Only hits in the source with this id."`
	Paging
}

func (a *api) searchRoutes() {
	handle(a, route{method: http.MethodGet, path: "/search", id: "search", summary: "Search sources, passages, claims and stewards' notes"},
		func(ctx context.Context, caller readings.Caller, in *searchInput) (site.Results, error) {
			return a.Search(ctx, caller, site.Search{Words: in.Words, Kind: in.Kind, Source: in.Source, Cursor: in.Cursor, Limit: in.Limit})
		})
}

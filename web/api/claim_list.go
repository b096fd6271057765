package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/web/operations"
)

type claimListInput struct {
	Collection string       `query:"collection" doc:"Only claims of the sources in this collection, by its name or id."`
	Source     string       `query:"source" doc:"Only claims of the source with this id."`
	Status     graph.Status `query:"status" doc:"Only claims with this status, such as supported, doubtful or unassessed."`
	Steward    string       `query:"steward" doc:"Only claims that the steward with this handle looks after."`
	Sort       claims.Sort  `query:"sort" doc:"recent, which is the default, contested or sources."`
	Paging
}

func (a *api) claimListRoute() {
	handle(a, route{method: http.MethodGet, path: "/claims", id: "list-claims", summary: "List claims, with those that people have worked on before suggestions"},
		func(ctx context.Context, _ readings.Caller, in *claimListInput) (operations.ClaimList, error) {
			return a.ListClaims(ctx, claims.ListQuery{
				Collection: in.Collection, Source: in.Source, Status: in.Status, Steward: in.Steward, Sort: in.Sort, Cursor: in.Cursor, Limit: in.Limit,
			})
		})
}

package api

import (
	"context"
	"net/http"

	"stemma/internal/readings"
	"stemma/internal/readings/view"
)

type pagedKey struct {
	KeyPath
	Paging
}

func (a *api) claimRoutes() {
	handle(a, route{method: http.MethodGet, path: "/claims/{id}", id: "get-claim", summary: "Get a claim with its instances"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (view.Claim, error) {
			return a.Views.Claim(ctx, in.ID)
		})
	handle(a, route{method: http.MethodGet, path: "/claims/{id}/history", id: "list-claim-history", summary: "List what happened to a claim, the latest first"},
		func(ctx context.Context, _ readings.Caller, in *pagedKey) (view.List[view.Event], error) {
			return a.Views.ClaimHistory(ctx, in.ID, in.Cursor, in.Limit)
		})
}

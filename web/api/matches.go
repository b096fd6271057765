package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/claims"
)

func (a *api) matchRoutes() {
	accept := route{method: http.MethodPost, path: "/matches/{id}/accept", id: "accept-match", summary: "Merge the two claims of a suggested match", role: graph.RoleSteward}
	handle(a, accept, func(ctx context.Context, caller readings.Caller, in *keyed[*claims.MatchAnswer]) (claims.Match, error) {
		if in.Body == nil {
			in.Body = &claims.MatchAnswer{}
		}
		return after(ctx, a.Claims.AcceptMatch(ctx, caller, in.ID, *in.Body), in.ID, a.Claims.Match)
	})
	editWithGrounds(a, route{method: http.MethodPost, path: "/matches/{id}/reject", id: "reject-match", summary: "Say that the two claims of a match are not one, for good"}, a.Claims.RejectMatch, a.Claims.Match)
}

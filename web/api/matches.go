package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
)

func (a *api) matchRoutes() {
	accept := route{method: http.MethodPost, path: "/matches/{id}/accept", id: "accept-match", summary: "Merge the two claims of a suggested match", role: graph.RoleSteward}
	handle(a, accept, func(ctx context.Context, caller readings.Caller, in *keyed[*readings.MatchAnswer]) (view.Match, error) {
		if in.Body == nil {
			in.Body = &readings.MatchAnswer{}
		}
		return after(ctx, a.Desk.AcceptMatch(ctx, caller, in.ID, *in.Body), in.ID, a.Views.Match)
	})
	editWithGrounds(a, route{method: http.MethodPost, path: "/matches/{id}/reject", id: "reject-match", summary: "Say that the two claims of a match are not one, for good"}, a.Desk.RejectMatch, a.Views.Match)
}

package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
)

func (a *api) readingRoutes() {
	handle(a, route{method: http.MethodGet, path: "/readings/{id}", id: "get-reading", summary: "Get a reading"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (view.Reading, error) {
			return a.Views.Reading(ctx, in.ID)
		})
	handle(a, route{method: http.MethodPost, path: "/instances/{id}/readings", id: "record-reading", summary: "Record or revise your reading of an instance", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *keyed[readings.NewReading]) (view.Reading, error) {
			key, err := a.Desk.RecordReading(ctx, caller, in.ID, in.Body)
			return after(ctx, err, key, a.Views.Reading)
		})
	edit(a, route{method: http.MethodPost, path: "/readings/{id}/withdraw", id: "withdraw-reading", summary: "Withdraw your reading, with a reason"}, a.Desk.WithdrawReading, a.Views.Reading)
	editBare(a, route{method: http.MethodPost, path: "/readings/{id}/accept", id: "accept-reading", summary: "Accept a model's reading"}, a.Desk.AcceptReading, a.Views.Reading)
	editWithGrounds(a, route{method: http.MethodPost, path: "/readings/{id}/dismiss", id: "dismiss-reading", summary: "Dismiss a model's reading"}, a.Desk.DismissReading, a.Views.Reading)
}

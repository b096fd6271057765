package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
)

func (a *api) readingRoutes() {
	handle(a, route{method: http.MethodGet, path: "/readings/{id}", id: "get-reading", summary: "Get a reading"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (instances.Reading, error) {
			return a.Instances.Reading(ctx, in.ID)
		})
	handle(a, route{method: http.MethodPost, path: "/instances/{id}/readings", id: "record-reading", summary: "Record or revise your reading of an instance", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *keyed[instances.NewReading]) (instances.Reading, error) {
			key, err := a.Instances.RecordReading(ctx, caller, in.ID, in.Body)
			return after(ctx, err, key, a.Instances.Reading)
		})
	edit(a, route{method: http.MethodPost, path: "/readings/{id}/withdraw", id: "withdraw-reading", summary: "Withdraw your reading, with a reason"}, a.Instances.WithdrawReading, a.Instances.Reading)
	editBare(a, route{method: http.MethodPost, path: "/readings/{id}/accept", id: "accept-reading", summary: "Accept a model's reading"}, a.Instances.AcceptReading, a.Instances.Reading)
	editWithGrounds(a, route{method: http.MethodPost, path: "/readings/{id}/dismiss", id: "dismiss-reading", summary: "Dismiss a model's reading"}, a.Instances.DismissReading, a.Instances.Reading)
}

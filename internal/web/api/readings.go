package api

import (
	"context"
	"net/http"

	"stemma/internal/graph"
	"stemma/internal/readings"
	"stemma/internal/readings/view"
)

func (a *api) readingRoutes() {
	handle(a, route{method: http.MethodGet, path: "/instances/{id}", id: "get-instance", summary: "Get an instance with its readings"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (view.Instance, error) {
			return a.Views.Instance(ctx, in.ID)
		})
	handle(a, route{method: http.MethodGet, path: "/readings/{id}", id: "get-reading", summary: "Get a reading"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (view.Reading, error) {
			return a.Views.Reading(ctx, in.ID)
		})
	handle(a, route{method: http.MethodPost, path: "/instances/{id}/readings", id: "record-reading", summary: "Record or revise your reading of an instance", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *keyed[readings.NewReading]) (view.Reading, error) {
			key, err := a.Desk.RecordReading(ctx, caller, in.ID, in.Body)
			if err != nil {
				return view.Reading{}, err
			}
			return a.Views.Reading(ctx, key)
		})
}

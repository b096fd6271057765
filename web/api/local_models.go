package api

import (
	"context"
	"net/http"

	"stemma/readings"
	"stemma/web/operations"
)

func (a *api) localModelRoutes() {
	handle(a, route{method: http.MethodGet, path: "/models", id: "get-local-models", summary: "See whether the local models are there, or how far their download has come"},
		func(_ context.Context, caller readings.Caller, _ *struct{}) (operations.LocalModels, error) {
			return a.LocalModels(caller), nil
		})
}

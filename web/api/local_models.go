package api

import (
	"context"
	"net/http"
	"time"

	"stemma/graph"
	"stemma/readings"
	"stemma/web/operations"
)

// AwaitedSources names the sources whose work is waited for.
type AwaitedSources struct {
	Sources []string `json:"sources" doc:"Up to 100 ids."`
}

type localWorkInput struct {
	Wait        int  `query:"wait" minimum:"0" maximum:"60" doc:"Seconds to wait for the work to end."`
	VectorsOnly bool `query:"vectors_only" doc:"Leave out all work but the vectors, which are all that search and questions need."`
	Body        AwaitedSources
}

func (a *api) localModelRoutes() {
	handle(a, route{method: http.MethodGet, path: "/models", id: "get-local-models", summary: "See whether the local models are there, or how far their download has come"},
		func(_ context.Context, caller readings.Caller, _ *struct{}) (operations.LocalModels, error) {
			return a.LocalModels(caller), nil
		})
	handle(a, route{method: http.MethodPost, path: "/models/work", id: "await-local-work", summary: "Put the local models' work on some sources first, and wait for it", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *localWorkInput) (operations.LocalWork, error) {
			return a.AwaitLocalWork(ctx, caller, in.Body.Sources, in.VectorsOnly, time.Duration(in.Wait)*time.Second)
		})
}

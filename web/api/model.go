package api

import (
	"context"
	"net/http"
	"time"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/background"
	"stemma/readings/view"
	"stemma/web/operations"
)

type modelInput struct {
	Locate bool `query:"locate" doc:"Also ask the model's server where the model runs."`
}

type modelJobsInput struct {
	Paging
	State graph.SubmissionState `query:"state" default:"pending" doc:"pending, failed or done."`
}

type modelJobInput struct {
	KeyPath
	Wait int `query:"wait" minimum:"0" maximum:"60" doc:"Seconds to wait for a pending job to end."`
}

func (a *api) modelRoutes() {
	handle(a, route{method: http.MethodGet, path: "/model", id: "get-model", summary: "See which model is set, and how much of today's budget it has used", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *modelInput) (operations.ModelStatus, error) {
			if in.Locate {
				return a.LocateModel(ctx, caller)
			}
			return a.ModelStatus(ctx, caller)
		})
	handle(a, route{method: http.MethodPost, path: "/instances/{id}/draft", id: "draft-reading", summary: "Have the model draft a reading, as a suggestion", role: graph.RoleSteward, status: http.StatusAccepted},
		func(ctx context.Context, caller readings.Caller, in *KeyPath) (background.ModelJob, error) {
			key, err := a.AskForDraft(ctx, caller, in.ID)
			return after(ctx, err, key, a.Background.ModelJob)
		})
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/extract", id: "extract-claims", summary: "Have the model read a source for claims", role: graph.RoleSteward, status: http.StatusAccepted},
		func(ctx context.Context, caller readings.Caller, in *SourcePath) (background.ModelJob, error) {
			key, err := a.AskForClaims(ctx, caller, in.ID)
			return after(ctx, err, key, a.Background.ModelJob)
		})
	handle(a, route{method: http.MethodGet, path: "/model/jobs", id: "list-model-jobs", summary: "List the model's jobs in a state", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *modelJobsInput) (view.List[background.ModelJob], error) {
			return a.Background.ModelJobs(ctx, caller, in.State, in.Cursor, in.Limit)
		})
	handle(a, route{method: http.MethodGet, path: "/model/jobs/{id}", id: "get-model-job", summary: "See how far one of the model's jobs has come", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *modelJobInput) (background.ModelJob, error) {
			return a.ModelJob(ctx, caller, in.ID, time.Duration(in.Wait)*time.Second)
		})
	act(a, route{method: http.MethodPost, path: "/model/jobs/retry", id: "retry-model-jobs", summary: "Start again all of the model's jobs that failed", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, _ *struct{}) error {
			return a.RetryModelJobs(ctx, caller)
		})
}

package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/background"
	"stemma/readings/view"
	"stemma/web/operations"
)

type jobsInput struct {
	Paging
	State graph.SubmissionState `query:"state" doc:"pending, failed, cancelled or done. Without it, all."`
}

type retryInput struct {
	Cancelled bool `query:"cancelled" doc:"Take the cancelled ones instead."`
}

type reprocessInput struct {
	SourcePath
	Force bool `query:"force" doc:"Divide also the copies that this segmenter has divided."`
}

func (a *api) jobRoutes() {
	handle(a, route{method: http.MethodGet, path: "/jobs", id: "list-jobs", summary: "List and count submissions by state: the latest first, but pending ones the oldest first", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *jobsInput) (background.Jobs, error) {
			return a.Jobs(ctx, caller, in.State, in.Cursor, in.Limit)
		})
	handle(a, route{method: http.MethodPost, path: "/jobs/{id}/retry", id: "retry-job", summary: "Start again a submission that failed, was cancelled or has warnings", role: graph.RoleSteward, status: http.StatusAccepted},
		func(ctx context.Context, caller readings.Caller, in *KeyPath) (background.Submission, error) {
			return a.RetryJob(ctx, caller, in.ID)
		})
	handle(a, route{method: http.MethodPost, path: "/jobs/{id}/cancel", id: "cancel-job", summary: "Stop a submission that is pending, or would be tried again unasked", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *KeyPath) (background.Submission, error) {
			return a.CancelJob(ctx, caller, in.ID)
		})
	handle(a, route{method: http.MethodPost, path: "/jobs/retry", id: "retry-jobs", summary: "Start every failed submission again", role: graph.RoleSteward, status: http.StatusAccepted},
		func(ctx context.Context, caller readings.Caller, in *retryInput) (operations.JobBatch, error) {
			return a.RetryJobs(ctx, caller, in.Cancelled)
		})
	handle(a, route{method: http.MethodPost, path: "/jobs/cancel", id: "cancel-jobs", summary: "Stop every pending submission", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, _ *struct{}) (operations.JobBatch, error) {
			return a.CancelJobs(ctx, caller)
		})
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/reprocess", id: "reprocess-source", summary: "Divide again the stored copies that an older segmenter divided; gives a submission for each", role: graph.RoleSteward, status: http.StatusAccepted},
		func(ctx context.Context, caller readings.Caller, in *reprocessInput) (view.List[background.Submission], error) {
			return a.Reprocess(ctx, caller, in.ID, in.Force)
		})
}

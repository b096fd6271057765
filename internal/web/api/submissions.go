package api

import (
	"bytes"
	"context"
	"net/http"
	"time"

	"stemma/internal/graph"
	"stemma/internal/ingest"
	"stemma/internal/readings"
	"stemma/internal/readings/view"
	"stemma/internal/segment"
)

// NewSubmission asks for a work.
type NewSubmission struct {
	Ref string `json:"ref" doc:"An arXiv id or link." example:"2407.04622"`
}

type fileInput struct {
	Name    string `query:"name" default:"upload" maxLength:"500" doc:"What to call the file in messages."`
	RawBody []byte `contentType:"application/octet-stream"`
}

type waitInput struct {
	KeyPath
	Wait int `query:"wait" minimum:"0" maximum:"60" doc:"Seconds to wait for a pending submission to end."`
}

func (a *api) submissionRoutes() {
	handle(a, route{method: http.MethodPost, path: "/submissions", id: "add-ref", summary: "Ask for a work by its id or address", role: graph.RoleSteward, status: http.StatusAccepted},
		func(ctx context.Context, caller readings.Caller, in *sent[NewSubmission]) (view.Submission, error) {
			return a.AddRef(ctx, caller, in.Body.Ref)
		})
	handle(a, route{method: http.MethodGet, path: "/submissions", id: "list-submissions", summary: "List what was added, the latest first", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *Paging) (view.List[view.Submission], error) {
			return a.Views.Submissions(ctx, caller, in.Cursor, in.Limit)
		})
	handle(a, route{method: http.MethodGet, path: "/submissions/{id}", id: "get-submission", summary: "See how far a submission has come; once it is done, its source can be searched", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *waitInput) (view.Submission, error) {
			return a.Submission(ctx, caller, in.ID, time.Duration(in.Wait)*time.Second)
		})

	addFile := route{method: http.MethodPost, path: "/submissions/files", id: "add-file", summary: "Upload a file", role: graph.RoleSteward, status: http.StatusAccepted}
	operation := addFile.operation()
	// huma refuses a body that reaches its limit, so a file of exactly ours needs one byte more.
	operation.MaxBodyBytes, operation.BodyReadTimeout = segment.MaxBytes+1, 10*time.Minute
	register(a, addFile, operation, func(ctx context.Context, caller readings.Caller, in *fileInput) (*reply[view.Submission], error) {
		// huma uses the body's buffer again once the handler returns.
		submission, err := a.AddFile(ctx, caller, ingest.Upload{Name: in.Name, Data: bytes.Clone(in.RawBody)})
		return &reply[view.Submission]{submission}, err
	})
}

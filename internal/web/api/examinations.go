package api

import (
	"context"
	"net/http"

	"stemma/internal/graph"
	"stemma/internal/readings"
	"stemma/internal/readings/view"
)

// Grounds says why a step in a review is taken.
type Grounds struct {
	Reason string `json:"reason,omitempty"`
}

// Conclusion ends an examination.
type Conclusion struct {
	Summary string `json:"summary" doc:"Markdown."`
}

func (a *api) examinationRoutes() {
	a.reviewRequestRoutes()
	a.findingRoutes()
	handle(a, route{method: http.MethodGet, path: "/claims/{id}/examinations", id: "list-claim-examinations", summary: "List the examinations commissioned for a claim"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (view.List[view.Examination], error) {
			examinations, err := a.Views.ClaimExaminations(ctx, in.ID)
			return view.List[view.Examination]{Items: examinations}, err
		})
	handle(a, route{method: http.MethodPost, path: "/claims/{id}/examinations", id: "commission-examination", summary: "Commission an examination for a claim of yours", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *keyed[readings.Commission]) (view.Examination, error) {
			key, err := a.Desk.CommissionExamination(ctx, caller, in.ID, in.Body)
			return readBack(ctx, err, a.Views.Examination, key)
		})
	handle(a, route{method: http.MethodGet, path: "/examinations/{id}", id: "get-examination", summary: "Get an examination with its coverage and findings"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (view.Examination, error) {
			return a.Views.Examination(ctx, in.ID)
		})
	handle(a, route{method: http.MethodGet, path: "/examinations/{id}/history", id: "list-examination-history", summary: "List what happened to an examination, the latest first"},
		func(ctx context.Context, _ readings.Caller, in *pagedKey) (view.List[view.Event], error) {
			return a.Views.ExaminationHistory(ctx, in.ID, in.Cursor, in.Limit)
		})
	handle(a, route{method: http.MethodPut, path: "/examinations/{id}/coverage", id: "record-coverage", summary: "Say which sections you have examined, and for what", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *keyed[readings.NewCoverage]) (view.Examination, error) {
			return readBack(ctx, a.Desk.RecordCoverage(ctx, caller, in.ID, in.Body), a.Views.Examination, in.ID)
		})
	handle(a, route{method: http.MethodPost, path: "/examinations/{id}/close", id: "close-examination", summary: "Close an examination with a summary", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *keyed[Conclusion]) (view.Examination, error) {
			return readBack(ctx, a.Desk.CloseExamination(ctx, caller, in.ID, in.Body.Summary), a.Views.Examination, in.ID)
		})
	handle(a, route{method: http.MethodPost, path: "/examinations/{id}/reopen", id: "reopen-examination", summary: "Reopen an examination", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *keyed[Grounds]) (view.Examination, error) {
			return readBack(ctx, a.Desk.ReopenExamination(ctx, caller, in.ID, in.Body.Reason), a.Views.Examination, in.ID)
		})
}

func (a *api) findingRoutes() {
	handle(a, route{method: http.MethodPost, path: "/examinations/{id}/findings", id: "record-finding", summary: "Record a finding at a place in the text", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *keyed[readings.NewFinding]) (view.Finding, error) {
			key, err := a.Desk.RecordFinding(ctx, caller, in.ID, in.Body)
			return readBack(ctx, err, a.Views.Finding, key)
		})
	handle(a, route{method: http.MethodGet, path: "/findings/{id}", id: "get-finding", summary: "Get a finding with the readings that cite it"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (view.Finding, error) {
			return a.Views.Finding(ctx, in.ID)
		})
	handle(a, route{method: http.MethodPost, path: "/findings/{id}/withdraw", id: "withdraw-finding", summary: "Withdraw a finding, with a reason", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *keyed[Grounds]) (view.Finding, error) {
			return readBack(ctx, a.Desk.WithdrawFinding(ctx, caller, in.ID, in.Body.Reason), a.Views.Finding, in.ID)
		})
}

// readBack shows a record after a write, unless the write failed.
func readBack[T any](ctx context.Context, failure error, read func(context.Context, graph.Key) (T, error), key graph.Key) (shown T, err error) {
	if failure != nil {
		return shown, failure
	}
	return read(ctx, key)
}

package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/examinations"
	"stemma/readings/history"
	"stemma/readings/view"
)

// Conclusion ends an examination.
type Conclusion struct {
	Summary string `json:"summary" doc:"Markdown."`
}

func (a *api) examinationRoutes() {
	a.reviewRequestRoutes()
	a.findingRoutes()
	handle(a, route{method: http.MethodGet, path: "/claims/{id}/examinations", id: "list-claim-examinations", summary: "List the examinations commissioned for a claim"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (view.List[examinations.Examination], error) {
			listed, err := a.Examinations.ClaimExaminations(ctx, in.ID)
			return view.List[examinations.Examination]{Items: listed}, err
		})
	handle(a, route{method: http.MethodPost, path: "/claims/{id}/examinations", id: "commission-examination", summary: "Commission an examination for a claim of yours", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *keyed[examinations.Commission]) (examinations.Examination, error) {
			key, err := a.Examinations.CommissionExamination(ctx, caller, in.ID, in.Body)
			return after(ctx, err, key, a.Examinations.Examination)
		})
	handle(a, route{method: http.MethodGet, path: "/examinations/{id}", id: "get-examination", summary: "Get an examination with its coverage and findings"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (examinations.Examination, error) {
			return a.Examinations.Examination(ctx, in.ID)
		})
	handle(a, route{method: http.MethodGet, path: "/examinations/{id}/history", id: "list-examination-history", summary: "List what happened to an examination, the latest first"},
		func(ctx context.Context, _ readings.Caller, in *pagedKey) (view.List[history.Event], error) {
			return a.History.ExaminationHistory(ctx, in.ID, in.Cursor, in.Limit)
		})
	edit(a, route{method: http.MethodPut, path: "/examinations/{id}/coverage", id: "record-coverage", summary: "Say which sections you have examined, and for what"},
		a.Examinations.RecordCoverage, a.Examinations.Examination)
	handle(a, route{method: http.MethodPost, path: "/examinations/{id}/close", id: "close-examination", summary: "Close an examination with a summary", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *keyed[Conclusion]) (examinations.Examination, error) {
			return after(ctx, a.Examinations.CloseExamination(ctx, caller, in.ID, in.Body.Summary), in.ID, a.Examinations.Examination)
		})
	editWithGrounds(a, route{method: http.MethodPost, path: "/examinations/{id}/reopen", id: "reopen-examination", summary: "Reopen an examination"},
		a.Examinations.ReopenExamination, a.Examinations.Examination)
}

func (a *api) findingRoutes() {
	handle(a, route{method: http.MethodPost, path: "/examinations/{id}/findings", id: "record-finding", summary: "Record a finding at a place in the text", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *keyed[examinations.NewFinding]) (examinations.Finding, error) {
			key, err := a.Examinations.RecordFinding(ctx, caller, in.ID, in.Body)
			return after(ctx, err, key, a.Examinations.Finding)
		})
	handle(a, route{method: http.MethodGet, path: "/findings/{id}", id: "get-finding", summary: "Get a finding with the readings that cite it"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (examinations.Finding, error) {
			return a.Examinations.Finding(ctx, in.ID)
		})
	editWithGrounds(a, route{method: http.MethodPost, path: "/findings/{id}/withdraw", id: "withdraw-finding", summary: "Withdraw a finding, with a reason"},
		a.Examinations.WithdrawFinding, a.Examinations.Finding)
}

package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/examinations"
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
			return listOf(a.Examinations.ClaimExaminations(ctx, in.ID))
		})
	create(a, route{path: "/claims/{id}/examinations", id: "commission-examination", summary: "Commission an examination for a claim of yours"},
		a.Examinations.CommissionExamination, a.Examinations.Examination)
	get(a, route{path: "/examinations/{id}", id: "get-examination", summary: "Get an examination with its coverage and findings"}, a.Examinations.Examination)
	getHistory(a, route{path: "/examinations/{id}/history", id: "list-examination-history", summary: "List what happened to an examination, the latest first"}, a.History.ExaminationHistory)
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
	create(a, route{path: "/examinations/{id}/findings", id: "record-finding", summary: "Record a finding at a place in the text"},
		a.Examinations.RecordFinding, a.Examinations.Finding)
	get(a, route{path: "/findings/{id}", id: "get-finding", summary: "Get a finding with the readings that cite it"}, a.Examinations.Finding)
	editWithGrounds(a, route{method: http.MethodPost, path: "/findings/{id}/withdraw", id: "withdraw-finding", summary: "Withdraw a finding, with a reason"},
		a.Examinations.WithdrawFinding, a.Examinations.Finding)
}

package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/disputes"
	"stemma/readings/view"
)

type disputesInput struct {
	State graph.DisputeState `query:"state" doc:"Only those that are open, settled, lapsed or withdrawn."`
	Paging
}

func (a *api) disputeRoutes() {
	handle(a, route{method: http.MethodGet, path: "/disputes", id: "list-disputes", summary: "List disputes, the latest first"},
		func(ctx context.Context, _ readings.Caller, in *disputesInput) (view.List[disputes.DisputeSummary], error) {
			return a.Disputes.Disputes(ctx, in.State, in.Cursor, in.Limit)
		})
	handle(a, route{method: http.MethodPost, path: "/disputes", id: "open-dispute", summary: "Dispute a reading, an assessment or a link's fidelity", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *sent[disputes.NewDispute]) (disputes.Dispute, error) {
			key, err := a.OpenDispute(ctx, caller, in.Body)
			return after(ctx, err, key, a.Disputes.Dispute)
		})
	get(a, route{path: "/disputes/{id}", id: "get-dispute", summary: "Get a dispute, with as much of its argument as you may see, and its ruling"}, a.Disputes.Dispute)
	edit(a, route{method: http.MethodPost, path: "/disputes/{id}/moves", id: "make-move", summary: "Make one of the moves that a dispute offers you"},
		a.Move, a.Disputes.Dispute)
	editBare(a, route{method: http.MethodPost, path: "/disputes/{id}/model", id: "ask-for-move", summary: "Have the model make your move, labelled as its own", status: http.StatusAccepted},
		a.AskForMove, a.Disputes.Dispute)
	editBare(a, route{method: http.MethodPost, path: "/disputes/{id}/acknowledge", id: "acknowledge-dispute", summary: "Take an ended dispute out of your queue"},
		a.Disputes.NoteDisputeEnd, a.Disputes.Dispute)
}

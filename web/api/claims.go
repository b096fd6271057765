package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
)

type pagedKey struct {
	KeyPath
	Paging
}

type similarInput struct {
	Wording string `query:"wording" required:"true"`
	Limit   int    `query:"limit" default:"5" minimum:"1" maximum:"50"`
}

func (a *api) claimRoutes() {
	a.claimListRoute()
	get(a, route{path: "/claims/{id}", id: "get-claim", summary: "Get a claim with its assessments, instances and relations; a merged one gives the claim that stands for it"}, a.Claims.Claim)
	getHistory(a, route{path: "/claims/{id}/history", id: "list-claim-history", summary: "List what happened to a claim, the latest first"}, a.History.ClaimHistory)
	handle(a, route{method: http.MethodGet, path: "/similar-claims", id: "list-similar-claims", summary: "List existing claims that resemble a wording"},
		func(ctx context.Context, _ readings.Caller, in *similarInput) (view.List[view.ClaimSummary], error) {
			return listOf(a.SimilarClaims(ctx, in.Wording, in.Limit))
		})

	edit(a, route{method: http.MethodPut, path: "/claims/{id}/wording", id: "reword-claim", summary: "Reword a claim"}, a.Claims.Reword, a.Claims.Claim)
	edit(a, route{method: http.MethodPut, path: "/claims/{id}/steward", id: "set-steward", summary: "Take a claim, hand it over or give it up"}, a.Claims.SetSteward, a.Claims.Claim)
	edit(a, route{method: http.MethodPost, path: "/claims/{id}/assessments", id: "assess-claim", summary: "Assess a claim of your own", status: http.StatusCreated}, a.Claims.Assess, a.Claims.Claim)
	edit(a, route{method: http.MethodPost, path: "/claims/{id}/merge", id: "merge-claim", summary: "Merge a duplicate into another claim"}, a.Claims.Merge, a.Claims.Claim)
	editWithGrounds(a, route{method: http.MethodPost, path: "/claims/{id}/unmerge", id: "unmerge-claim", summary: "Undo a duplicate's merge"}, a.Claims.Unmerge, a.Claims.Claim)
	edit(a, route{method: http.MethodPost, path: "/claims/{id}/relations", id: "relate-claims", summary: "Relate a claim to another", status: http.StatusCreated}, a.Claims.Relate, a.Claims.Claim)
	editWithGrounds(a, route{method: http.MethodPost, path: "/matches/{id}/accept", id: "accept-match", summary: "Merge the two claims of a suggested match"}, a.Claims.AcceptMatch, a.Claims.Match)
	editWithGrounds(a, route{method: http.MethodPost, path: "/matches/{id}/reject", id: "reject-match", summary: "Say that the two claims of a match are not one, for good"}, a.Claims.RejectMatch, a.Claims.Match)
	remove(a, route{path: "/relations/{id}", id: "remove-relation", summary: "Remove a relation", role: graph.RoleSteward}, a.Claims.Unrelate)
}

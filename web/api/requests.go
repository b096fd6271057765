package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/examinations"
)

// Uptake is what a steward sends to take a request up.
type Uptake struct {
	Facets []graph.Facet `json:"facets,omitempty" doc:"Without any, those that were asked for, or else all."`
}

func (a *api) reviewRequestRoutes() {
	getOfSource(a, route{path: "/sources/{id}/reviews", id: "get-reviews", summary: "Get a source's requests, examinations and findings"}, a.Examinations.SourceReviews)
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/requests", id: "request-review", summary: "Request a review of a source", role: graph.RoleReader, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *sourced[examinations.NewRequest]) (examinations.Request, error) {
			key, err := a.Examinations.RequestReview(ctx, caller, in.ID, in.Body)
			return after(ctx, err, key, a.Examinations.Request)
		})
	get(a, route{path: "/requests/{id}", id: "get-request", summary: "Get a request for a review"}, a.Examinations.Request)
	handle(a, route{method: http.MethodPost, path: "/requests/{id}/take-up", id: "take-up-request", summary: "Take a request up, which opens an examination", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *keyed[Uptake]) (examinations.Examination, error) {
			key, err := a.Examinations.TakeUpRequest(ctx, caller, in.ID, in.Body.Facets)
			return after(ctx, err, key, a.Examinations.Examination)
		})
	edit(a, route{method: http.MethodPost, path: "/requests/{id}/meet", id: "meet-request", summary: "Meet a request with a summary, or with a closed examination"},
		a.Examinations.MeetRequest, a.Examinations.Request)
	editWithGrounds(a, route{method: http.MethodPost, path: "/requests/{id}/decline", id: "decline-request", summary: "Decline a request, with a reason"},
		a.Examinations.DeclineRequest, a.Examinations.Request)
	editWithGrounds(a, route{method: http.MethodPost, path: "/requests/{id}/give-back", id: "give-back-request", summary: "Give back a request that you took up"},
		a.Examinations.GiveBackRequest, a.Examinations.Request)
}

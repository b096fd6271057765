package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
	"stemma/segment"
	"stemma/segment/anchor"
)

type locateInput struct {
	SourcePath
	Exact  string `query:"exact" required:"true"`
	Prefix string `query:"prefix"`
	Suffix string `query:"suffix"`
}

type snapInput struct {
	SourcePath
	view.Selection
}

type instanceInput struct {
	SourcePath
	Body readings.NewInstance
}

func (a *api) instanceRoutes() {
	handle(a, route{method: http.MethodGet, path: "/instances/{id}", id: "get-instance", summary: "Get an instance with its readings"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (view.Instance, error) {
			return a.Views.Instance(ctx, in.ID)
		})
	handle(a, route{method: http.MethodGet, path: "/instances/{id}/evidence", id: "find-evidence", summary: "Suggest the passages, tables and figures of its source that bear on an instance"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (view.Evidence, error) {
			return a.Views.Evidence(ctx, in.ID)
		})
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/locate", id: "locate-quote", summary: "Check whether a source holds a quote"},
		func(ctx context.Context, _ readings.Caller, in *locateInput) (view.Located, error) {
			return a.Views.Locate(ctx, in.ID, anchor.Quote{Exact: in.Exact, Prefix: in.Prefix, Suffix: in.Suffix})
		})
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/snap", id: "snap-selection", summary: "Widen a selection to the whole words that marking it would quote"},
		func(ctx context.Context, _ readings.Caller, in *snapInput) (segment.Anchor, error) {
			return a.Views.Snap(ctx, in.ID, in.Selection)
		})
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/instances", id: "add-instance", summary: "Mark a place as an instance of a new or an existing claim", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *instanceInput) (view.Instance, error) {
			key, err := a.Desk.AddInstance(ctx, caller, in.ID, in.Body)
			return after(ctx, err, key, a.Views.Instance)
		})
	edit(a, route{method: http.MethodPatch, path: "/instances/{id}", id: "edit-instance", summary: "Change an instance's stance, conditions, voice or claim, or place a lost quote"}, a.Desk.EditInstance, a.Views.Instance)
	editWithGrounds(a, route{method: http.MethodPost, path: "/instances/{id}/accept", id: "accept-instance", summary: "Accept a suggested instance, or restore a dismissed one"}, a.Desk.AcceptInstance, a.Views.Instance)
	editWithGrounds(a, route{method: http.MethodPost, path: "/instances/{id}/dismiss", id: "dismiss-instance", summary: "Dismiss an instance"}, a.Desk.DismissInstance, a.Views.Instance)
}

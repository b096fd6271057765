package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
	"stemma/readings/texts"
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
	texts.Selection
}

func (a *api) instanceRoutes() {
	get(a, route{path: "/instances/{id}", id: "get-instance", summary: "Get an instance with its readings"}, a.Instances.Instance)
	get(a, route{path: "/instances/{id}/evidence", id: "find-evidence", summary: "Suggest the passages, tables and figures of its source that bear on an instance"}, a.Texts.Evidence)
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/locate", id: "locate-quote", summary: "Check whether a source holds a quote"},
		func(ctx context.Context, _ readings.Caller, in *locateInput) (texts.Located, error) {
			return a.Texts.Locate(ctx, in.ID, anchor.Quote{Exact: in.Exact, Prefix: in.Prefix, Suffix: in.Suffix})
		})
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/snap", id: "snap-selection", summary: "Widen a selection to the whole words that marking it would quote"},
		func(ctx context.Context, _ readings.Caller, in *snapInput) (segment.Anchor, error) {
			return a.Texts.Snap(ctx, in.ID, in.Selection)
		})
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/instances", id: "add-instance", summary: "Mark a place as an instance of a new or an existing claim", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *sourced[instances.NewInstance]) (instances.Instance, error) {
			key, err := a.Instances.AddInstance(ctx, caller, in.ID, in.Body)
			return after(ctx, err, key, a.Instances.Instance)
		})
	edit(a, route{method: http.MethodPatch, path: "/instances/{id}", id: "edit-instance", summary: "Change an instance's stance, conditions, voice or claim, or place a lost quote"}, a.Instances.EditInstance, a.Instances.Instance)
	editWithGrounds(a, route{method: http.MethodPost, path: "/instances/{id}/accept", id: "accept-instance", summary: "Accept a suggested instance, or restore a dismissed one"}, a.Instances.AcceptInstance, a.Instances.Instance)
	editWithGrounds(a, route{method: http.MethodPost, path: "/instances/{id}/dismiss", id: "dismiss-instance", summary: "Dismiss an instance"}, a.Instances.DismissInstance, a.Instances.Instance)
}

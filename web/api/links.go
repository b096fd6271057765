package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/links"
	"stemma/readings/view"
)

type linksInput struct {
	SourcePath
	Paging
	Direction graph.Direction `query:"direction" enum:"out,in" default:"out" doc:"out for what the source draws on, in for what draws on it."`
}

type attributionsInput struct {
	SourcePath
	Paging
	Direction graph.Direction `query:"direction" enum:"in,out" default:"in" doc:"in for what others say of the source, out for what it says of others."`
}

func (a *api) linkRoutes() {
	get(a, route{path: "/links/{id}", id: "get-link", summary: "Get a lineage link"}, a.Links.Link)
	getHistory(a, route{path: "/links/{id}/history", id: "list-link-history", summary: "List the decisions on a link, the latest first"}, a.History.LinkHistory)
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/links", id: "list-links", summary: "List a source's lineage links, the latest first"},
		func(ctx context.Context, _ readings.Caller, in *linksInput) (view.List[links.Link], error) {
			return a.Links.SourceLinks(ctx, in.ID, in.Direction, in.Cursor, in.Limit)
		})
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/links", id: "record-link", summary: "Record that a sentence or an instance draws on another source", role: graph.RoleSteward, status: http.StatusCreated},
		func(ctx context.Context, caller readings.Caller, in *sourced[links.NewLink]) (links.Link, error) {
			key, err := a.Links.RecordLink(ctx, caller, in.ID, in.Body)
			return after(ctx, err, key, a.Links.Link)
		})
	edit(a, route{method: http.MethodPatch, path: "/links/{id}", id: "edit-link", summary: "Change a link's relation, fidelity, reason or finding, and so accept it"}, a.Links.EditLink, a.Links.Link)
	editWithGrounds(a, route{method: http.MethodPost, path: "/links/{id}/accept", id: "accept-link", summary: "Accept a suggested link, or restore a dismissed one"}, a.Links.AcceptLink, a.Links.Link)
	editWithGrounds(a, route{method: http.MethodPost, path: "/links/{id}/dismiss", id: "dismiss-link", summary: "Reject a suggested link, or take back an accepted one"}, a.Links.DismissLink, a.Links.Link)
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/attributions", id: "list-attributions", summary: "List the findings attributed to a source, beside what it says, the flagged ones first"},
		func(ctx context.Context, _ readings.Caller, in *attributionsInput) (links.Attributions, error) {
			return a.Links.Attributions(ctx, in.ID, in.Direction, in.Cursor, in.Limit)
		})
}

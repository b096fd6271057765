package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/lineage"
	"stemma/readings/view"
)

type mapInput struct {
	KeyPath
	Limit int `query:"limit" default:"200" minimum:"1" maximum:"2000" doc:"The most sources to list."`
}

// RouteInput says which ties a walk follows.
type RouteInput struct {
	By        string `query:"by" enum:"links,citations" default:"links"`
	Suggested bool   `query:"suggested" doc:"Follow suggested links as well as accepted ones."`
}

func (in RouteInput) route() lineage.Route {
	return lineage.Route{Citations: in.By == "citations", Suggested: in.Suggested}
}

type walkInput struct {
	SourcePath
	RouteInput
	Direction string `query:"direction" enum:"upstream,downstream" default:"downstream" doc:"upstream to what it draws on or cites, downstream to what draws on it or cites it."`
	Depth     int    `query:"depth" default:"50" minimum:"1" maximum:"50"`
	Limit     int    `query:"limit" default:"500" minimum:"1" maximum:"10000" doc:"The most sources to reach."`
}

type pathInput struct {
	SourcePath
	RouteInput
	To string `query:"to" required:"true" doc:"Any id of the other source."`
}

func (a *api) lineageRoutes() {
	handle(a, route{method: http.MethodGet, path: "/claims/{id}/map", id: "get-claim-map", summary: "Get a claim's map: its sources and links, origins and circles"},
		func(ctx context.Context, _ readings.Caller, in *mapInput) (lineage.ClaimMap, error) {
			return a.Lineage.ClaimMap(ctx, in.ID, in.Limit)
		})
	handle(a, route{method: http.MethodGet, path: "/claims/{id}/overstated-by", id: "list-overstatements", summary: "List the sources that overstate their own evidence for a claim, or strengthen another's"},
		func(ctx context.Context, _ readings.Caller, in *KeyPath) (view.List[lineage.Overstatement], error) {
			return listOf(a.Lineage.OverstatedBy(ctx, in.ID))
		})
	getOfSource(a, route{path: "/sources/{id}/lineage", id: "get-source-lineage", summary: "Get what a source draws on, what draws on it, its structure and its reach"}, a.Sources.SourceLineage)
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/walk", id: "walk", summary: "Walk upstream or downstream from a source, by links or by citations"},
		func(ctx context.Context, _ readings.Caller, in *walkInput) (lineage.Walk, error) {
			direction := graph.In
			if in.Direction == "upstream" {
				direction = graph.Out
			}
			return a.Lineage.Walk(ctx, in.ID, direction, in.route(), in.Depth, in.Limit)
		})
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/path", id: "find-path", summary: "Find a shortest path between two sources, by links or by citations"},
		func(ctx context.Context, _ readings.Caller, in *pathInput) (lineage.Path, error) {
			return a.Lineage.Path(ctx, in.ID, in.To, in.route())
		})
}

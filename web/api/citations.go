package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/background"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/web/operations"
)

type citationsInput struct {
	SourcePath
	Direction graph.Direction `query:"direction" enum:"out,in" default:"out" doc:"out: the works that it cites. in: the sources that cite it."`
	Cursor    string          `query:"cursor" doc:"The next of the page before."`
	Limit     int             `query:"limit" default:"500" minimum:"1" maximum:"500"`
}

// ReferencesWanted asks for the works that a source cites.
type ReferencesWanted struct {
	Limit int `json:"limit" minimum:"1" maximum:"500" doc:"The most works to fetch." example:"10"`
}

func (a *api) citationRoutes() {
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/citations", id: "list-citations", summary: "List the works that a source cites, or the sources that cite a work"},
		func(ctx context.Context, _ readings.Caller, in *citationsInput) (view.List[sources.Citation], error) {
			citations, err := a.Sources.Citations(ctx, in.ID, in.Direction, in.Cursor, in.Limit)
			return citations.List, err
		})
	handle(a, route{method: http.MethodGet, path: "/cited-works", id: "list-cited-works", summary: "List the works that are cited and not stored, the most cited first"},
		func(ctx context.Context, _ readings.Caller, in *Paging) (view.List[sources.Work], error) {
			return a.Sources.CitedWorks(ctx, in.Cursor, in.Limit)
		})
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/fetch", id: "fetch-work", summary: "Fetch a cited work", role: graph.RoleSteward, status: http.StatusAccepted},
		func(ctx context.Context, caller readings.Caller, in *SourcePath) (background.Submission, error) {
			return a.FetchWork(ctx, caller, in.ID)
		})
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/references/fetch", id: "fetch-references", summary: "Fetch the missing works that a source cites, the most cited first", role: graph.RoleSteward, status: http.StatusAccepted},
		func(ctx context.Context, caller readings.Caller, in *sourced[ReferencesWanted]) (operations.FetchedReferences, error) {
			return a.FetchReferences(ctx, caller, in.ID, in.Body.Limit)
		})
}

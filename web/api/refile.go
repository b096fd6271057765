package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/ingest/refile"
	"stemma/readings"
	"stemma/readings/sources"
	"stemma/web/operations"
)

type unmergeInput struct {
	SourcePath
	Reason string `query:"reason"`
}

type twinInput struct {
	SourcePath
	Twin string `path:"twin" doc:"The twin's key."`
}

type textInput struct {
	SourcePath
	Hash string `path:"hash" doc:"The text's hash, from the source's texts."`
	Body *readings.Grounds
}

func (in *textInput) grounds() readings.Grounds {
	if in.Body == nil {
		return readings.Grounds{}
	}
	return *in.Body
}

func (a *api) refileRoutes() {
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/twins", id: "list-twins", summary: "List the sources that may be the same work, and those that were merged into it"},
		func(ctx context.Context, _ readings.Caller, in *SourcePath) (sources.Twins, error) {
			return a.Refiling().Twins(ctx, in.ID)
		})
	act(a, route{method: http.MethodDelete, path: "/sources/{id}/twins/{twin}", id: "reject-twin", summary: "Say that a suggested twin is another work", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *twinInput) error {
			return a.Refiling().KeepApart(ctx, caller, in.ID, in.Twin)
		})
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/merge", id: "merge-source", summary: "Merge a duplicate into another source", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *sourced[refile.SourceMerger]) (sources.Source, error) {
			return a.Refiling().Merge(ctx, caller, in.ID, in.Body)
		})
	handle(a, route{method: http.MethodDelete, path: "/sources/{id}/merge", id: "unmerge-source", summary: "Undo a duplicate's merge", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *unmergeInput) (sources.Source, error) {
			return a.Refiling().Unmerge(ctx, caller, in.ID, readings.Grounds{Reason: in.Reason})
		})
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/texts/{hash}/choose", id: "choose-text", summary: "Make a text the current one", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *textInput) (sources.Source, error) {
			return a.Refiling().Choose(ctx, caller, in.ID, in.Hash, in.grounds())
		})
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/texts/{hash}/detach", id: "detach-text", summary: "Make a text a source of its own", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *textInput) (operations.Detached, error) {
			return a.Refiling().Detach(ctx, caller, in.ID, in.Hash, in.grounds())
		})
}

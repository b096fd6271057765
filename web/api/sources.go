package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/ingest/removal"

	"github.com/danielgtaylor/huma/v2"

	"stemma/readings"
	"stemma/readings/history"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/texts"
	"stemma/readings/view"
	"stemma/web/operations"
)

type pagedSource struct {
	SourcePath
	Paging
}

type sourcesInput struct {
	InCollection
	Paging
}

type download struct {
	Type        string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

// Removal is what goes with a source.
type Removal struct{ removal.Summary }

func (a *api) sourceRoutes() {
	handle(a, route{method: http.MethodGet, path: "/sources", id: "list-sources", summary: "List the sources, the latest first"},
		func(ctx context.Context, _ readings.Caller, in *sourcesInput) (view.List[sources.SourceSummary], error) {
			return a.ListSources(ctx, in.Collection, in.Cursor, in.Limit)
		})
	getOfSource(a, route{path: "/sources/{id}", id: "get-source", summary: "Get a source's facts and totals"}, a.Sources.Source)
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/text", id: "get-text", summary: "Get a source's current text, or another of its texts"},
		func(ctx context.Context, _ readings.Caller, in *TextPath) (*texts.Text, error) {
			return a.Texts.NamedText(ctx, in.ID, in.Text)
		})
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/instances", id: "list-instances", summary: "List a source's instances, with their claims and readings"},
		func(ctx context.Context, _ readings.Caller, in *TextPath) (view.List[instances.Instance], error) {
			return listOf(a.Sources.InstancesIn(ctx, in.ID, in.Text))
		})
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/history", id: "list-source-history", summary: "List what happened to a source, the latest first"},
		func(ctx context.Context, _ readings.Caller, in *pagedSource) (view.List[history.Event], error) {
			return a.History.SourceHistory(ctx, in.ID, in.Cursor, in.Limit)
		})

	getCopy := route{method: http.MethodGet, path: "/sources/{id}/copy", id: "get-copy", summary: "Download the stored copy of a source"}
	operation := getCopy.operation()
	operation.Responses = map[string]*huma.Response{"200": {Description: "The file as it arrived", Content: map[string]*huma.MediaType{operations.CopyType: {}}}}
	register(a, getCopy, operation, func(ctx context.Context, _ readings.Caller, in *TextPath) (*download, error) {
		stored, err := a.Texts.Copy(ctx, in.ID, in.Text)
		return &download{Type: operations.CopyType, Disposition: operations.CopyDisposition(stored), Body: stored.Data}, err
	})
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/removal", id: "preview-removal", summary: "See what would go with a source, and whether you may remove it", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *SourcePath) (Removal, error) {
			summary, err := a.Followers.Remover.Preview(ctx, caller, in.ID)
			return Removal{summary}, err
		})
	handle(a, route{method: http.MethodDelete, path: "/sources/{id}", id: "remove-source", summary: "Remove a source for good: as an admin, or as its adder while nobody else has worked on it", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *SourcePath) (Removal, error) {
			summary, err := a.RemoveSource(ctx, caller, in.ID)
			return Removal{summary}, err
		})
}

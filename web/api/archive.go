package api

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"stemma/graph"
	"stemma/graph/archive"
	"stemma/readings"
)

// ArchivePath is the route that streams an archive.
const ArchivePath = "/archive"

func (a *api) archiveRoutes() {
	getArchive := route{method: http.MethodGet, path: ArchivePath, id: "get-archive", role: graph.RoleAdmin, summary: "Download the whole graph, with its history, accounts and stored copies"}
	operation := getArchive.operation()
	operation.Responses = map[string]*huma.Response{"200": {Description: "What `stemma import` loads", Content: map[string]*huma.MediaType{archive.MediaType: {}}}}
	register(a, getArchive, operation, func(ctx context.Context, caller readings.Caller, _ *struct{}) (*huma.StreamResponse, error) {
		name := "stemma-" + a.Graph.Now().UTC().Format(time.DateOnly) + ".zip"
		return a.stream(ctx, archive.MediaType, name, func(to io.Writer) error { return a.Archive(ctx, caller, to) }), a.MayArchive(ctx, caller)
	})
}

package api

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"stemma/internal/graph"
	"stemma/internal/graph/archive"
	"stemma/internal/readings"
)

// ArchivePath is the route that streams an archive.
const ArchivePath = "/archive"

func (a *api) archiveRoutes() {
	get := route{method: http.MethodGet, path: ArchivePath, id: "get-archive", role: graph.RoleAdmin, summary: "Download the whole graph, with its history, accounts and stored copies"}
	operation := get.operation()
	operation.Responses = map[string]*huma.Response{"200": {Description: "What `stemma import` loads", Content: map[string]*huma.MediaType{archive.MediaType: {}}}}
	register(a, get, operation, func(ctx context.Context, caller readings.Caller, _ *struct{}) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(reply huma.Context) {
			reply.SetHeader("Content-Type", archive.MediaType)
			reply.SetHeader("Content-Disposition", fmt.Sprintf(`attachment; filename="stemma-%s.zip"`, a.Graph.Now().UTC().Format(time.DateOnly)))
			if err := a.Archive(ctx, caller, reply.BodyWriter()); err != nil {
				_ = a.Explain(ctx, err) // Logs the cause.
				// The status may have gone out, so only a broken connection can say that the file is not whole.
				panic(http.ErrAbortHandler)
			}
		}}, nil
	})
}

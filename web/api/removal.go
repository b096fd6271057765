package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/ingest/removal"
	"stemma/readings"
)

// Removal is what goes with a source.
type Removal struct{ removal.Summary }

func (a *api) removalRoutes() {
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

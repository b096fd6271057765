package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/links"
)

type attributionsInput struct {
	SourcePath
	Paging
	Direction graph.Direction `query:"direction" enum:"in,out" default:"in" doc:"in for what others say of the source, out for what it says of others."`
}

func (a *api) attributionRoutes() {
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/attributions", id: "list-attributions", summary: "List the findings attributed to a source, beside what it says, the flagged ones first"},
		func(ctx context.Context, _ readings.Caller, in *attributionsInput) (links.Attributions, error) {
			return a.Links.Attributions(ctx, in.ID, in.Direction, in.Cursor, in.Limit)
		})
}

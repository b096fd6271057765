package ui

import (
	"context"

	"stemma/internal/graph"
	"stemma/internal/readings"
)

func (p pages) readingRoutes(r routes) {
	r.form("/instances/:id/readings", p.recordReading)
}

func (p pages) recordReading(ctx context.Context, r request) (string, error) {
	_, err := p.Desk.RecordReading(ctx, r.caller, r.key(), readings.NewReading{
		Verdict: graph.Verdict(r.FormValue("verdict")),
		Note:    r.FormValue("note"),
		Extent:  graph.Extent(r.FormValue("extent")),
		Weighed: r.Request().PostForm["weighed"],
	})
	return "", err
}

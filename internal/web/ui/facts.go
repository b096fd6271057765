package ui

import (
	"context"

	"stemma/internal/graph"
	"stemma/internal/readings"
)

func (p pages) factRoutes(r routes) {
	r.form("/sources/:id/facts/:fact", func(ctx context.Context, r request) (string, error) {
		correction := readings.FactCorrection{Value: r.FormValue("value"), Reason: r.FormValue("reason"), Revision: r.FormValue("revision")}
		return "", p.Desk.CorrectFact(ctx, r.caller, r.id(), graph.FactName(r.Param("fact")), correction)
	})
	r.form("/sources/:id/facts/:fact/restore", func(ctx context.Context, r request) (string, error) {
		return "", p.Desk.RestoreFact(ctx, r.caller, r.id(), graph.FactName(r.Param("fact")))
	})
}

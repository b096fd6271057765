package api

import (
	"context"
	"net/http"

	"stemma/internal/graph"
	"stemma/internal/readings"
	"stemma/internal/readings/view"
)

// FactPath is the input of routes under one fact of a source.
type FactPath struct {
	SourcePath
	Fact graph.FactName `path:"fact" doc:"kind, title, authors, publisher, venue, published, version_date, doi, journal_doi, licence, url or archived_url."`
}

type factInput struct {
	FactPath
	Body readings.FactCorrection
}

func (a *api) factRoutes() {
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/check", id: "check-facts", summary: "Look a source's facts up again now", role: graph.RoleSteward, status: http.StatusAccepted},
		func(ctx context.Context, caller readings.Caller, in *SourcePath) (view.Submission, error) {
			return a.CheckFacts(ctx, caller, in.ID)
		})
	handle(a, route{method: http.MethodPut, path: "/sources/{id}/facts/{fact}", id: "correct-fact", summary: "Correct one of a source's facts", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *factInput) (view.Source, error) {
			if err := a.Desk.CorrectFact(ctx, caller, in.ID, in.Fact, in.Body); err != nil {
				return view.Source{}, err
			}
			return a.Views.Source(ctx, in.ID)
		})
	act(a, route{method: http.MethodDelete, path: "/sources/{id}/facts/{fact}", id: "restore-fact", summary: "Drop the correction of a fact", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *FactPath) error {
			return a.Desk.RestoreFact(ctx, caller, in.ID, in.Fact)
		})
}

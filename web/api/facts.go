package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/background"
	"stemma/readings/sources"
)

// FactPath is the input of routes under one fact of a source.
type FactPath struct {
	SourcePath
	Fact graph.FactName `path:"fact" doc:"kind, title, authors, publisher, venue, published, version_date, doi, journal_doi, licence, url or archived_url."`
}

type factInput struct {
	FactPath
	Body sources.FactCorrection
}

// LicencePath is the input of routes under the licence of one text.
type LicencePath struct {
	SourcePath
	Text string `path:"text" doc:"The text's hash."`
}

type licenceInput struct {
	LicencePath
	Body sources.LicenceEntry
}

func (a *api) factRoutes() {
	handle(a, route{method: http.MethodPut, path: "/sources/{id}/texts/{text}/licence", id: "set-licence", summary: "Set the licence of one text", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *licenceInput) (sources.Source, error) {
			err := a.Sources.SetLicence(ctx, caller, in.ID, in.Text, in.Body)
			return after(ctx, err, in.ID, a.Sources.Source)
		})
	act(a, route{method: http.MethodDelete, path: "/sources/{id}/texts/{text}/licence", id: "restore-licence", summary: "Drop a steward's entry of a text's licence", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *LicencePath) error {
			return a.Sources.RestoreLicence(ctx, caller, in.ID, in.Text)
		})
	handle(a, route{method: http.MethodPost, path: "/sources/{id}/check", id: "check-facts", summary: "Look a source's facts up again now", role: graph.RoleSteward, status: http.StatusAccepted},
		func(ctx context.Context, caller readings.Caller, in *SourcePath) (background.Submission, error) {
			return a.CheckFacts(ctx, caller, in.ID)
		})
	handle(a, route{method: http.MethodPut, path: "/sources/{id}/facts/{fact}", id: "correct-fact", summary: "Correct one of a source's facts", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *factInput) (sources.Source, error) {
			err := a.Sources.CorrectFact(ctx, caller, in.ID, in.Fact, in.Body)
			return after(ctx, err, in.ID, a.Sources.Source)
		})
	act(a, route{method: http.MethodDelete, path: "/sources/{id}/facts/{fact}", id: "restore-fact", summary: "Drop the correction of a fact", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *FactPath) error {
			return a.Sources.RestoreFact(ctx, caller, in.ID, in.Fact)
		})
}

package ui

import (
	"context"
	"time"

	"stemma/graph"
	"stemma/readings/sources"
)

// checkPatience is how long a page waits for a check, so that it can come back with the answer.
const checkPatience = 10 * time.Second

func (p pages) factRoutes(r routes) {
	r.form("/sources/:id/check", func(ctx context.Context, r request) (string, error) {
		check, err := p.CheckFacts(ctx, r.caller, r.id())
		if err == nil {
			check, err = p.Submission(ctx, r.caller, check.ID, checkPatience)
		}
		if check.State == graph.SubmissionPending || len(check.Warnings) > 0 {
			return "/jobs", err
		}
		return "", err
	})
	r.form("/sources/:id/facts/:fact", func(ctx context.Context, r request) (string, error) {
		correction := sources.FactCorrection{Value: r.FormValue("value"), Reason: r.FormValue("reason"), Revision: r.FormValue("revision")}
		return "", p.Sources.CorrectFact(ctx, r.caller, r.id(), graph.FactName(r.Param("fact")), correction)
	})
	r.form("/sources/:id/texts/:text/licence", func(ctx context.Context, r request) (string, error) {
		return "", p.Sources.SetLicence(ctx, r.caller, r.id(), r.Param("text"), sources.LicenceEntry{Value: r.FormValue("value"), Reason: r.FormValue("reason")})
	})
	r.form("/sources/:id/texts/:text/licence/restore", func(ctx context.Context, r request) (string, error) {
		return "", p.Sources.RestoreLicence(ctx, r.caller, r.id(), r.Param("text"))
	})
	r.form("/sources/:id/facts/:fact/restore", func(ctx context.Context, r request) (string, error) {
		return "", p.Sources.RestoreFact(ctx, r.caller, r.id(), graph.FactName(r.Param("fact")))
	})
}

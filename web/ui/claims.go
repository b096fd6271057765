package ui

import (
	"context"
	"errors"
	"slices"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
	"stemma/web/ui/markup"
)

const similarOnPage = 6

func (p pages) claimRoutes(r routes) {
	r.page("/claims/:id", p.showClaim)
	r.page("/claims/:id/history", p.showClaimHistory)
	editForm(r, "/claims/:id/wording", p.Desk.Reword, func(r request) readings.Rewording {
		return readings.Rewording{Wording: r.FormValue("wording"), Reason: r.FormValue("reason"), Revision: r.FormValue("revision")}
	})
	editForm(r, "/claims/:id/steward", p.Desk.SetSteward, func(r request) readings.Stewardship {
		sent := readings.Stewardship{Handle: r.FormValue("handle")}
		if r.Request().PostForm.Has("from") {
			sent.From = new(r.FormValue("from"))
		}
		return sent
	})
	editForm(r, "/claims/:id/assessments", p.Desk.Assess, func(r request) readings.NewAssessment {
		return readings.NewAssessment{Status: graph.Status(r.FormValue("status")), Reasoning: r.FormValue("reasoning"), Revision: r.FormValue("revision")}
	})
	editForm(r, "/claims/:id/merge", p.Desk.Merge, func(r request) readings.Merger {
		return readings.Merger{Into: r.claim(), Opposite: r.FormValue("opposite") != "", Reason: r.FormValue("reason")}
	})
	editForm(r, "/claims/:id/unmerge", p.Desk.Unmerge, request.grounds)
	editForm(r, "/claims/:id/relations", p.Desk.Relate, func(r request) readings.NewRelation {
		return readings.NewRelation{Kind: graph.RelationKind(r.FormValue("kind")), To: r.claim()}
	})
	buttonForm(r, "/relations/:id/remove", p.Desk.Unrelate)
}

// claimSheet is all that a claim's page shows.
type claimSheet struct {
	view.Claim
	// Asked is the key in the address, which is a duplicate's after a merge.
	Asked        graph.Key
	Map          view.ClaimMap
	Examinations []view.Examination
	History      view.List[view.Event]
	Around       setting
	// Similar and Stewards fill a steward's forms.
	Similar  []view.ClaimSummary
	Stewards []view.Person
}

func (p pages) showClaim(ctx context.Context, r request) (_ templ.Component, err error) {
	sheet := claimSheet{Asked: r.key(), Around: setting{Formulas: markup.Formulas{}}}
	if sheet.Claim, err = p.Views.Claim(ctx, r.key()); err != nil {
		return nil, err
	}
	if sheet.Around.Passages, err = p.Views.MathsPassages(ctx, sheet.Instances); err != nil {
		return nil, err
	}
	for _, passage := range sheet.Around.Passages {
		sheet.Around.Formulas.Learn(passage)
	}
	if sheet.Map, err = p.Views.ClaimMap(ctx, sheet.ID, sourcesOnMap); err != nil {
		return nil, err
	}
	if sheet.Examinations, err = p.Views.ClaimExaminations(ctx, sheet.ID); err != nil {
		return nil, err
	}
	if sheet.History, err = p.Views.ClaimHistory(ctx, sheet.ID, "", pageSize); err != nil || !decides(ctx) {
		return claimPage(sheet), err
	}
	// Finding these writes to the index, and the page is worth reading without them when the disk is full.
	if sheet.Similar, err = p.SimilarClaims(ctx, sheet.Wording, similarOnPage); err != nil && !errors.Is(err, graph.ErrUnavailable) {
		return nil, err
	}
	sheet.Similar = slices.DeleteFunc(sheet.Similar, func(other view.ClaimSummary) bool { return other.ID == sheet.ID })
	sheet.Stewards, err = p.Views.Stewards(ctx)
	return claimPage(sheet), err
}

func (p pages) showClaimHistory(ctx context.Context, r request) (templ.Component, error) {
	events, err := p.Views.ClaimHistory(ctx, r.key(), r.QueryParam("cursor"), pageSize)
	if err != nil {
		return nil, err
	}
	claims, err := p.Views.ClaimSummaries(ctx, []graph.Key{r.key()})
	if err != nil {
		return nil, err
	}
	return historyPage(bare(claims[0].Wording), claimPath(claims[0].ID), events), nil
}

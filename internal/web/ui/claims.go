package ui

import (
	"context"

	"github.com/a-h/templ"
)

func (p pages) claimRoutes(r routes) {
	r.page("/claims/:id", p.showClaim)
	r.page("/claims/:id/history", p.showClaimHistory)
}

func (p pages) showClaim(ctx context.Context, r request) (templ.Component, error) {
	claim, err := p.Views.Claim(ctx, r.key())
	if err != nil {
		return nil, err
	}
	events, err := p.Views.ClaimHistory(ctx, r.key(), "", pageSize)
	return claimPage(claim, events), err
}

func (p pages) showClaimHistory(ctx context.Context, r request) (templ.Component, error) {
	claim, err := p.Views.Claim(ctx, r.key())
	if err != nil {
		return nil, err
	}
	events, err := p.Views.ClaimHistory(ctx, r.key(), r.QueryParam("cursor"), pageSize)
	return historyPage(bare(claim.Wording), claimPath(claim.ID), events), err
}

package ui

import (
	"context"
	"strconv"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/readings"
	"stemma/web/accounts"
)

// madeLink is a one-time link that the page of accounts shows.
type madeLink struct {
	URL, Does string
	Expires   graph.Time
}

func (p pages) adminRoutes(r routes) {
	r.page("/accounts", func(ctx context.Context, r request) (templ.Component, error) {
		return p.allAccounts(ctx, r, madeLink{})
	})
	r.form("/accounts/:id/role", p.changeAccount(func(r request) accounts.AccountChange {
		return accounts.AccountChange{Role: graph.Role(r.FormValue("role")), Model: new(r.FormValue("model") != "")}
	}))
	r.form("/accounts/:id/disable", p.changeAccount(func(request) accounts.AccountChange { return accounts.AccountChange{Disabled: new(true)} }))
	r.form("/accounts/:id/enable", p.changeAccount(func(request) accounts.AccountChange { return accounts.AccountChange{Disabled: new(false)} }))
	r.form("/accounts/:id/erase", p.eraseAccount)
	r.reveal("/accounts/:id/reset", p.makeResetLink)
	r.reveal("/invitations", p.invite)
	r.form("/invitations/:id/revoke", func(ctx context.Context, r request) (string, error) {
		return "/accounts#invitations", p.Accounts.RevokeInvitation(ctx, r.caller, r.key())
	})
}

func (p pages) allAccounts(ctx context.Context, r request, made madeLink) (templ.Component, error) {
	profiles, err := p.Accounts.Profiles(ctx, r.caller)
	if err != nil {
		return nil, err
	}
	invitations, err := p.Accounts.Invitations(ctx, r.caller)
	return accountsPage(profiles, invitations, made), err
}

func (p pages) changeAccount(read func(request) accounts.AccountChange) func(context.Context, request) (string, error) {
	return func(ctx context.Context, r request) (string, error) {
		changed, err := p.Accounts.Change(ctx, r.caller, r.id(), read(r))
		if changed.ID == r.caller.Key() && changed.Role != graph.RoleAdmin {
			return "/account", err
		}
		return "/accounts#" + string(changed.ID), err
	}
}

func (p pages) eraseAccount(ctx context.Context, r request) (string, error) {
	if err := r.caller.Require(graph.RoleAdmin); err != nil {
		return "", err
	}
	if graph.NormalHandle(r.FormValue("handle")) != r.id() {
		return "", readings.Invalid("handle", "Type the user name %q to erase the account. Nothing was erased.", r.id())
	}
	erased, err := p.Accounts.Erase(ctx, r.caller, r.id())
	if erased.ID == r.caller.Key() {
		return "/activity", err
	}
	return "/accounts", err
}

func (p pages) makeResetLink(ctx context.Context, r request) (templ.Component, error) {
	made, err := p.Accounts.MakeResetLink(ctx, r.caller, r.id())
	if err != nil {
		return nil, err
	}
	return p.allAccounts(ctx, r, madeLink{URL: made.URL, Does: "sets the password of " + made.Handle, Expires: made.Expires})
}

func (p pages) invite(ctx context.Context, r request) (templ.Component, error) {
	asked := accounts.NewInvitation{Role: graph.Role(r.FormValue("role")), Model: r.FormValue("model") != "", For: r.FormValue("for")}
	if typed := r.FormValue("days"); typed != "" {
		var err error
		if asked.Days, err = strconv.Atoi(typed); err != nil {
			return nil, readings.Invalid("days", "Give the days as a whole number.")
		}
	}
	made, err := p.Accounts.Invite(ctx, r.caller, asked)
	if err != nil {
		return nil, err
	}
	return p.allAccounts(ctx, r, madeLink{URL: made.URL, Does: "makes one " + string(made.Role) + "'s account", Expires: made.Expires})
}

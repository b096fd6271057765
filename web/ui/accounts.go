package ui

import (
	"context"
	"net/http"

	"github.com/a-h/templ"

	"stemma/graph"
	"stemma/web/accounts"
)

func (p pages) accountRoutes(r routes) {
	p.signInRoutes(r)
	p.adminRoutes(r)
	r.page("/account", formPage(p.ownAccount).empty)
	r.form("/account/name", func(ctx context.Context, r request) (string, error) {
		_, err := p.Accounts.Rename(ctx, r.caller, r.FormValue("name"))
		return "/account", err
	})
	r.post("/account/password", p.orAgain(p.ownAccount, p.changePassword))
	r.post("/account/erase", p.orAgain(p.ownAccount, func(ctx context.Context, r request) (string, error) {
		_, err := p.Accounts.EraseOwn(ctx, r.caller, r.FormValue("password"))
		if err == nil {
			r.setSignIn(ctx, "", -1)
		}
		return "/activity", err
	}))
	r.reveal("/tokens", p.makeToken)
	r.form("/tokens/:id/revoke", func(ctx context.Context, r request) (string, error) {
		return "/account#tokens", p.Accounts.RevokeToken(ctx, r.caller, r.key())
	})
}

// reveal adds a form that answers with a page, since the secret that it makes is shown only this once.
func (r routes) reveal(path string, act func(context.Context, request) (templ.Component, error)) {
	r.post(path, func(ctx context.Context, req request) error {
		page, err := act(ctx, req)
		if err != nil {
			return err
		}
		req.Response().Header().Set("Cache-Control", "no-store")
		return render(req, http.StatusCreated, page)
	})
}

func (p pages) ownAccount(ctx context.Context, r request, typed entered) (templ.Component, error) {
	tokens, err := p.Accounts.Tokens(ctx, r.caller)
	return accountPage(tokens, accounts.Token{}, typed), err
}

func (p pages) changePassword(ctx context.Context, r request) (string, error) {
	var signIn string
	if cookie, err := r.Cookie(SignInCookie); err == nil {
		signIn = cookie.Value
	}
	change := accounts.PasswordChange{Current: r.FormValue("current"), Password: r.FormValue("password")}
	return "/account?changed=password#password", p.Accounts.ChangePassword(ctx, r.caller, change, signIn)
}

func (p pages) makeToken(ctx context.Context, r request) (templ.Component, error) {
	made, err := p.Accounts.MakeToken(ctx, r.caller, r.FormValue("name"))
	if err != nil {
		return nil, err
	}
	tokens, err := p.Accounts.Tokens(ctx, r.caller)
	return accountPage(tokens, made, entered{}), err
}

func roleMeaning(role graph.Role) string {
	return map[graph.Role]string{
		graph.RoleReader:  "reads every text whole, and asks for reviews",
		graph.RoleSteward: "adds sources, and records claims, readings and examinations",
		graph.RoleAdmin:   "does all that a steward does, and manages the accounts",
	}[role]
}

// erasing tells which of the account page's two forms with a password was refused.
func erasing(ctx context.Context) bool { return here(ctx).Path == "/account/erase" }

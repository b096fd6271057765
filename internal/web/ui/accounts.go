package ui

import (
	"context"
	"net/http"

	"github.com/a-h/templ"

	"stemma/internal/web/accounts"
)

// SignInCookie holds the secret of a browser's sign-in.
const SignInCookie = "stemma_sign_in"

func (p pages) accountRoutes(r routes) {
	r.page("/sign-in", func(_ context.Context, r request) (templ.Component, error) {
		return signInPage(localPath(r.QueryParam("back"))), nil
	})
	r.form("/sign-in", p.signIn)
	r.form("/sign-out", p.signOut)
	r.page("/join/:id", func(ctx context.Context, r request) (templ.Component, error) {
		_, err := p.Accounts.Invited(ctx, r.id())
		return joinPage(), err
	})
	r.form("/join/:id", p.join)
	r.page("/account", func(ctx context.Context, r request) (templ.Component, error) {
		tokens, err := p.Accounts.Tokens(ctx, r.caller)
		return accountPage(tokens, accounts.Token{}), err
	})
	r.add(http.MethodPost, "/tokens", p.makeToken)
	r.form("/tokens/:id/revoke", func(ctx context.Context, r request) (string, error) {
		return "/account", p.Accounts.RevokeToken(ctx, r.caller, r.key())
	})
}

func (p pages) signIn(ctx context.Context, r request) (string, error) {
	secret, err := p.Accounts.SignIn(ctx, r.FormValue("handle"), r.FormValue("password"))
	if err == nil {
		r.setSignIn(secret, int(accounts.SignInLife.Seconds()))
	}
	return "", err
}

func (p pages) signOut(ctx context.Context, r request) (string, error) {
	for _, cookie := range r.Request().CookiesNamed(SignInCookie) {
		if err := p.Accounts.SignOut(ctx, cookie.Value); err != nil {
			return "", err
		}
	}
	r.setSignIn("", -1)
	return "/", nil
}

func (r request) setSignIn(secret string, seconds int) {
	r.SetCookie(&http.Cookie{ //nolint:gosec // Secure would shut out http on loopback
		Name: SignInCookie, Value: secret, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.Scheme() == "https",
	})
}

func (p pages) join(ctx context.Context, r request) (string, error) {
	joining := accounts.Joining{Handle: r.FormValue("handle"), Name: r.FormValue("name"), Password: r.FormValue("password")}
	secret, err := p.Accounts.Join(ctx, r.id(), joining)
	if err == nil {
		r.setSignIn(secret, int(accounts.SignInLife.Seconds()))
	}
	return "", err
}

// makeToken answers with a page, since the secret is shown only this once.
func (p pages) makeToken(ctx context.Context, r request) error {
	if err := r.parseForm(); err != nil {
		return err
	}
	made, err := p.Accounts.MakeToken(ctx, r.caller, r.FormValue("name"))
	if err != nil {
		return err
	}
	tokens, err := p.Accounts.Tokens(ctx, r.caller)
	if err != nil {
		return err
	}
	r.Response().Header().Set("Cache-Control", "no-store")
	return render(r, http.StatusCreated, accountPage(tokens, made))
}

package ui

import (
	"context"
	"maps"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"stemma/web/accounts"
	"stemma/web/operations"
)

// SignInCookie holds the secret of a browser's sign-in.
const SignInCookie = "stemma_sign_in"

// entered is what a form with a password shows again after a refusal. It never holds the password.
type entered struct {
	Handle, Name string
	Problem      *operations.Problem
}

func (e entered) faulty(field string) bool { return e.Problem != nil && e.Problem.Field == field }

// formPage builds a page that holds a form, empty or as it was entered.
type formPage func(context.Context, request, entered) (templ.Component, error)

func (build formPage) empty(ctx context.Context, r request) (templ.Component, error) {
	return build(ctx, r, entered{})
}

// orAgain makes a refused form come back on its own page, for a browser without scripts.
func (p pages) orAgain(build formPage, act func(context.Context, request) (string, error)) func(context.Context, request) error {
	return func(ctx context.Context, r request) error {
		next, refusal := act(ctx, r)
		if refusal == nil {
			return r.goTo(next)
		}
		problem := p.Explain(ctx, refusal)
		if !strings.Contains(r.Request().Header.Get("Accept"), "text/html") {
			return problem
		}
		page, err := build(ctx, r, entered{Handle: r.FormValue("handle"), Name: r.FormValue("name"), Problem: problem})
		if err != nil {
			return problem
		}
		maps.Copy(r.Response().Header(), problem.GetHeaders())
		return render(r, problem.Status, page)
	}
}

func (p pages) signInRoutes(r routes) {
	for _, form := range []struct {
		path  string
		build formPage
		enter func(context.Context, request) (secret string, err error)
	}{
		{"/sign-in", signInForm, p.signIn},
		{accounts.JoinPrefix + ":id", p.joinForm, p.join},
		{accounts.ResetPrefix + ":id", p.resetForm, p.reset},
	} {
		r.page(form.path, form.build.empty)
		r.post(form.path, p.orAgain(form.build, func(ctx context.Context, r request) (string, error) {
			secret, err := form.enter(ctx, r)
			if err == nil {
				r.setSignIn(ctx, secret, int(accounts.SignInLife.Seconds()))
			}
			return localPath(r.FormValue("back")), err
		}))
	}
	r.form("/sign-out", p.signOut)
}

func signInForm(_ context.Context, r request, typed entered) (templ.Component, error) {
	return signInPage(localPath(r.FormValue("back")), typed), nil
}

func (p pages) signIn(ctx context.Context, r request) (string, error) {
	return p.Accounts.SignIn(ctx, r.FormValue("handle"), r.FormValue("password"))
}

func (p pages) joinForm(ctx context.Context, r request, typed entered) (templ.Component, error) {
	invitation, err := p.Accounts.Invited(ctx, r.id())
	return joinPage(invitation, typed), err
}

func (p pages) join(ctx context.Context, r request) (string, error) {
	return p.Accounts.Join(ctx, r.id(), accounts.Joining{Handle: r.FormValue("handle"), Name: r.FormValue("name"), Password: r.FormValue("password")})
}

func (p pages) resetForm(ctx context.Context, r request, typed entered) (templ.Component, error) {
	account, err := p.Accounts.Resetting(ctx, r.id())
	return resetPage(account, typed), err
}

func (p pages) reset(ctx context.Context, r request) (string, error) {
	return p.Accounts.ResetPassword(ctx, r.id(), r.FormValue("password"))
}

func (p pages) signOut(ctx context.Context, r request) (string, error) {
	for _, cookie := range r.Request().CookiesNamed(SignInCookie) {
		if err := p.Accounts.SignOut(ctx, cookie.Value); err != nil {
			return "", err
		}
	}
	r.setSignIn(ctx, "", -1)
	return "/", nil
}

func (r request) setSignIn(ctx context.Context, secret string, seconds int) {
	r.SetCookie(&http.Cookie{ //nolint:gosec // Secure would shut out a site that is served over http
		Name: SignInCookie, Value: secret, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(accounts.VisitOf(ctx).Origin, "https:"),
	})
}

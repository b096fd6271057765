package web

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"stemma/graph"
	"stemma/readings"
	"stemma/web/accounts"
	"stemma/web/operations"
	"stemma/web/ui"
)

// noteVisit believes X-Forwarded-For only on a public site, and there only from a proxy at a loopback or private address.
func noteVisit(publicURL string) echo.MiddlewareFunc {
	addressOf := echo.ExtractIPDirect()
	if publicURL != "" {
		addressOf = echo.ExtractIPFromXFFHeader()
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			request := c.Request()
			visit := accounts.Visit{Origin: cmp.Or(publicURL, c.Scheme()+"://"+request.Host), Address: addressOf(request)}
			c.SetRequest(request.WithContext(accounts.WithVisit(request.Context(), visit)))
			return next(c)
		}
	}
}

// identify finds the caller from a token or a sign-in cookie.
func identify(s *operations.Site, ownerToken string) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			request := c.Request()
			if request.URL.Path == alivePath || request.URL.Path == readyPath || strings.HasPrefix(request.URL.Path, ui.AssetPrefix) {
				return next(c)
			}
			caller, err := callerOf(s, ownerToken, request)
			if err != nil {
				return err
			}
			c.SetRequest(request.WithContext(readings.WithCaller(request.Context(), caller)))
			return next(c)
		}
	}
}

// callerOf refuses a bad token, since a script should hear of it, but takes an old cookie for a visitor.
func callerOf(s *operations.Site, ownerToken string, request *http.Request) (caller readings.Caller, err error) {
	if scheme, token, _ := strings.Cut(request.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		token = strings.TrimSpace(token)
		if ownerToken != "" && subtle.ConstantTimeCompare([]byte(token), []byte(ownerToken)) == 1 {
			return readings.Caller{Owner: true}, nil
		}
		caller.Account, err = s.Accounts.Authenticate(request.Context(), token, graph.PurposeToken)
		return caller, err
	}
	for _, cookie := range request.CookiesNamed(ui.SignInCookie) {
		caller.Account, err = s.Accounts.Authenticate(request.Context(), cookie.Value, graph.PurposeSignIn)
		if !errors.Is(err, readings.ErrSignIn) {
			return caller, err
		}
	}
	return caller, nil
}

package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"stemma/web/api"
	"stemma/web/mcp"
	"stemma/web/operations"
)

// Figures stay at their publishers' addresses, so images alone may come from elsewhere.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; " +
	"img-src 'self' https: data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func safeHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "private, no-cache")
		// No browser's or proxy's disk may keep a manuscript.
		if path := strings.TrimPrefix(c.Request().URL.Path, api.Prefix); strings.HasPrefix(path, api.AuditsPath) || path == mcp.Path {
			header.Set("Cache-Control", "private, no-store")
		}
		return next(c)
	}
}

// refuseCrossSite trusts the public URL, since a proxy may pass requests on under another Host.
func refuseCrossSite(publicURL string) echo.MiddlewareFunc {
	protection := http.NewCrossOriginProtection()
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			fromPublicURL := publicURL != "" && c.Request().Header.Get(echo.HeaderOrigin) == publicURL
			if !fromPublicURL && protection.Check(c.Request()) != nil {
				return operations.NewProblem(http.StatusForbidden, "This request came from another site, so Stemma did not act on it.")
			}
			return next(c)
		}
	}
}

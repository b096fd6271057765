package web

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"stemma/web/operations"
)

// The paths of the probes, which need no account.
const (
	alivePath = "/healthz"
	readyPath = "/readyz"
)

// Probes answer a supervisor, which asks whether the process lives, and a load balancer, which asks whether it can serve.
func Probes(s *operations.Site) map[string]http.HandlerFunc {
	return map[string]http.HandlerFunc{
		alivePath: func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") },
		readyPath: func(w http.ResponseWriter, r *http.Request) {
			parts := s.Readiness(r.Context())
			w.Header().Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
			if slices.Contains(slices.Collect(maps.Values(parts)), false) {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
			_ = json.NewEncoder(w).Encode(parts) // a caller that has left needs no answer
		},
	}
}

// Answer tells of a request that has been answered.
type Answer struct {
	// Route is the pattern that matched. The path itself may hold a one-time link.
	Method, Route string
	Status        int
	Bytes         int64
	Took          time.Duration
}

// Any other method is counted as one, so that a client cannot make metrics grow without end.
var knownMethods = []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}

// observe also answers an error, while the request's context lasts.
func observe(answered func(context.Context, Answer)) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			start, method := time.Now(), c.Request().Method
			if err := next(c); err != nil {
				c.Error(err)
			}
			if !slices.Contains(knownMethods, method) {
				method = "other"
			}
			if answered != nil {
				answered(c.Request().Context(), Answer{Method: method, Route: c.Path(), Status: c.Response().Status, Bytes: c.Response().Size, Took: time.Since(start)})
			}
			return nil
		}
	}
}

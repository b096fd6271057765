// Package site is what the pages and the API share: the operations, who is calling, and what errors mean over HTTP.
package site

import (
	"context"
	"log/slog"

	"stemma/internal/graph"
	"stemma/internal/ingest"
	"stemma/internal/readings"
	"stemma/internal/readings/view"
	"stemma/internal/search"
	"stemma/internal/web/accounts"
)

// Site holds the operations of one running Stemma.
type Site struct {
	Graph    *graph.Graph
	Desk     *readings.Desk
	Views    *view.Reader
	Accounts *accounts.Registry
	Pipeline *ingest.Pipeline
	Index    *search.Index
	Log      *slog.Logger
	Version  string
}

type callerKey struct{}

// WithCaller notes who is behind a request.
func WithCaller(ctx context.Context, caller readings.Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// Caller says who is behind a request: a visitor, unless WithCaller said otherwise.
func Caller(ctx context.Context) readings.Caller {
	caller, _ := ctx.Value(callerKey{}).(readings.Caller)
	return caller
}

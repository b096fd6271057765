package api

import (
	"context"
	"net/http"

	"stemma/readings"
	"stemma/readings/view"
)

// TextPath is the input of routes that read any one of a source's texts.
type TextPath struct {
	SourcePath
	Text string `query:"text" doc:"A text's hash, or a version such as v1. By default the current text."`
}

type differenceInput struct {
	SourcePath
	view.DifferenceQuery
}

func (a *api) versionRoutes() {
	a.refileRoutes()
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/difference", id: "get-difference", summary: "Compare two texts by passage, word and claim"},
		func(ctx context.Context, _ readings.Caller, in *differenceInput) (view.Difference, error) {
			return a.Views.Difference(ctx, in.ID, in.DifferenceQuery)
		})
	editWithGrounds(a, route{method: http.MethodPost, path: "/readings/{id}/confirm", id: "confirm-reading", summary: "Stand by your reading of a quote that has changed"}, a.Desk.ConfirmReading, a.Views.Reading)
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/copies", id: "list-copies", summary: "List the links by which a source is a copy of another, or another of it"},
		func(ctx context.Context, _ readings.Caller, in *SourcePath) (view.Copies, error) {
			return a.Views.Copies(ctx, in.ID)
		})
	editBare(a, route{method: http.MethodPost, path: "/links/{id}/reverse", id: "reverse-copy", summary: "Accept a suggested copy the other way round"}, a.Desk.ReverseCopy, a.Views.Link)
}

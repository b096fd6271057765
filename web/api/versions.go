package api

import (
	"context"
	"net/http"

	"stemma/readings"
	"stemma/readings/texts"
)

// TextPath is the input of routes that read any one of a source's texts.
type TextPath struct {
	SourcePath
	Text string `query:"text" doc:"A text's hash, or a version such as v1. By default the current text."`
}

type differenceInput struct {
	SourcePath
	texts.DifferenceQuery
}

func (a *api) versionRoutes() {
	a.refileRoutes()
	handle(a, route{method: http.MethodGet, path: "/sources/{id}/difference", id: "get-difference", summary: "Compare two texts by passage, word and claim"},
		func(ctx context.Context, _ readings.Caller, in *differenceInput) (texts.Difference, error) {
			return a.Texts.Difference(ctx, in.ID, in.DifferenceQuery)
		})
	editWithGrounds(a, route{method: http.MethodPost, path: "/readings/{id}/confirm", id: "confirm-reading", summary: "Stand by your reading of a quote that has changed"}, a.Instances.ConfirmReading, a.Instances.Reading)
	getOfSource(a, route{path: "/sources/{id}/copies", id: "list-copies", summary: "List the links by which a source is a copy of another, or another of it"}, a.Links.Copies)
	editBare(a, route{method: http.MethodPost, path: "/links/{id}/reverse", id: "reverse-copy", summary: "Accept a suggested copy the other way round"}, a.Links.ReverseCopy, a.Links.Link)
}

package ui

import (
	"context"
	"net/url"

	"stemma/graph"
	"stemma/readings/instances"
	"stemma/web/ui/markup"
)

// SourcePath gives the address of a source's page.
func SourcePath(id string) string { return "/sources/" + url.PathEscape(id) }

func claimPath(key graph.Key) string { return "/claims/" + string(key) }

func passagePath(source, passage string) string { return SourcePath(source) + fragment(passage) }

func fragment(id string) string { return "#" + markup.PassageID(id) }

// instancePath leads to an instance's card on its source's page.
func instancePath(instance instances.Instance) string {
	return SourcePath(instance.Source.ID) + "#" + string(instance.ID)
}

func signInPath(back *url.URL) string {
	return "/sign-in?" + url.Values{"back": {back.RequestURI()}}.Encode()
}

// hereAt gives this page's address, at an element.
func hereAt(ctx context.Context, id string) string { return here(ctx).RequestURI() + "#" + id }

// hereWith gives this page's address with one parameter set, or dropped if it is empty, from the first page on.
func hereWith(ctx context.Context, name, value string) string {
	address := here(ctx)
	query := address.Query()
	query.Del("cursor")
	query.Del("tick")
	if query.Del(name); value != "" {
		query.Set(name, value)
	}
	address.RawQuery = query.Encode()
	return address.RequestURI()
}

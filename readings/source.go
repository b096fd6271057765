package readings

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"stemma/graph"
	"stemma/segment"
)

// NamedSource finds a stored source by any of its ids, or by the link to its page.
func NamedSource(ctx context.Context, g *graph.Graph, named string) (*graph.Source, error) {
	source, err := g.FindSource(ctx, named)
	if page, notLink := url.Parse(named); errors.Is(err, graph.ErrNotFound) && notLink == nil {
		if _, id, _ := strings.Cut(page.Path, "/sources/"); id != "" {
			return g.FindSource(ctx, id)
		}
	}
	return source, err
}

// NamedText finds one of a source's texts by its hash.
func NamedText(source *graph.Source, hash string) (graph.TextInfo, error) {
	text, held := source.Text(hash)
	if !held {
		return text, Refuse(graph.ErrNotFound, "%s has no stored text %q. Name one by its hash.", source.ID, segment.Shorten(hash, 70))
	}
	return text, nil
}

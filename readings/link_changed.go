package readings

import (
	"context"

	"stemma/graph"
)

// needsAnotherLook reports whether either sentence of a link has changed since it was judged. The finding may be nil.
func (d *Desk) needsAnotherLook(ctx context.Context, link *graph.Link, finding *graph.Instance) (bool, error) {
	sources, err := graph.LoadAll[graph.Source](ctx, d.graph, []graph.Key{link.Source, link.On})
	source, on := sources[link.Source], sources[link.On]
	return source != nil && on != nil && link.QuoteChanged(source, on, finding), err
}

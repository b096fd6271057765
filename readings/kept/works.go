package kept

import (
	"context"

	"stemma/graph"
)

// sameWork lists the other sources that count once with this one: its preprint or article, its original and its copies.
func sameWork(ctx context.Context, g *graph.Graph, source *graph.Source) (others []graph.Key, err error) {
	versions, err := g.Versions(ctx, source)
	if err != nil {
		return nil, err
	}
	for _, version := range versions {
		if version.Source != nil {
			others = append(others, version.Source.Key)
		}
	}
	for _, direction := range []graph.Direction{graph.Out, graph.In} {
		links, err := g.Republishing(ctx, source.Key, direction)
		if err != nil {
			return nil, err
		}
		for _, link := range links {
			if link.Whole() && link.Standing != graph.Dismissed {
				others = append(others, link.Source, link.On)
			}
		}
	}
	return others, nil
}

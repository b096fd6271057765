package questions

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/alarms"
)

// SameWork gives keys of which two sources share one if they count once: a preprint and its article, or a copy and its original.
// Copies are those among them that republish this source.
func SameWork(ctx context.Context, g *graph.Graph, source *graph.Source) (same, copies []graph.Key, _ error) {
	versions, err := g.Versions(ctx, source)
	if err != nil {
		return nil, nil, err
	}
	same = []graph.Key{source.Key}
	for _, version := range versions {
		// Two preprints of one article meet by its id, whether or not it is stored.
		if same = append(same, graph.WorkKey(version.ID)); version.Source != nil {
			same = append(same, version.Source.Key)
		}
	}
	for _, direction := range []graph.Direction{graph.Out, graph.In} {
		links, err := g.Republishing(ctx, source.Key, direction)
		if err != nil {
			return nil, nil, err
		}
		for _, link := range links {
			if !link.Whole() || link.Standing == graph.Dismissed {
				continue
			}
			if same = append(same, link.Source, link.On); direction == graph.In {
				copies = append(copies, link.Source)
			}
		}
	}
	return same, copies, nil
}

// Ground adds its source's alarms to a row that was stored.
func Ground(ctx context.Context, lib readings.Library, _ string, source *graph.Source, row *Row) error {
	raised, err := alarms.OnSource(ctx, lib, source)
	row.Alarms = raised.Items
	return err
}

package view

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// FindingName is what a reading's card and form need of a finding.
type FindingName struct {
	ID, Examination graph.Key
	Note            string
	Withdrawn       bool
}

// findingNames gives, by source and oldest first, the findings that some readings cite.
// A steward also gets all others of the instances' sources, which the next reading may cite.
func (r *Reader) findingNames(ctx context.Context, instances []*graph.Instance, read []*graph.Reading) (map[graph.Key][]FindingName, error) {
	var keys []graph.Key
	for _, reading := range read {
		keys = append(keys, reading.Findings...)
	}
	if readings.CallerOf(ctx).Is(graph.RoleSteward) {
		nodes := graph.Keys(instances, func(instance *graph.Instance) graph.Key { return instance.Source })
		for _, step := range []graph.EdgeType{graph.EdgeExamines, graph.EdgeFindingOf} {
			edges, err := r.graph.AllEdges(ctx, slices.Compact(slices.Sorted(slices.Values(nodes))), graph.In, step)
			if err != nil {
				return nil, err
			}
			nodes = graph.Keys(edges, func(edge graph.Edge) graph.Key { return edge.From })
		}
		keys = append(keys, nodes...)
	}
	findings, err := graph.LoadAll[graph.Finding](ctx, r.graph, keys)
	byAge := func(a, b *graph.Finding) int {
		return cmp.Or(cmp.Compare(a.Created, b.Created), cmp.Compare(a.Key, b.Key))
	}
	names := map[graph.Key][]FindingName{}
	for _, finding := range slices.SortedFunc(maps.Values(findings), byAge) {
		names[finding.Source] = append(names[finding.Source], FindingName{ID: finding.Key, Examination: finding.Examination, Note: finding.Note, Withdrawn: finding.Withdrawn})
	}
	return names, err
}

package lineage

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/view"
	"stemma/segment"
)

// SourceLineage is a source's place among the others. Suggestions are counted apart from what people stand behind.
type SourceLineage struct {
	DrawsOn   Drawing   `json:"draws_on"`
	DrawnOnBy Drawing   `json:"drawn_on_by"`
	Structure Structure `json:"structure"`
	Reach     Reach     `json:"reach"`
	// Downstream names the sources that Structure counts, for the page. The API lists them by a walk.
	Downstream []view.SourceName `json:"-"`
	Truncated  bool              `json:"truncated" doc:"More draws on the source than one view reads. The counts of links are exact, and the other figures lower bounds."`
}

// Drawing sums up the links on one side of a source.
type Drawing struct {
	Links          int          `json:"links" doc:"Accepted ones."`
	Sources        int          `json:"sources" doc:"Those at the other end of accepted links."`
	SuggestedLinks int          `json:"suggested_links"`
	First          []links.Link `json:"first" nullable:"false" doc:"Some of the links: accepted ones first, and of each sort those that change the claim."`
}

// Structure says how much rests on a source.
type Structure struct {
	Maps                int  `json:"maps" doc:"Claims whose map holds the source."`
	SuggestedMaps       int  `json:"suggested_maps" doc:"Further claims whose map holds it only by a suggestion."`
	Downstream          int  `json:"downstream" doc:"Sources that draw on it at any remove, each counted once."`
	SuggestedDownstream int  `json:"suggested_downstream" doc:"Further sources that would be downstream if all suggested links were accepted, counted up to 100."`
	Circular            bool `json:"circular" doc:"It draws on a source that is downstream of it."`
}

// Reach says how far a source has travelled, by accepted links.
type Reach struct {
	Removes int         `json:"removes" doc:"How many links away the furthest source downstream is."`
	Kinds   []KindCount `json:"kinds" nullable:"false" doc:"The sources downstream by their kind, the commonest first."`
	Copies  int         `json:"copies" doc:"Sources that republish it."`
}

// KindCount says how many sources are of one kind.
type KindCount struct {
	Kind  segment.WorkKind `json:"kind"`
	Count int              `json:"count"`
}

const (
	// lineageRecords bounds the sources downstream, and the links of each standing that come in, that one view reads.
	lineageRecords = 1000
	firstLinks     = 8
)

// SuggestedDownstreamCounted is where Structure.SuggestedDownstream stops.
const SuggestedDownstreamCounted = 100

// OfSource reads what a source with these instances draws on, and what draws on it.
func OfSource(ctx context.Context, lib readings.Library, source graph.Key, instances []instances.Instance) (lineage SourceLineage, err error) {
	out, err := graph.LinksBySource.All(ctx, lib.Graph, string(source))
	if err != nil {
		return lineage, err
	}
	out = slices.DeleteFunc(out, func(link *graph.Link) bool { return link.Standing == graph.Dismissed })
	reading, self := boundedRead{graph: lib.Graph, limit: lineageRecords}, []graph.Key{source}
	in := links.OldestFirst(boundedLoad[graph.Link](ctx, &reading,
		slices.Concat(reading.asserters(ctx, self, graph.EdgeDrawsOn), reading.asserters(ctx, self, graph.EdgeMayDrawOn))))
	lineage.DrawsOn = drawing(out, func(link *graph.Link) graph.Key { return link.On })
	lineage.DrawnOnBy = drawing(in, func(link *graph.Link) graph.Key { return link.Source })
	lineage.DrawnOnBy.Links, lineage.DrawnOnBy.SuggestedLinks = reading.count(ctx, source, graph.EdgeDrawsOn), reading.count(ctx, source, graph.EdgeMayDrawOn)

	walk := reading.downstream(ctx, source, graph.EdgeDrawsOn)
	// Suggestions soon lead to most of a library, and a count of them is not worth a slow page.
	guessing := boundedRead{graph: lib.Graph, limit: min(len(walk.Steps)-1+SuggestedDownstreamCounted, lineageRecords), err: reading.err}
	wider := guessing.downstream(ctx, source, graph.EdgeDrawsOn, graph.EdgeMayDrawOn)
	reading.err = guessing.err
	downstream := boundedLoad[graph.Source](ctx, &reading, walk.Keys())
	if lineage.Truncated = reading.truncated; reading.err != nil {
		return lineage, reading.err
	}
	delete(downstream, source)
	for _, step := range walk.Steps {
		if reached := downstream[step.Key]; reached != nil {
			lineage.Downstream = append(lineage.Downstream, view.SourceNameOf(reached))
		}
	}
	lineage.Reach = reach(walk, downstream, in)
	lineage.Structure = Structure{
		Downstream: len(downstream), SuggestedDownstream: max(0, len(wider.Steps)-len(walk.Steps)),
		Circular: slices.ContainsFunc(walk.Edges, func(edge graph.Edge) bool { return edge.From == source }),
	}
	if lineage.Structure.Maps, lineage.Structure.SuggestedMaps, err = countMaps(ctx, lib.Graph, instances, slices.Concat(out, in)); err != nil {
		return lineage, err
	}
	out, in = mostTelling(out), mostTelling(in)
	first, err := links.Show(ctx, lib, slices.Concat(out, in))
	if err != nil {
		return lineage, err
	}
	lineage.DrawsOn.First, lineage.DrawnOnBy.First = first[:len(out)], first[len(out):]
	return lineage, nil
}

func drawing(links []*graph.Link, otherEnd func(*graph.Link) graph.Key) (d Drawing) {
	sources := map[graph.Key]bool{}
	for _, link := range links {
		if link.Standing == graph.Accepted {
			d.Links++
			sources[otherEnd(link)] = true
		}
	}
	d.Sources, d.SuggestedLinks = len(sources), len(links)-d.Links
	return d
}

func mostTelling(links []*graph.Link) []*graph.Link {
	slices.SortStableFunc(links, func(a, b *graph.Link) int {
		return cmp.Or(acceptedFirst(a.Standing, b.Standing), view.TrueFirst(a.Fidelity.Changes(), b.Fidelity.Changes()))
	})
	return links[:min(firstLinks, len(links))]
}

func reach(walk graph.Walk, downstream map[graph.Key]*graph.Source, in []*graph.Link) Reach {
	kinds, copies := map[segment.WorkKind]int{}, map[graph.Key]bool{}
	for _, source := range downstream {
		kinds[cmp.Or(source.Facts().Kind, segment.WorkDocument)]++
	}
	for _, link := range in {
		if link.Standing == graph.Accepted && link.Relation == graph.Republishes {
			copies[link.Source] = true
		}
	}
	commonest := slices.SortedFunc(maps.Keys(kinds), func(a, b segment.WorkKind) int { return cmp.Or(kinds[b]-kinds[a], cmp.Compare(a, b)) })
	return Reach{
		Removes: walk.Steps[len(walk.Steps)-1].Depth, Copies: len(copies),
		Kinds: view.Each(commonest, func(kind segment.WorkKind) KindCount { return KindCount{kind, kinds[kind]} }),
	}
}

// countMaps counts the claims of a source's instances, and of the instances at either end of its links.
func countMaps(ctx context.Context, g *graph.Graph, instances []instances.Instance, links []*graph.Link) (accepted, suggested int, err error) {
	vouched, ends := map[graph.Key]bool{}, map[graph.Key]bool{}
	for _, instance := range instances {
		if instance.Standing != graph.Dismissed {
			vouched[instance.Claim.ID] = vouched[instance.Claim.ID] || instance.Standing == graph.Accepted
		}
	}
	for _, link := range links {
		for _, end := range []graph.Key{link.Instance, link.Finding()} {
			ends[end] = ends[end] || link.Standing == graph.Accepted
		}
	}
	linked, err := graph.LoadAll[graph.Instance](ctx, g, slices.Collect(maps.Keys(ends)))
	if err != nil {
		return 0, 0, err
	}
	claims, err := graph.LoadClaims(ctx, g, graph.Keys(slices.Collect(maps.Values(linked)), func(instance *graph.Instance) graph.Key { return instance.Claim }))
	for key, instance := range linked {
		if claim, _ := claims.Standing(instance.Claim); claim != nil && instance.Standing != graph.Dismissed {
			vouched[claim.Key] = vouched[claim.Key] || ends[key]
		}
	}
	for _, isVouched := range vouched {
		if isVouched {
			accepted++
		}
	}
	return accepted, len(vouched) - accepted, err
}

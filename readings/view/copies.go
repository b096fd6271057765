package view

import (
	"context"
	"slices"

	"stemma/graph"
)

// Copies are the links by which a source republishes another whole, and then those by which others republish it.
type Copies struct {
	Items []Link `json:"items" nullable:"false" doc:"Suggested and dismissed ones included."`
}

// Copies reads a source's original and its copies.
func (r *Reader) Copies(ctx context.Context, id string) (Copies, error) {
	source, err := r.graph.FindSource(ctx, id)
	if err != nil {
		return Copies{}, err
	}
	return r.copies(ctx, source)
}

func (r *Reader) copies(ctx context.Context, source *graph.Source) (Copies, error) {
	var records []*graph.Link
	for _, direction := range []graph.Direction{graph.Out, graph.In} {
		links, err := r.graph.Republishing(ctx, source.Key, direction)
		if err != nil {
			return Copies{}, err
		}
		records = append(records, slices.DeleteFunc(links, func(link *graph.Link) bool { return !link.Whole() })...)
	}
	links, err := r.links(ctx, records)
	return Copies{Items: links}, err
}

// originals gives the links from the copies among a map's sources to their originals, so that no copy passes for an
// origin. A copy that only reports the claim brings no further source into the map, or that would pass for one.
func (b *boundedRead) originals(ctx context.Context, sources []graph.Key, instances map[graph.Key]*graph.Instance) (links []*graph.Link) {
	if b.err != nil || len(sources) == 0 {
		return nil
	}
	var walk graph.Walk
	walk, b.err = b.graph.Store().Walk(ctx, graph.WalkQuery{
		From: sources, Direction: graph.Out, Types: []graph.EdgeType{graph.EdgeCopyOf}, MaxDepth: b.limit, MaxNodes: len(sources) + b.limit,
	})
	records := boundedLoad[graph.Link](ctx, b, graph.Keys(walk.Edges, func(edge graph.Edge) graph.Key { return edge.Via }))
	inMap, reports, from := map[graph.Key]bool{}, map[graph.Key]bool{}, map[graph.Key][]*graph.Link{}
	for _, instance := range instances {
		reports[instance.Source] = reports[instance.Source] || instance.Voice == graph.Reported
	}
	for _, link := range oldestLinksFirst(records) {
		from[link.Source] = append(from[link.Source], link)
	}
	for _, source := range sources {
		inMap[source] = true
	}
	for _, step := range walk.Steps {
		for _, link := range from[step.Key] {
			if inMap[link.Source] && (inMap[link.On] || !reports[link.Source]) {
				links, inMap[link.On] = append(links, link), true
			}
		}
	}
	return links
}

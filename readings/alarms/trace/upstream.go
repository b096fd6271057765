package trace

import (
	"context"
	"maps"
	"slices"

	"stemma/graph"
	"stemma/segment"
)

// In a well linked library nearly every older source is upstream of a new one, so a page cannot read them all.
// Corrections are few, and are looked for from their own end. Overstatements are many, but stop at most links.

// correctionsAbove gives the corrected sources from which links lead to some others, and those links.
func (t *tracing) correctionsAbove(ctx context.Context, g *graph.Graph, from []graph.Key, room int) (causes []*Cause, links []graph.Key, err error) {
	const few = 200
	page, err := graph.SourcesByCorrected.Page(ctx, g, graph.Paging{Limit: few})
	if err != nil || len(page.Items) == 0 {
		return nil, nil, err
	}
	sources, walk := page.Items, graph.Walk{Truncated: true}
	if page.Next == "" {
		corrected := graph.RecordKeys(sources)
		if walk, err = walkLinks(ctx, g, corrected, graph.In, min(room, 10*few)); err != nil {
			return nil, nil, err
		}
	}
	if walk.Truncated {
		if walk, err = walkLinks(ctx, g, from, graph.Out, room); err != nil {
			return nil, nil, err
		}
		t.truncated = t.truncated || walk.Truncated
	}
	above := reach(from, walk.Edges, func(edge graph.Edge) (near, far graph.Key) { return edge.From, edge.To })
	if page.Next != "" {
		all, err := graph.LoadAll[graph.Source](ctx, g, slices.Collect(maps.Keys(above)))
		if err != nil {
			return nil, nil, err
		}
		sources = slices.Collect(maps.Values(all))
	}
	causes = correctionsOf(slices.DeleteFunc(sources, func(source *graph.Source) bool { return !above[source.Key] }))
	return causes, linksBelow(causes, slices.DeleteFunc(walk.Edges, func(edge graph.Edge) bool { return !above[edge.From] })), nil
}

// overstatementsAbove gives the overstated findings that could come down to some sources. They travel along accepted links
// for the most part, so one walk along those reads nearly all that is needed, however long the chains are.
func (t *tracing) overstatementsAbove(ctx context.Context, g *graph.Graph, from []graph.Key, room int) ([]*Cause, error) {
	const mostAhead = 100
	drawn := graph.ReadEdges(graph.Out, Edges()...).ThenVias(graph.ReadRecords())
	accepted := graph.ReadWalk(graph.Out, len(from)+mostAhead, graph.EdgeDrawsOn).From(from...)
	if err := g.Prefetch(ctx, accepted.Then(graph.ReadRecords(), readJudged(), drawn.Then(readJudged(), drawn))); err != nil {
		return nil, err
	}
	sources, err := t.feeding(ctx, g, from, room)
	if err != nil {
		return nil, err
	}
	return overstatementsIn(ctx, g, sources)
}

// feeding follows links upwards from some sources, as far as an overstated finding could come down them. It gives the sources that it met.
func (t *tracing) feeding(ctx context.Context, g *graph.Graph, from []graph.Key, room int) (sources []graph.Key, err error) {
	drawn, met := map[graph.Key][]*graph.Link{}, map[graph.Key]bool{}
	// A link that names no finding takes whatever has reached the source that it draws on.
	var front []*graph.Link
	for _, source := range from {
		front = append(front, &graph.Link{On: source})
	}
	for room += len(from); len(front) > 0; {
		var unread []graph.Key
		for _, link := range front {
			if !met[link.On] && len(sources) == room {
				t.truncated = true
			} else if !met[link.On] {
				met[link.On], sources, unread = true, append(sources, link.On), append(unread, link.On)
			}
		}
		links, err := linksOf(ctx, g, unread, graph.Out)
		if err != nil {
			return nil, err
		}
		for _, link := range links {
			drawn[link.Source] = append(drawn[link.Source], link)
		}
		var further []*graph.Link
		for _, link := range front {
			for _, before := range drawn[link.On] {
				if t.links[before.Key] == nil && mayFeed(before, link) {
					t.links[before.Key], further = before, append(further, before)
				}
			}
		}
		front = further
	}
	return sources, nil
}

// mayFeed reports whether any overstatement could go on along a link, having come by the one before. See carries.
func mayFeed(before, link *graph.Link) bool {
	switch {
	case link.OnInstance != "" || before.Whole():
		return true
	case link.OnAnchor != nil:
		return overlaps(before.Anchors, []segment.Anchor{*link.OnAnchor})
	}
	return link.Standing != graph.Suggested || before.Relation == graph.Republishes
}

// loadLinks leaves out the citation check's part, which is most of a link and plays none in an alarm. A trace may hold a whole library's links.
func loadLinks(ctx context.Context, g *graph.Graph, keys []graph.Key) (map[graph.Key]*graph.Link, error) {
	const perRead = 5000
	links := make(map[graph.Key]*graph.Link, len(keys))
	for some := range slices.Chunk(keys, perRead) {
		found, err := graph.LoadAll[graph.Link](ctx, g, some)
		if err != nil {
			return nil, err
		}
		for key, link := range found {
			link.Check, links[key] = nil, link
		}
	}
	return links, nil
}

func linksOf(ctx context.Context, g *graph.Graph, sources []graph.Key, direction graph.Direction) (links []*graph.Link, err error) {
	if err := g.Prefetch(ctx, graph.ReadEdges(direction, Edges()...).From(sources...).ThenVias(graph.ReadRecords())); err != nil {
		return nil, err
	}
	edges, err := g.AllEdges(ctx, sources, direction, Edges()...)
	if err != nil {
		return nil, err
	}
	found, err := loadLinks(ctx, g, graph.Vias(edges))
	for _, edge := range edges {
		if link := found[edge.Via]; link != nil {
			links = append(links, link)
		}
	}
	return links, err
}

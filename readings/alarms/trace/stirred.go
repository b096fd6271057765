package trace

import (
	"context"

	"stemma/graph"
)

// Fed lists some sources, and all that an overstatement could reach from them or through them.
func Fed(ctx context.Context, g *graph.Graph, from []graph.Key) ([]graph.Key, error) {
	drawing, taken, met := map[graph.Key][]*graph.Link{}, map[graph.Key]bool{}, map[graph.Key]bool{}
	var sources []graph.Key
	// Whatever changed at the first sources, any link to them may carry it, as from a whole copy.
	var front []*graph.Link
	for _, source := range from {
		front = append(front, &graph.Link{Source: source})
	}
	for len(front) > 0 {
		var unread []graph.Key
		for _, link := range front {
			if !met[link.Source] {
				met[link.Source], sources, unread = true, append(sources, link.Source), append(unread, link.Source)
			}
		}
		links, err := linksOf(ctx, g, unread, graph.In)
		if err != nil {
			return nil, err
		}
		for _, link := range links {
			drawing[link.On] = append(drawing[link.On], link)
		}
		var further []*graph.Link
		for _, before := range front {
			for _, link := range drawing[before.Source] {
				if !taken[link.Key] && mayFeed(before, link) {
					taken[link.Key], further = true, append(further, link)
				}
			}
		}
		front = further
	}
	return sources, nil
}

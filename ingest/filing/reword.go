package filing

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings/assist/extract"
)

// reword gives the source's stored suggestions the wording that extraction gives their sentences today,
// and reports whether any changed. It leaves alone each claim that an account or another source has to do with.
func (s *suggestions) reword(ctx context.Context, g *graph.Graph) (changed bool, err error) {
	claims, err := graph.LoadAll[graph.Claim](ctx, g, graph.Keys(s.held, func(instance *graph.Instance) graph.Key { return instance.Claim }))
	if err != nil {
		return false, err
	}
	for _, found := range s.places.claims {
		lead := s.byKey[graph.ExtractedInstanceKey(s.source.Key, found.Quote)]
		if lead == nil || lead.Restates != "" || lead.Quote != found.Quote {
			continue
		}
		claim := claims[lead.Claim]
		if claim == nil || claim.Origin.Program != extract.Name || claim.Wording == found.Wording && claim.NeedsContext == found.NeedsContext {
			continue
		}
		if free, err := Untouched(ctx, g, claim, s.held); err != nil {
			return false, err
		} else if !free {
			continue
		}
		s.tx.Log(graph.Event{
			Kind: graph.EventClaimReworded, Value: found.Wording, Previous: claim.Wording, Reason: "Suggested by the " + extract.Name, About: []graph.Key{claim.Key},
		})
		claim.Wording, claim.NeedsContext, changed = found.Wording, found.NeedsContext, true
		s.tx.Put(claim)
	}
	return changed, nil
}

// Untouched reports whether a claim is still one source's alone, whose instances are held, and no account has done anything to it or its instances.
func Untouched(ctx context.Context, g *graph.Graph, claim *graph.Claim, held []*graph.Instance) (bool, error) {
	if claim.Standing != graph.Suggested || claim.MergedInto != "" {
		return false, nil
	}
	edges, err := g.AllEdges(ctx, []graph.Key{claim.Key}, graph.In, graph.EdgeInstanceOf, graph.EdgeMergedInto)
	if err != nil {
		return false, err
	}
	about := []graph.Key{claim.Key}
	for _, edge := range edges {
		if about = append(about, edge.From); !slices.ContainsFunc(held, func(instance *graph.Instance) bool { return instance.Key == edge.From }) {
			return false, nil
		}
	}
	const busy = 200
	history, err := g.Store().Events(ctx, graph.EventQuery{About: about, Limit: busy})
	return err == nil && len(history.Events) < busy && !slices.ContainsFunc(history.Events, func(event graph.Event) bool { return event.Actor != "" }), err
}

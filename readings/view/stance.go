package view

import (
	"context"
	"maps"
	"slices"

	"stemma/graph"
)

// stance gives an instance's towards the claim that stands for its own.
func (rel related) stance(instance *graph.Instance) graph.Stance {
	if instance == nil {
		return ""
	} else if _, opposite := rel.claims.Standing(instance.Claim); opposite {
		return instance.Stance.Reversed()
	}
	return instance.Stance
}

// relateStances is relate, which also loads the instances among keys, and their claims.
func (r *Reader) relateStances(ctx context.Context, keys []graph.Key) (related, map[graph.Key]*graph.Instance, error) {
	instances, err := graph.LoadAll[graph.Instance](ctx, r.graph, keys)
	if err != nil {
		return related{}, nil, err
	}
	claims := graph.Keys(slices.Collect(maps.Values(instances)), func(instance *graph.Instance) graph.Key { return instance.Claim })
	rel, err := r.relate(ctx, slices.Concat(keys, claims))
	return rel, instances, err
}

// Position is what an instance's source does with which claim.
type Position struct {
	Stance graph.Stance
	Claim  ClaimSummary
}

// Positions reads those of many instances at once.
func (r *Reader) Positions(ctx context.Context, keys []graph.Key) (map[graph.Key]Position, error) {
	rel, instances, err := r.relateStances(ctx, keys)
	positions := make(map[graph.Key]Position, len(instances))
	for key, instance := range instances {
		if claim, _ := rel.claims.Standing(instance.Claim); claim != nil {
			positions[key] = Position{Stance: rel.stance(instance), Claim: rel.claimSummary(claim)}
		}
	}
	return positions, err
}

// wordedAsDenial reports whether a wording is that of a claim which was since merged, as the denial, into the one that stands for key.
func (rel related) wordedAsDenial(key graph.Key, wording string) (denial bool) {
	for claim, steps := rel.claims[key], 0; claim != nil && steps < len(rel.claims); claim, steps = rel.claims[claim.MergedInto], steps+1 {
		// An earlier wording, which no claim has any more, is taken for the instance's own claim's.
		if claim.Key == key || claim.Wording == wording {
			_, denial = rel.claims.Standing(claim.Key)
		}
	}
	return denial
}

// towardsBroader turns round the stances of those narrower claims that specify a broader claim's denial, as a merge of opposites can make them.
func (r *Reader) towardsBroader(ctx context.Context, broader graph.Key, beneath []graph.Key, instances []Instance) ([]Instance, error) {
	if len(instances) == 0 {
		return nil, nil
	}
	claims, err := graph.LoadClaims(ctx, r.graph, beneath)
	if err != nil {
		return nil, err
	}
	edges, err := r.graph.AllEdges(ctx, beneath, graph.In, graph.RelationSpecifies.Edge())
	turned := map[graph.Key]bool{broader: false}
	for reached := 0; reached < len(turned); {
		reached = len(turned)
		for _, edge := range edges {
			from, fromOpposite := claims.Standing(edge.From)
			to, toOpposite := claims.Standing(edge.To)
			if from == nil || to == nil {
				continue
			}
			_, done := turned[from.Key]
			if above, known := turned[to.Key]; known && !done {
				turned[from.Key] = above != (fromOpposite != toOpposite)
			}
		}
	}
	return each(instances, func(instance Instance) Instance {
		if turned[instance.Claim.ID] {
			instance.Stance = instance.Stance.Reversed()
		}
		return instance
	}), err
}

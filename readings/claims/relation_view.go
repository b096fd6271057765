package view

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
)

// Relation is how a claim bears on another, or another on it.
type Relation struct {
	ID        graph.Key          `json:"id"`
	Kind      graph.RelationKind `json:"kind"`
	Direction graph.Direction    `json:"direction" doc:"out: this claim requires (and so on) the other; in: the other requires this one."`
	Claim     ClaimSummary       `json:"claim"`
	// The relation is true of the wordings that it was made between, which a merge may have turned round.
	Opposite bool `json:"opposite,omitempty" doc:"One end was worded as its claim's denial when the relation was made."`
}

func (r *Reader) relations(ctx context.Context, family []graph.Key) ([]Relation, error) {
	var edges []graph.Edge
	for _, direction := range []graph.Direction{graph.Out, graph.In} {
		found, err := r.graph.AllEdges(ctx, family, direction, graph.RelationEdges()...)
		if err != nil {
			return nil, err
		}
		edges = append(edges, found...)
	}
	var keys []graph.Key
	for _, edge := range edges {
		keys = append(keys, edge.From, edge.To)
	}
	rel, err := r.relate(ctx, keys)
	if err != nil {
		return nil, err
	}
	relations := []Relation{}
	for _, edge := range edges {
		from, fromOpposite := rel.claims.Standing(edge.From)
		to, toOpposite := rel.claims.Standing(edge.To)
		// A relation between two claims that were then merged says nothing until the merge is undone.
		if from.Key == to.Key {
			continue
		}
		kind := graph.RelationKinds()[slices.Index(graph.RelationEdges(), edge.Type)]
		relation := Relation{ID: edge.Via, Kind: kind, Direction: graph.Out, Claim: rel.claimSummary(to), Opposite: fromOpposite || toOpposite}
		if to.Key == family[0] {
			relation.Direction, relation.Claim = graph.In, rel.claimSummary(from)
		}
		relations = append(relations, relation)
	}
	slices.SortStableFunc(relations, func(a, b Relation) int {
		return cmp.Or(cmp.Compare(b.Direction, a.Direction), cmp.Compare(a.Kind, b.Kind))
	})
	return relations, nil
}

// Narrower rolls up the claims that specify a claim, at any remove.
type Narrower struct {
	Claims    []NarrowerClaim `json:"claims" nullable:"false" doc:"The nearest first."`
	Totals    Totals          `json:"totals" doc:"Over the claim and all the narrower ones, with sides towards this claim."`
	Truncated bool            `json:"truncated,omitempty"`
}

// NarrowerClaim is one of them, with its own totals.
type NarrowerClaim struct {
	ClaimSummary
	Totals Totals `json:"totals"`
}

func (r *Reader) narrower(ctx context.Context, family []graph.Key, own []Instance) (Narrower, error) {
	keys, truncated, err := r.graph.Beneath(ctx, family[:1], graph.RelationSpecifies.Edge())
	if err != nil {
		return Narrower{}, err
	}
	keys = slices.DeleteFunc(keys, func(key graph.Key) bool { return slices.Contains(family, key) })
	summaries, err := r.ClaimSummaries(ctx, keys)
	if err != nil {
		return Narrower{}, err
	}
	// A narrower claim may since have been merged into one that the walk did not pass.
	if len(summaries) > 0 {
		if keys, _, err = r.graph.Beneath(ctx, graph.Keys(summaries, func(claim ClaimSummary) graph.Key { return claim.ID })); err != nil {
			return Narrower{}, err
		}
	}
	instances, err := r.instancesOf(ctx, keys)
	if err != nil {
		return Narrower{}, err
	}
	rolledUp, err := r.towardsBroader(ctx, family[0], slices.Concat(family, keys), instances)
	byClaim := map[graph.Key][]Instance{}
	for _, instance := range instances {
		byClaim[instance.Claim.ID] = append(byClaim[instance.Claim.ID], instance)
	}
	return Narrower{
		Claims: each(summaries, func(claim ClaimSummary) NarrowerClaim { return NarrowerClaim{claim, total(byClaim[claim.ID])} }),
		Totals: total(slices.Concat(own, rolledUp)), Truncated: truncated,
	}, err
}

package readings

import (
	"context"

	"stemma/graph"
)

// spot is an instance with its source and the claim that stands for its own.
type spot struct {
	instance *graph.Instance
	claim    *graph.Claim
	source   *graph.Source
	// opposite says that the instance's own claim is worded as the denial of claim.
	opposite bool
}

func (d *Desk) spot(ctx context.Context, key graph.Key) (s spot, err error) {
	if s.instance, err = graph.Load[graph.Instance](ctx, d.graph, key); err != nil {
		return s, err
	}
	claims, err := graph.LoadClaims(ctx, d.graph, []graph.Key{s.instance.Claim})
	if err != nil {
		return s, err
	}
	s.claim, s.opposite = claims.Standing(s.instance.Claim)
	s.source, err = graph.Load[graph.Source](ctx, d.graph, s.instance.Source)
	return s, err
}

// about lists the histories in which an event at this spot stands. It names the instance's
// own claim, so that the event goes with that claim if a merge is undone.
func (s spot) about(nearer ...graph.Key) []graph.Key {
	return append(nearer, s.instance.Key, s.instance.Claim, s.instance.Source)
}

// accept makes a suggested or dismissed instance, and its claim, a person's.
func (s spot) accept(tx *graph.Tx) {
	if s.instance.Standing == graph.Accepted {
		return
	}
	s.instance.Standing, s.claim.Standing = graph.Accepted, graph.Accepted
	tx.Put(s.instance, s.claim)
	tx.Log(graph.Event{Kind: graph.EventInstanceAccepted, About: s.about()})
}

// readingsChanged tells a claim's assessment that what it weighed is no longer the same.
// The claim is put either way, so that an assessment made at this moment cannot miss it.
func readingsChanged(tx *graph.Tx, claim *graph.Claim) {
	claim.Outdated = claim.Assessment != ""
	tx.Put(claim)
}

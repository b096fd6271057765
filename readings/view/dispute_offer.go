package view

import (
	"context"

	"stemma/graph"
	"stemma/readings"
)

// DisputeOffer is what a steward sees before opening a dispute.
type DisputeOffer struct {
	Disputed
	Subject    graph.Key
	Claim      *ClaimSummary
	Respondent Side
	// Own is the verdict of the steward's own reading of the same instance.
	Own graph.Holding
}

// DisputeOffer shows a record that the desk has found open to dispute.
func (r *Reader) DisputeOffer(ctx context.Context, key graph.Key, subject readings.Disputable) (offer DisputeOffer, err error) {
	rel, err := r.relate(ctx, []graph.Key{subject.Respondent, subject.Claim})
	if err != nil {
		return offer, err
	}
	offer = DisputeOffer{Subject: key, Respondent: Side{rel.person(subject.Respondent), subject.Standing}, Own: subject.Own}
	if claim, _ := rel.claims.Standing(subject.Claim); claim != nil {
		offer.Claim = new(rel.claimSummary(claim))
	}
	offer.Disputed, err = r.disputed(ctx, key)
	return offer, err
}

package view

import (
	"context"

	"stemma/internal/graph"
)

// ClaimSummary is a claim as margins and lists show it.
type ClaimSummary struct {
	ID       graph.Key      `json:"id"`
	Wording  string         `json:"wording" doc:"Maths stands between \\( and \\), as TeX."`
	Status   graph.Status   `json:"status"`
	Standing graph.Standing `json:"standing"`
	Origin   Origin         `json:"origin"`
	Steward  *Person        `json:"steward,omitempty"`
}

func (rel related) claimSummary(claim *graph.Claim) ClaimSummary {
	return ClaimSummary{
		ID: claim.Key, Wording: claim.Wording, Status: claim.Status, Standing: claim.Standing,
		Origin: rel.origin(claim.Origin), Steward: rel.person(claim.Steward),
	}
}

// Claim is a claim with all its instances.
type Claim struct {
	ClaimSummary
	Instances []Instance `json:"instances" nullable:"false"`
	Totals    Totals     `json:"totals"`
}

// Claim reads a claim.
func (r *Reader) Claim(ctx context.Context, key graph.Key) (Claim, error) {
	record, err := graph.Load[graph.Claim](ctx, r.graph, key)
	if err != nil {
		return Claim{}, err
	}
	rel, err := r.relate(ctx, []graph.Key{key})
	if err != nil {
		return Claim{}, err
	}
	records, err := graph.InstancesByClaim.All(ctx, r.graph, string(key))
	if err != nil {
		return Claim{}, err
	}
	instances, err := r.withReadings(ctx, records)
	return Claim{ClaimSummary: rel.claimSummary(record), Instances: instances, Totals: total(instances)}, err
}

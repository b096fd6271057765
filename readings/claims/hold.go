package claims

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
)

// refuseRegrouping keeps a claim from being merged away, or split off again, while it or any of its instances is in dispute.
func (s Service) refuseRegrouping(ctx context.Context, claim *graph.Claim) error {
	found, err := readings.InstancesOf(ctx, s.Graph, claim.Key)
	if err != nil {
		return err
	}
	open, err := instances.OpenDisputeAt(ctx, s.Graph, graph.RecordKeys(found)...)
	return cmp.Or(err, readings.Undisputed(claim.Dispute, "claim’s assessment"), readings.Undisputed(open, "claim has an instance that"))
}

// statusRuling gives the ruling that holds for a claim's status, or an empty one. It holds until there is evidence that the
// judges did not have: a reading by someone other than the overruled or the present steward, or one of a text that came later.
func (s Service) statusRuling(ctx context.Context, claim *graph.Claim) (none graph.Contested, err error) {
	assessment, err := graph.Find[graph.Assessment](ctx, s.Graph, claim.Assessment)
	if assessment == nil || assessment.Ruled == "" {
		return none, err
	}
	ruling, err := graph.Load[graph.Ruling](ctx, s.Graph, graph.RulingKey(assessment.Settled))
	if err != nil {
		return none, err
	}
	instances, err := readings.InstancesOf(ctx, s.Graph, claim.Key)
	if err != nil {
		return none, err
	}
	readings, err := graph.Asserting[graph.Reading](ctx, s.Graph, graph.RecordKeys(instances), graph.EdgeReads)
	if err != nil {
		return none, err
	}
	sources, err := graph.LoadAll[graph.Source](ctx, s.Graph, graph.Keys(readings, func(reading *graph.Reading) graph.Key { return reading.Source }))
	if err != nil {
		return none, err
	}
	if slices.ContainsFunc(readings, func(reading *graph.Reading) bool {
		text, _ := sources[reading.Source].Text(reading.Text)
		byAnother := reading.Steward != assessment.Steward && reading.Steward != claim.Steward
		return reading.Standing == graph.Accepted && max(reading.Created, reading.Ended) > ruling.Created && (byAnother || text.Retrieved > ruling.Created)
	}) {
		return none, nil
	}
	return assessment.Contested, nil
}

// keepStatusRuling passes a ruling on to a claim's next assessment, and refuses one that says otherwise.
func (s Service) keepStatusRuling(ctx context.Context, claim *graph.Claim, next *graph.Assessment) (err error) {
	if next.Contested, err = s.statusRuling(ctx, claim); next.Ruled != "" && next.Status != next.Stands() {
		return readings.Invalid("status", "A ruling gave this claim the status “%s”, and no new evidence has been read since. Dispute the assessment to change that.", next.Ruled)
	}
	return err
}

// refuseHidingRuling keeps a claim whose status was ruled from vanishing behind one with another status, or none.
func (s Service) refuseHidingRuling(ctx context.Context, duplicate, into *graph.Claim) error {
	hidden, err := s.statusRuling(ctx, duplicate)
	if err != nil || hidden.Ruled == "" {
		return err
	}
	if standing, err := s.statusRuling(ctx, into); err != nil || standing.Ruled != "" {
		return err
	}
	return readings.Refuse(readings.ErrInvalid, "A ruling gave this claim the status “%s”, which the merge would hide. Merge the other claim into this one.", hidden.Ruled)
}

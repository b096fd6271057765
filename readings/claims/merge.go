package claims

import (
	"cmp"
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
)

// Merger names the claim that a duplicate is merged into.
type Merger struct {
	Into     string `json:"into" doc:"The id of the claim that is to stand."`
	Opposite bool   `json:"opposite,omitempty" doc:"The duplicate is worded as that claim's denial, so affirming one is denying the other."`
	Reason   string `json:"reason,omitempty"`
}

// Merge redirects a duplicate to another claim. Nothing else moves, so it can be undone.
func (s Service) Merge(ctx context.Context, caller readings.Caller, key graph.Key, sent Merger) error {
	return readings.Edit(ctx, s.Library, caller, key, func(tx *graph.Tx, duplicate *graph.Claim) error {
		if duplicate.MergedInto != "" {
			return readings.Refuse(readings.ErrStale, "This claim has been merged into another already.")
		}
		if err := readings.MayEdit(ctx, s.Graph, caller, duplicate); err != nil {
			return err
		}
		into, err := readings.NamedClaim(ctx, s.Graph, "into", sent.Into)
		if err != nil {
			return err
		}
		if into.Key == duplicate.Key {
			return readings.Invalid("into", "These two are one claim already.")
		}
		return s.merge(ctx, tx, duplicate, into, sent)
	})
}

func (s Service) merge(ctx context.Context, tx *graph.Tx, duplicate, into *graph.Claim, sent Merger) error {
	if err := cmp.Or(s.refuseRegrouping(ctx, duplicate), s.refuseHidingRuling(ctx, duplicate, into)); err != nil {
		return err
	}
	duplicate.MergedInto, duplicate.Opposite = into.Key, sent.Opposite
	if into.Standing != graph.Accepted && duplicate.Standing != graph.Dismissed {
		into.Standing = duplicate.Standing
	}
	var in readings.Input
	tx.Log(graph.Event{Kind: graph.EventClaimsMerged, Value: duplicate.Wording, Reason: in.Line("reason", sent.Reason), About: []graph.Key{duplicate.Key, into.Key}})
	if err := in.Err(); err != nil {
		return err
	}
	return s.regroup(ctx, tx, duplicate, into)
}

// Unmerge lets a duplicate stand alone again, with all that it had. Its own steward may, or whoever may edit the other claim.
func (s Service) Unmerge(ctx context.Context, caller readings.Caller, key graph.Key, grounds readings.Grounds) error {
	return readings.Edit(ctx, s.Library, caller, key, func(tx *graph.Tx, duplicate *graph.Claim) error {
		if duplicate.MergedInto == "" {
			return readings.Refuse(readings.ErrStale, "This claim is not merged into another.")
		}
		from, err := s.Graph.FindClaim(ctx, duplicate.MergedInto)
		if err != nil {
			return err
		}
		if err := s.mayEditEither(ctx, caller, duplicate, from); err != nil {
			return err
		}
		var in readings.Input
		tx.Log(graph.Event{Kind: graph.EventMergeUndone, Value: duplicate.Wording, Reason: in.Line("reason", grounds.Reason), About: []graph.Key{duplicate.Key, from.Key}})
		if err := cmp.Or(in.Err(), s.refuseRegrouping(ctx, duplicate)); err != nil {
			return err
		}
		duplicate.MergedInto, duplicate.Opposite, duplicate.MergedBy = "", false, ""
		if err := s.keepApart(ctx, tx, duplicate, from); err != nil {
			return err
		}
		return s.regroup(ctx, tx, duplicate, from)
	})
}

// regroup writes both claims of a merge, and brings up to date what the duplicate's instances mean for each.
func (s Service) regroup(ctx context.Context, tx *graph.Tx, duplicate, other *graph.Claim) error {
	tx.Put(duplicate, other)
	found, err := readings.InstancesOf(ctx, s.Graph, duplicate.Key)
	if err != nil {
		return err
	}
	read, err := graph.Asserting[graph.Reading](ctx, s.Graph, graph.RecordKeys(found), graph.EdgeReads)
	if err != nil {
		return err
	}
	for _, instance := range found {
		if instance.Standing == graph.Accepted {
			duplicate.Standing = graph.Accepted
		}
	}
	assessment, err := graph.Find[graph.Assessment](ctx, s.Graph, duplicate.Assessment)
	for _, reading := range read {
		if reading.Counts() || reading.Ruled != "" {
			instances.MarkOutdated(tx, other)
		}
		// While it was merged, changes to its readings were told to the other claim.
		if assessment != nil && reading.Standing == graph.Accepted && max(reading.Created, reading.Ended) > assessment.Created {
			duplicate.Outdated = true
		}
	}
	return err
}

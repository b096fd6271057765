package readings

import (
	"cmp"
	"context"

	"stemma/graph"
)

// Merger names the claim that a duplicate is merged into.
type Merger struct {
	Into     string `json:"into" doc:"The id of the claim that is to stand."`
	Opposite bool   `json:"opposite,omitempty" doc:"The duplicate is worded as that claim's denial, so affirming one is denying the other."`
	Reason   string `json:"reason,omitempty"`
}

// Merge redirects a duplicate to another claim. Nothing else moves, so it can be undone.
func (d *Desk) Merge(ctx context.Context, caller Caller, key graph.Key, sent Merger) error {
	return d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		duplicate, err := graph.Load[graph.Claim](ctx, d.graph, key)
		if err != nil {
			return err
		}
		if duplicate.MergedInto != "" {
			return Refuse(ErrStale, "This claim has been merged into another already.")
		}
		if err := d.mayEdit(ctx, caller, duplicate); err != nil {
			return err
		}
		into, err := d.namedClaim(ctx, "into", sent.Into)
		if err != nil {
			return err
		}
		if into.Key == duplicate.Key {
			return Invalid("into", "These two are one claim already.")
		}
		return d.merge(ctx, tx, duplicate, into, sent)
	})
}

func (d *Desk) merge(ctx context.Context, tx *graph.Tx, duplicate, into *graph.Claim, sent Merger) error {
	if err := cmp.Or(d.refuseRegrouping(ctx, duplicate), d.refuseHidingRuling(ctx, duplicate, into)); err != nil {
		return err
	}
	duplicate.MergedInto, duplicate.Opposite = into.Key, sent.Opposite
	if into.Standing != graph.Accepted && duplicate.Standing != graph.Dismissed {
		into.Standing = duplicate.Standing
	}
	var in Input
	tx.Log(graph.Event{Kind: graph.EventClaimsMerged, Value: duplicate.Wording, Reason: in.Line("reason", sent.Reason), About: []graph.Key{duplicate.Key, into.Key}})
	if err := in.Err(); err != nil {
		return err
	}
	return d.regroup(ctx, tx, duplicate, into)
}

// Unmerge lets a duplicate stand alone again, with all that it had. Its own steward may, or whoever may edit the other claim.
func (d *Desk) Unmerge(ctx context.Context, caller Caller, key graph.Key, grounds Grounds) error {
	return d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		duplicate, err := graph.Load[graph.Claim](ctx, d.graph, key)
		if err != nil {
			return err
		}
		if duplicate.MergedInto == "" {
			return Refuse(ErrStale, "This claim is not merged into another.")
		}
		from, err := d.graph.FindClaim(ctx, duplicate.MergedInto)
		if err != nil {
			return err
		}
		if d.mayEdit(ctx, caller, duplicate) != nil {
			if err := d.mayEdit(ctx, caller, from); err != nil {
				return err
			}
		}
		var in Input
		tx.Log(graph.Event{Kind: graph.EventMergeUndone, Value: duplicate.Wording, Reason: in.Line("reason", grounds.Reason), About: []graph.Key{duplicate.Key, from.Key}})
		if err := cmp.Or(in.Err(), d.refuseRegrouping(ctx, duplicate)); err != nil {
			return err
		}
		duplicate.MergedInto, duplicate.Opposite, duplicate.MergedBy = "", false, ""
		if err := d.keepApart(ctx, tx, duplicate, from); err != nil {
			return err
		}
		return d.regroup(ctx, tx, duplicate, from)
	})
}

// regroup writes both claims of a merge, and brings up to date what the duplicate's instances mean for each.
func (d *Desk) regroup(ctx context.Context, tx *graph.Tx, duplicate, other *graph.Claim) error {
	tx.Put(duplicate, other)
	instances, err := d.instancesOf(ctx, duplicate.Key)
	if err != nil {
		return err
	}
	readings, err := graph.Asserting[graph.Reading](ctx, d.graph, instanceKeys(instances), graph.EdgeReads)
	if err != nil {
		return err
	}
	for _, instance := range instances {
		if instance.Standing == graph.Accepted {
			duplicate.Standing = graph.Accepted
		}
	}
	assessed, err := graph.LoadAll[graph.Assessment](ctx, d.graph, []graph.Key{duplicate.Assessment})
	for _, reading := range readings {
		if reading.Counts() || reading.Ruled != "" {
			readingsChanged(tx, other)
		}
		// While it was merged, changes to its readings were told to the other claim.
		if assessment := assessed[duplicate.Assessment]; assessment != nil && reading.Standing == graph.Accepted && max(reading.Created, reading.Ended) > assessment.Created {
			duplicate.Outdated = true
		}
	}
	return err
}

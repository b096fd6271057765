package readings

import (
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings/alarm"
)

// Weighing says that a claim's steward has looked into an alarm.
type Weighing struct {
	Alarm  string `json:"alarm" doc:"The alarm's id."`
	Reason string `json:"reason,omitempty" doc:"What you concluded."`
}

// AlarmID names a cause with all that is known against it, so that further news makes another alarm.
func AlarmID(cause *alarm.Cause) string { return Revision(cause.Marks()...) }

// WeighAlarm takes an alarm on a claim out of the queue for good. It still shows on the claim, and no verdict changes.
func (d *Desk) WeighAlarm(ctx context.Context, caller Caller, key graph.Key, sent Weighing) error {
	return d.onClaim(ctx, caller, key, func(tx *graph.Tx, claim *graph.Claim) error {
		if err := d.mayEdit(ctx, caller, claim); err != nil {
			return err
		}
		found, _, err := alarm.OnClaims(ctx, d.graph, []graph.Key{claim.Key}, alarm.Everywhere)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(found[claim.Key], func(a alarm.Alarm) bool { return AlarmID(a.Cause) == strings.TrimSpace(sent.Alarm) })
		if at < 0 {
			return Refuse(ErrStale, "This claim has no such alarm now. It has ended, or there is further news; open the claim again.")
		}
		weighed := found[claim.Key][at]
		if weighed.WeighedFor(claim) {
			return nil
		}
		var in Input
		claim.Weighed = slices.Compact(slices.Sorted(slices.Values(append(claim.Weighed, weighed.Marks()...))))
		tx.Put(claim)
		tx.Log(graph.Event{Kind: graph.EventAlarmWeighed, Value: weighed.Source.ID, Reason: in.Line("reason", sent.Reason), About: []graph.Key{claim.Key}})
		return in.Err()
	})
}

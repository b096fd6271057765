package alarms

import (
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/alarms/trace"
)

// Weighing says that a claim's steward has looked into an alarm.
type Weighing struct {
	Alarm  string `json:"alarm" doc:"The alarm's id."`
	Reason string `json:"reason,omitempty" doc:"What you concluded."`
}

// AlarmID names a cause with all that is known against it, so that further news makes another alarm.
func AlarmID(cause *trace.Cause) string { return readings.Revision(cause.Marks()...) }

// WeighAlarm takes an alarm on a claim out of the queue for good. It still shows on the claim, and no verdict changes.
func (s Service) WeighAlarm(ctx context.Context, caller readings.Caller, key graph.Key, sent Weighing) error {
	return s.OnClaim(ctx, caller, key, func(tx *graph.Tx, claim *graph.Claim) error {
		if err := readings.MayEdit(ctx, s.Graph, caller, claim); err != nil {
			return err
		}
		found, _, err := trace.OnClaims(ctx, s.Graph, []graph.Key{claim.Key}, trace.Everywhere)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(found[claim.Key], func(a trace.Alarm) bool { return AlarmID(a.Cause) == strings.TrimSpace(sent.Alarm) })
		if at < 0 {
			return readings.Refuse(readings.ErrStale, "This claim has no such alarm now. It has ended, or there is further news; open the claim again.")
		}
		weighed := found[claim.Key][at]
		if weighed.WeighedFor(claim) {
			return nil
		}
		var in readings.Input
		claim.Weighed = slices.Compact(slices.Sorted(slices.Values(append(claim.Weighed, weighed.Marks()...))))
		tx.Put(claim)
		tx.Log(graph.Event{Kind: graph.EventAlarmWeighed, Value: weighed.Source.ID, Reason: in.Line("reason", sent.Reason), About: []graph.Key{claim.Key}})
		return in.Err()
	})
}

package readings

import (
	"context"

	"stemma/graph"
)

// Grounds say why something is done.
type Grounds struct {
	Reason string `json:"reason,omitempty"`
}

// WithdrawReading takes the caller's reading out of the totals. It stays on record.
func (d *Desk) WithdrawReading(ctx context.Context, caller Caller, key graph.Key, grounds Grounds) error {
	return d.asSteward(ctx, caller, func(tx *graph.Tx) error {
		reading, at, err := d.standingReading(ctx, key)
		if err != nil {
			return err
		}
		if reading.Steward != tx.Actor {
			return Refuse(ErrForbidden, "Only the steward who recorded a reading can withdraw it.")
		}
		if err := undisputed(reading.Dispute, "reading"); err != nil {
			return err
		}
		var in Input
		reason := in.Required("reason", in.Line("reason", grounds.Reason))
		if reading.Counts() {
			readingsChanged(tx, at.claim)
		}
		end(tx, at, reading, graph.EventReadingWithdrawn, reason)
		return in.Err()
	})
}

// AcceptReading lets a model's reading count among people's verdicts.
func (d *Desk) AcceptReading(ctx context.Context, caller Caller, key graph.Key) error {
	return d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		reading, at, err := d.standingReading(ctx, key)
		if err != nil || reading.Standing == graph.Accepted {
			return err
		}
		reading.Standing = graph.Accepted
		at.accept(tx)
		readingsChanged(tx, at.claim)
		tx.Put(reading, at.instance)
		tx.Log(graph.Event{Kind: graph.EventReadingAccepted, Value: string(reading.Verdict), About: at.about(key)})
		return nil
	})
}

// DismissReading sets a model's suggested reading aside.
func (d *Desk) DismissReading(ctx context.Context, caller Caller, key graph.Key, grounds Grounds) error {
	return d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		reading, at, err := d.standingReading(ctx, key)
		if err != nil {
			return err
		}
		if reading.Standing != graph.Suggested {
			return Refuse(ErrForbidden, "Only a model's reading that no one has accepted can be dismissed.")
		}
		var in Input
		reading.Standing = graph.Dismissed
		end(tx, at, reading, graph.EventReadingDismissed, in.Line("reason", grounds.Reason))
		return in.Err()
	})
}

func (d *Desk) standingReading(ctx context.Context, key graph.Key) (*graph.Reading, spot, error) {
	reading, err := graph.Load[graph.Reading](ctx, d.graph, key)
	if err != nil {
		return nil, spot{}, err
	}
	if reading.State != graph.ReadingCurrent {
		return nil, spot{}, Refuse(ErrStale, "This reading has been %s already.", reading.State)
	}
	at, err := d.spot(ctx, reading.Instance)
	return reading, at, err
}

func end(tx *graph.Tx, at spot, reading *graph.Reading, kind graph.EventKind, reason string) {
	reading.State, reading.Ended, reading.Reason = graph.ReadingWithdrawn, tx.Now, reason
	tx.Put(reading, at.instance)
	tx.Log(graph.Event{Kind: kind, Value: string(reading.Verdict), Reason: reason, About: at.about(reading.Key)})
}

package instances

import (
	"context"

	"stemma/graph"
	"stemma/readings"
)

// Confirming says that a reading holds for a source's new text too.
type Confirming struct {
	readings.Grounds
	Text string `json:"text,omitempty" doc:"The hash of the text that you looked at, to be told if a later one has come."`
}

// ConfirmReading takes the mark off the caller's reading of a quote that has changed. The reading stays as it was made.
func (s Service) ConfirmReading(ctx context.Context, caller readings.Caller, key graph.Key, sent Confirming) error {
	return s.AsSteward(ctx, caller, func(tx *graph.Tx) error {
		reading, at, err := s.standingReading(ctx, key)
		switch {
		case err != nil:
			return err
		case reading.Steward != tx.Actor:
			return readings.Refuse(readings.ErrForbidden, "Only the steward who recorded a reading can confirm it.")
		case sent.Text != "" && sent.Text != at.Source.CurrentText:
			return readings.Refuse(readings.ErrStale, "The source’s current text is not the one that you looked at. Open the source again, and confirm the reading there.")
		case !reading.QuoteChanged(at.Instance, at.Source):
			return nil
		}
		var in readings.Input
		reading.Confirmed = &graph.Confirmation{Text: at.Source.CurrentText, At: tx.Now}
		tx.Put(reading)
		tx.Log(graph.Event{Kind: graph.EventReadingConfirmed, Value: string(reading.Verdict), Reason: in.Line("reason", sent.Reason), About: at.About(key)})
		return in.Err()
	})
}

// WithdrawReading takes the caller's reading out of the totals. It stays on record.
func (s Service) WithdrawReading(ctx context.Context, caller readings.Caller, key graph.Key, grounds readings.Grounds) error {
	return s.AsSteward(ctx, caller, func(tx *graph.Tx) error {
		reading, at, err := s.standingReading(ctx, key)
		if err != nil {
			return err
		}
		if reading.Steward != tx.Actor {
			return readings.Refuse(readings.ErrForbidden, "Only the steward who recorded a reading can withdraw it.")
		}
		if err := readings.Undisputed(reading.Dispute, "reading"); err != nil {
			return err
		}
		var in readings.Input
		reason := in.Required("reason", in.Line("reason", grounds.Reason))
		if reading.Counts() {
			MarkOutdated(tx, at.Claim)
		}
		endReading(tx, at, reading, graph.EventReadingWithdrawn, reason)
		return in.Err()
	})
}

// AcceptReading lets a model's reading count among people's verdicts.
func (s Service) AcceptReading(ctx context.Context, caller readings.Caller, key graph.Key) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		reading, at, err := s.standingReading(ctx, key)
		if err != nil || reading.Standing == graph.Accepted {
			return err
		}
		reading.Standing = graph.Accepted
		at.Accept(tx)
		MarkOutdated(tx, at.Claim)
		tx.Put(reading, at.Instance)
		tx.Log(graph.Event{Kind: graph.EventReadingAccepted, Value: string(reading.Verdict), About: at.About(key)})
		return nil
	})
}

// DismissReading sets a model's suggested reading aside.
func (s Service) DismissReading(ctx context.Context, caller readings.Caller, key graph.Key, grounds readings.Grounds) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		reading, at, err := s.standingReading(ctx, key)
		if err != nil {
			return err
		}
		if reading.Standing != graph.Suggested {
			return readings.Refuse(readings.ErrForbidden, "Only a model's reading that no one has accepted can be dismissed.")
		}
		var in readings.Input
		reading.Standing = graph.Dismissed
		endReading(tx, at, reading, graph.EventReadingDismissed, in.Line("reason", grounds.Reason))
		return in.Err()
	})
}

func (s Service) standingReading(ctx context.Context, key graph.Key) (*graph.Reading, Loaded, error) {
	reading, err := graph.Load[graph.Reading](ctx, s.Graph, key)
	if err != nil {
		return nil, Loaded{}, err
	}
	if reading.State != graph.ReadingCurrent {
		return nil, Loaded{}, readings.Refuse(readings.ErrStale, "This reading has been %s already.", reading.State)
	}
	at, err := Load(ctx, s.Graph, reading.Instance)
	return reading, at, err
}

func endReading(tx *graph.Tx, at Loaded, reading *graph.Reading, kind graph.EventKind, reason string) {
	reading.State, reading.Ended, reading.Reason = graph.ReadingWithdrawn, tx.Now, reason
	tx.Put(reading, at.Instance)
	tx.Log(graph.Event{Kind: kind, Value: string(reading.Verdict), Reason: reason, About: at.About(reading.Key)})
}

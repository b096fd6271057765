package readings

import (
	"context"

	"stemma/graph"
)

// Confirming says that a reading holds for a source's new text too.
type Confirming struct {
	Grounds
	Text string `json:"text,omitempty" doc:"The hash of the text that you looked at, to be told if a later one has come."`
}

// ConfirmReading takes the mark off the caller's reading of a quote that has changed. The reading stays as it was made.
func (d *Desk) ConfirmReading(ctx context.Context, caller Caller, key graph.Key, sent Confirming) error {
	return d.asSteward(ctx, caller, func(tx *graph.Tx) error {
		reading, at, err := d.standingReading(ctx, key)
		switch {
		case err != nil:
			return err
		case reading.Steward != tx.Actor:
			return Refuse(ErrForbidden, "Only the steward who recorded a reading can confirm it.")
		case sent.Text != "" && sent.Text != at.source.CurrentText:
			return Refuse(ErrStale, "The source’s current text is not the one that you looked at. Open the source again, and confirm the reading there.")
		case !reading.QuoteChanged(at.instance, at.source):
			return nil
		}
		var in Input
		reading.Confirmed = &graph.Confirmation{Text: at.source.CurrentText, At: tx.Now}
		tx.Put(reading)
		tx.Log(graph.Event{Kind: graph.EventReadingConfirmed, Value: string(reading.Verdict), Reason: in.Line("reason", sent.Reason), About: at.about(key)})
		return in.Err()
	})
}

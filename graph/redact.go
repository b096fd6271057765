package graph

import (
	"context"
	"encoding/json"
)

// Words gives the redaction's fields as a JSON object, under the names that they have in an event.
func (r Redaction) Words() json.RawMessage {
	words, _ := json.Marshal(struct { //nolint:errchkjson // strings always encode
		Value    string `json:"value,omitempty"`
		Previous string `json:"previous,omitempty"`
		Reason   string `json:"reason,omitempty"`
	}{r.Value, r.Previous, r.Reason})
	return words
}

func (e Event) redaction() Redaction {
	return Redaction{Seq: e.Seq, Value: e.Value, Previous: e.Previous, Reason: e.Reason}
}

// Redact gives logged events the Value, Previous and Reason that they have here. Followers of the log do not hear of it.
func (tx *Tx) Redact(events ...Event) {
	for _, event := range events {
		tx.redactions = append(tx.redactions, event.redaction())
	}
}

// RedactEvents lets edit change the Value, Previous and Reason of each event about any of the nodes, or of every
// event if none is given. It writes a page at a time, so whoever calls it must do so again after a failure.
func (g *Graph) RedactEvents(ctx context.Context, about []Key, edit func(*Event)) error {
	const pageSize = 1000
	for query := (EventQuery{About: about, Limit: pageSize}); ; {
		page, err := g.store.Events(ctx, query)
		if err != nil || len(page.Events) == 0 {
			return err
		}
		query.After = page.Events[len(page.Events)-1].Seq
		tx := &Tx{}
		for _, event := range page.Events {
			logged := event.redaction()
			if edit(&event); event.redaction() != logged {
				tx.Redact(event)
			}
		}
		if err := g.commit(ctx, tx); err != nil {
			return err
		}
	}
}

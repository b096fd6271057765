package graph

import (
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

// Redact gives logged events the Value, Previous and Reason that they have here. Followers of the log do not hear of it.
func (tx *Tx) Redact(events ...Event) {
	for _, event := range events {
		tx.redactions = append(tx.redactions, Redaction{Seq: event.Seq, Value: event.Value, Previous: event.Previous, Reason: event.Reason})
	}
}

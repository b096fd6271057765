package graph

import (
	"slices"

	"stemma/segment"
)

// Requote places the instance at other words, in a text that does not hold its quote.
func (i *Instance) Requote(anchor segment.Anchor) {
	i.Requoted, i.Anchors = append(i.Requoted, len(i.Anchors)), append(i.Anchors, anchor)
}

// QuoteChanged reports whether a quote that one text holds is missing from the current one, was placed at other words there,
// or stands in a sentence that says something else.
// Unequal anchors alone say nothing, since two formats spell the same words differently.
func (i *Instance) QuoteChanged(from, to string) bool {
	in := func(text string) int {
		return slices.IndexFunc(i.Anchors, func(anchor segment.Anchor) bool { return anchor.Text == text })
	}
	was, now := in(from), in(to)
	if was < 0 || now < 0 {
		return was >= 0
	}
	between := func(at int) bool { return min(was, now) < at && at <= max(was, now) }
	before, after := i.Anchors[was], i.Anchors[now]
	return i.Changes.between(from, to) ||
		slices.ContainsFunc(i.Requoted, between) && before.Prefix+before.Exact+before.Suffix != after.Prefix+after.Exact+after.Suffix
}

// Confirmation says that a reading's steward looked at a later text, and stands by the reading.
type Confirmation struct {
	Text string `json:"text"`
	At   Time   `json:"at"`
}

// EventReadingConfirmed has the verdict as its value.
const EventReadingConfirmed EventKind = "reading_confirmed"

// LastSeen gives the hash of the text for which the reading was recorded or last confirmed.
func (r *Reading) LastSeen() string {
	if r.Confirmed != nil {
		return r.Confirmed.Text
	}
	return r.Text
}

// QuoteChanged reports whether a current reading needs another look, because the source no longer says what was read or weighed.
func (r *Reading) QuoteChanged(instance *Instance, source *Source) bool {
	return r.State == ReadingCurrent && (instance.QuoteChanged(r.LastSeen(), source.CurrentText) || r.Changes.between(r.LastSeen(), source.CurrentText))
}

package readings

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
)

// NewReading is a steward's verdict as it is sent.
type NewReading struct {
	Verdict  graph.Verdict `json:"verdict" doc:"supports, overstates, understates, asserts_without_evidence, evidence_not_shown, contradicts_own_evidence or unclear."`
	Note     string        `json:"note,omitempty" doc:"Markdown."`
	Extent   graph.Extent  `json:"extent,omitempty" doc:"whole, or excerpt (the default)."`
	Weighed  []string      `json:"weighed,omitempty" doc:"Ids of passages in the source's current text."`
	Findings []graph.Key   `json:"findings,omitempty" doc:"Findings of examinations of the source."`
	Reason   string        `json:"reason,omitempty" doc:"Why you revise your earlier reading; needed if you have one."`
	Text     string        `json:"text,omitempty" doc:"The hash of the text that you read. Refused if that is no longer the current one."`
	Revision string        `json:"revision,omitempty" doc:"The instance's reading_revision that you started from."`
}

// ReadingRevision is the state that a steward's next reading starts from.
func ReadingRevision(wording string, own graph.Key) string { return Revision(wording, string(own)) }

// RecordReading records the caller's reading of an instance. Their earlier one stays on record, as revised.
func (d *Desk) RecordReading(ctx context.Context, caller Caller, instance graph.Key, sent NewReading) (key graph.Key, err error) {
	err = d.asSteward(ctx, caller, func(tx *graph.Tx) error {
		at, err := d.spot(ctx, instance)
		if err == nil {
			key, err = d.read(ctx, tx, caller, at, sent)
		}
		return err
	})
	return key, err
}

func (d *Desk) read(ctx context.Context, tx *graph.Tx, caller Caller, at spot, sent NewReading) (graph.Key, error) {
	reading, err := d.draftReading(ctx, tx, caller, at, sent)
	if err != nil {
		return "", err
	}
	earlier, err := d.currentReading(ctx, at.instance.Key, tx.Actor)
	if err != nil {
		return "", err
	}
	// A request that is sent twice, because its answer was lost, is one reading.
	if earlier != nil && sameReading(earlier, reading) {
		return earlier.Key, nil
	}
	count, err := d.count(ctx, at)
	if err != nil {
		return "", err
	}
	reading = count.Marked(reading)
	event := graph.Event{Kind: graph.EventReadingRecorded, Value: string(reading.Verdict), About: at.about(reading.Key)}
	if err := revise(tx, at, earlier, sent, &event); err != nil {
		return "", err
	}
	if reading.Counts() {
		at.accept(tx)
	}
	if reading.Counts() || earlier != nil && earlier.Standing == graph.Accepted {
		readingsChanged(tx, at.claim)
	}
	// Putting the instance makes two first readings by one steward take turns.
	tx.Put(reading, at.instance)
	tx.Log(event)
	return reading.Key, nil
}

func (s spot) takesReadings() error {
	switch {
	case s.instance.Standing == graph.Dismissed:
		return Refuse(ErrInvalid, "This instance has been dismissed. Restore it, and then record the reading.")
	case s.instance.Voice == graph.Reported:
		return Refuse(ErrInvalid, "Here the source reports another's finding. A reading judges a source's own findings.")
	}
	return nil
}

func (d *Desk) draftReading(ctx context.Context, tx *graph.Tx, caller Caller, at spot, sent NewReading) (reading *graph.Reading, err error) {
	if err := at.takesReadings(); err != nil {
		return nil, err
	}
	if sent.Text != "" && sent.Text != at.source.CurrentText {
		return nil, Refuse(ErrStale, "The source’s current text is not the one that you read. Nothing was saved; load the page again, and look at the quote there.")
	}
	var in Input
	reading = &graph.Reading{
		Meta: graph.Meta{Key: graph.NewKey(graph.LabelReading)}, Instance: at.instance.Key, Source: at.source.Key, Steward: tx.Actor,
		Verdict: OneOf(&in, "verdict", sent.Verdict, graph.Verdicts()),
		Extent:  OneOf(&in, "extent", cmp.Or(sent.Extent, graph.ReadExcerpt), graph.Extents()),
		Note:    in.Note("note", sent.Note),
		Text:    at.source.CurrentText, Wording: at.claim.Wording,
		State: graph.ReadingCurrent, Standing: caller.standing(), Created: tx.Now,
	}
	if err := in.Err(); err != nil {
		return nil, err
	}
	if anchor, ok := at.instance.AnchorIn(reading.Text); ok {
		reading.Anchor = &anchor
	}
	if reading.Weighed, err = d.weighedPassages(ctx, reading.Text, sent.Weighed); err != nil {
		return nil, err
	}
	reading.Findings, err = d.weighedFindings(ctx, at.source.Key, sent.Findings)
	return reading, err
}

// revise ends the steward's earlier reading, if there is one, once the request is shown to know of it.
func revise(tx *graph.Tx, at spot, earlier *graph.Reading, sent NewReading, event *graph.Event) error {
	if earlier == nil {
		return unchanged(sent.Revision, ReadingRevision(at.claim.Wording, ""), "The claim was reworded, or your reading withdrawn, in the meantime. The claim now reads “%s”.", at.claim.Wording)
	}
	if err := undisputed(earlier.Dispute, "reading"); err != nil {
		return err
	}
	if err := unchanged(sent.Revision, ReadingRevision(at.claim.Wording, earlier.Key),
		"The claim or your reading changed in the meantime. The claim now reads “%s”, and your verdict is “%s”.", at.claim.Wording, earlier.Verdict); err != nil {
		return err
	}
	var in Input
	if event.Reason = in.Line("reason", sent.Reason); event.Reason == "" {
		return Invalid("reason", "You have read this instance before. Give a reason for revising that reading.")
	}
	event.Previous = string(earlier.Verdict)
	earlier.State, earlier.Ended, earlier.Reason = graph.ReadingRevised, tx.Now, event.Reason
	tx.Put(earlier)
	return in.Err()
}

func sameReading(a, b *graph.Reading) bool {
	return a.Verdict == b.Verdict && a.Note == b.Note && a.Extent == b.Extent && a.Text == b.Text && a.Wording == b.Wording &&
		(a.Anchor == nil) == (b.Anchor == nil) && (a.Anchor == nil || *a.Anchor == *b.Anchor) &&
		slices.Equal(a.Weighed, b.Weighed) && slices.Equal(a.Findings, b.Findings)
}

func (d *Desk) currentReading(ctx context.Context, instance, steward graph.Key) (current *graph.Reading, err error) {
	all, err := graph.ReadingsByInstance.All(ctx, d.graph, string(instance))
	for _, reading := range all {
		if reading.Steward == steward && reading.State == graph.ReadingCurrent {
			current = reading
		}
	}
	return current, err
}

// isRead reports whether any verdict counts for the instance: a person's, or a ruling's.
func (d *Desk) isRead(ctx context.Context, instance graph.Key) (bool, error) {
	all, err := graph.ReadingsByInstance.All(ctx, d.graph, string(instance))
	if err != nil || len(all) == 0 {
		return false, err
	}
	at, err := d.spot(ctx, instance)
	if err != nil {
		return false, err
	}
	count, err := d.count(ctx, at)
	return len(count.Counted) > 0, err
}

package readings

import (
	"cmp"
	"context"
	"slices"

	"stemma/internal/graph"
	"stemma/internal/segment"
)

// NewReading is a steward's verdict as it is sent.
type NewReading struct {
	Verdict graph.Verdict `json:"verdict"`
	Note    string        `json:"note,omitempty" doc:"Markdown."`
	Extent  graph.Extent  `json:"extent,omitempty" doc:"whole, or excerpt (the default)."`
	Weighed []string      `json:"weighed,omitempty" doc:"Ids of passages in the source's current text."`
}

// RecordReading records the caller's reading of an instance. Their earlier one stays on record, as revised.
func (d *Desk) RecordReading(ctx context.Context, caller Caller, instanceKey graph.Key, sent NewReading) (graph.Key, error) {
	key := graph.NewKey(graph.LabelReading)
	return key, d.asSteward(ctx, caller, func(tx *graph.Tx) error {
		var in Input
		reading := &graph.Reading{
			Meta: graph.Meta{Key: key}, Instance: instanceKey, Steward: tx.Actor,
			Verdict: OneOf(&in, "verdict", sent.Verdict, graph.Verdicts()),
			Extent:  OneOf(&in, "extent", cmp.Or(sent.Extent, graph.ReadExcerpt), graph.Extents()),
			Note:    in.Note("note", sent.Note),
			State:   graph.ReadingCurrent, Standing: caller.standing(), Created: tx.Now,
		}
		if err := in.Err(); err != nil {
			return err
		}
		place, err := d.place(ctx, instanceKey)
		if err != nil {
			return err
		}
		reading.Source, reading.Text, reading.Wording = place.source.Key, place.source.CurrentText, place.claim.Wording
		if anchor, ok := place.instance.AnchorIn(reading.Text); ok {
			reading.Anchor = &anchor
		}
		if reading.Weighed, err = d.passagesOf(ctx, reading.Text, sent.Weighed); err != nil {
			return err
		}
		event := graph.Event{Kind: graph.EventReadingRecorded, Value: string(reading.Verdict), About: place.about(key)}
		earlier, err := d.currentReading(ctx, instanceKey, tx.Actor)
		if err != nil {
			return err
		}
		if earlier != nil {
			earlier.State, earlier.Ended = graph.ReadingRevised, tx.Now
			event.Previous = string(earlier.Verdict)
			tx.Put(earlier)
		}
		// Putting the instance makes two first readings by one steward take turns.
		tx.Put(reading, place.instance)
		tx.Log(event)
		return nil
	})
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

// passagesOf checks ids against a text, and returns each once, in reading order.
func (d *Desk) passagesOf(ctx context.Context, hash string, ids []string) ([]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	text, err := d.blobs.Text(ctx, hash)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if !slices.ContainsFunc(text.Passages, func(passage segment.Passage) bool { return passage.ID == id }) {
			return nil, Invalid("weighed", "The source's current text has no passage %q.", id)
		}
	}
	var ordered []string
	for _, passage := range text.Passages {
		if slices.Contains(ids, passage.ID) {
			ordered = append(ordered, passage.ID)
		}
	}
	return ordered, nil
}

// place is an instance with the two records that it joins.
type place struct {
	instance *graph.Instance
	claim    *graph.Claim
	source   *graph.Source
}

func (d *Desk) place(ctx context.Context, key graph.Key) (p place, err error) {
	if p.instance, err = graph.Load[graph.Instance](ctx, d.graph, key); err != nil {
		return p, err
	}
	if p.claim, err = graph.Load[graph.Claim](ctx, d.graph, p.instance.Claim); err != nil {
		return p, err
	}
	p.source, err = graph.Load[graph.Source](ctx, d.graph, p.instance.Source)
	return p, err
}

// about lists the histories in which an event at this place stands.
func (p place) about(nearer ...graph.Key) []graph.Key {
	return append(nearer, p.instance.Key, p.claim.Key, p.source.Key)
}

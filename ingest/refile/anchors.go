package refile

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/reanchor"
	"stemma/readings/changes"
	"stemma/segment"
)

// quoted is a record that quotes its source.
type quoted struct {
	record  graph.Record
	quote   string
	anchors *[]segment.Anchor
}

func (w *work) quotesOf(source graph.Key) (quotes []quoted) {
	for _, instance := range w.instances {
		if instance.Source == source {
			quotes = append(quotes, quoted{instance, instance.Quote, &instance.Anchors})
		}
	}
	for _, link := range w.links {
		if link.Source == source && !link.Whole() {
			quotes = append(quotes, quoted{link, link.Quote, &link.Anchors})
		}
	}
	for _, finding := range w.findings {
		// A finding may not have followed its examination yet.
		if examination, _ := w.byKey[finding.Examination].(*graph.Examination); examination.Source == source {
			quotes = append(quotes, quoted{finding, finding.Quote, &finding.Anchors})
		}
	}
	return quotes
}

// anchorInCurrent looks in a source's current text for the quotes that have no place in it, and notes what it has changed.
func (w *work) anchorInCurrent(ctx context.Context, blobs *blob.Store, source *graph.Source) error {
	if source.CurrentText == "" {
		return nil
	}
	text, err := blobs.Text(ctx, source.CurrentText)
	if err != nil {
		return err
	}
	finder := reanchor.In(source.CurrentText, text)
	for _, q := range w.quotesOf(source.Key) {
		if slices.Contains(textsOf(*q.anchors), source.CurrentText) {
			continue
		}
		if anchor, found := finder.Find(q.quote, *q.anchors); found {
			*q.anchors = append(*q.anchors, anchor)
			w.tx.Put(q.record)
		}
	}
	return w.noteChanges(ctx, blobs, source)
}

func (w *work) noteChanges(ctx context.Context, blobs *blob.Store, source *graph.Source) error {
	_, err := changes.For(ctx, blobs, source).Note(w.tx, changes.Work{Instances: w.instances, Readings: w.readings, Links: w.links, Findings: w.findings})
	return err
}

// dropStrayAnchors drops the places in texts that are no longer the source's, but for those that a person chose.
func (w *work) dropStrayAnchors(source *graph.Source) {
	for _, q := range w.quotesOf(source.Key) {
		instance, isInstance := q.record.(*graph.Instance)
		var kept []segment.Anchor
		var requoted []int
		for i, anchor := range *q.anchors {
			if isInstance && slices.Contains(instance.Requoted, i) {
				requoted = append(requoted, len(kept))
			} else if _, held := source.Text(anchor.Text); !held {
				continue
			}
			kept = append(kept, anchor)
		}
		if len(kept) == len(*q.anchors) {
			continue
		}
		if *q.anchors = kept; isInstance {
			instance.Requoted = requoted
		}
		w.tx.Put(q.record)
	}
}

// rehouseReadings points a reading that was made in a text which has left at the same quote in the source's own,
// so that it outlives that text's removal. It still names the text that was read.
func (w *work) rehouseReadings(source *graph.Source) {
	for _, reading := range w.readings {
		instance, _ := w.byKey[reading.Instance].(*graph.Instance)
		if reading.Source != source.Key || reading.Anchor == nil || instance == nil {
			continue
		}
		if _, held := source.Text(reading.Anchor.Text); held {
			continue
		}
		if anchor, found := instance.AnchorIn(source.CurrentText); found {
			reading.Anchor = &anchor
			w.tx.Put(reading)
		}
	}
}

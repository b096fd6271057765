// Package changes finds what a source's current text has changed under people's verdicts: the sentences that they
// quote and the passages that they weighed. The records keep the answer, so that no page has to open two texts.
package changes

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/segment"
)

// Work is what was recorded about a source. Records of other sources are passed over.
type Work struct {
	Instances []*graph.Instance
	Readings  []*graph.Reading
	Links     []*graph.Link
	Findings  []*graph.Finding
}

// Load reads the work on a source.
func Load(ctx context.Context, g *graph.Graph, source graph.Key) (work Work, err error) {
	if work.Instances, err = graph.InstancesBySource.All(ctx, g, string(source)); err != nil {
		return work, err
	}
	if work.Readings, err = graph.ReadingsBySource.All(ctx, g, string(source)); err != nil {
		return work, err
	}
	if work.Links, err = graph.LinksBySource.All(ctx, g, string(source)); err != nil {
		return work, err
	}
	edges, err := g.AllEdges(ctx, []graph.Key{source}, graph.In, graph.EdgeExamines)
	if err != nil || len(edges) == 0 {
		return work, err
	}
	examinations := graph.Vias(edges)
	work.Findings, err = graph.Asserting[graph.Finding](ctx, g, examinations, graph.EdgeFindingOf)
	return work, err
}

// Note brings the work's Changes up to date with the current text, in which it must have been anchored.
// It reports whether it put any record.
func (c *Comparer) Note(tx *graph.Tx, work Work) (wrote bool, err error) {
	note := func(record graph.Record, held *graph.TextChanges, since []string) {
		if held.Set(c.source.CurrentText, since) {
			tx.Put(record)
			wrote = true
		}
	}
	instances, findings := map[graph.Key]*graph.Instance{}, map[graph.Key]*graph.Finding{}
	for _, instance := range work.Instances {
		if instances[instance.Key] = instance; instance.Source == c.source.Key {
			note(instance, &instance.Changes, c.rewordedSince(instance.Anchors))
		}
	}
	for _, link := range work.Links {
		if link.Source == c.source.Key {
			note(link, &link.Changes, c.rewordedSince(link.Anchors))
		}
	}
	for _, finding := range work.Findings {
		if findings[finding.Key] = finding; finding.Source == c.source.Key {
			note(finding, &finding.Changes, c.rewordedSince(finding.Anchors))
		}
	}
	for _, reading := range work.Readings {
		if instance := instances[reading.Instance]; instance != nil && reading.Source == c.source.Key {
			note(reading, &reading.Changes, c.groundsChangedSince(reading, instance, findings))
		}
	}
	return wrote, c.err
}

// rewordedSince lists the texts in which a quote's sentence said something else than in the current one.
func (c *Comparer) rewordedSince(anchors []segment.Anchor) (texts []string) {
	now, found := (&graph.Instance{Anchors: anchors}).AnchorIn(c.source.CurrentText)
	for _, was := range anchors {
		if found && !c.SameSentence(was, now) {
			texts = append(texts, was.Text)
		}
	}
	return texts
}

// groundsChangedSince lists the texts since which a reading's grounds have changed. Any of them may be the one
// for which it was confirmed, or ruled on.
func (c *Comparer) groundsChangedSince(reading *graph.Reading, instance *graph.Instance, findings map[graph.Key]*graph.Finding) (texts []string) {
	seen := []string{reading.Text, reading.LastSeen()}
	for _, text := range c.source.Texts {
		seen = append(seen, text.Hash)
	}
	for _, text := range seen {
		if text == "" || text == c.source.CurrentText {
			continue
		}
		findingChanged := func(key graph.Key) bool {
			return findings[key] != nil && findings[key].ChangedBetween(text, c.source.CurrentText)
		}
		passageChanged := func(weighed graph.Weighed) bool { return c.passageChanged(reading.Text, weighed.Passage, text) }
		if c.leftBehind(reading, instance, text) || slices.ContainsFunc(reading.Findings, findingChanged) || slices.ContainsFunc(reading.Weighed, passageChanged) {
			texts = append(texts, text)
		}
	}
	return texts
}

// leftBehind reports whether a reading was made in a text that has left the source, on words that the source does not say.
// The instance has no place in such a text, so only the reading can tell.
func (c *Comparer) leftBehind(reading *graph.Reading, instance *graph.Instance, seen string) bool {
	if _, held := c.source.Text(seen); held || reading.Anchor == nil {
		return false
	}
	now, found := instance.AnchorIn(c.source.CurrentText)
	// The reading's anchor is moved to a text that stays, so what was found before that must be kept.
	wasMarked := reading.Anchor.Text != reading.Text && slices.Contains(reading.Changes.Since, seen)
	return !found || wasMarked || !c.SameSentence(*reading.Anchor, now)
}

// Comparer sets a source's other texts beside its current one, and opens each at most once.
type Comparer struct {
	source *graph.Source
	open   func(hash string) (*segment.Text, error)
	texts  map[string]*opened
	// err is the first outage. A text that is only lost or damaged counts as changed, since nothing shows that it is not.
	err error
}

// For makes a comparer for the length of one change.
func For(ctx context.Context, blobs *blob.Store, source *graph.Source) *Comparer {
	c := &Comparer{source: source, texts: map[string]*opened{}}
	c.open = func(hash string) (*segment.Text, error) {
		text, err := blobs.Text(ctx, hash)
		if err != nil && c.err == nil && !blobs.IsLost(ctx, hash) {
			c.err = err
		}
		return text, err
	}
	return c
}

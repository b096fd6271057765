package ingest

import (
	"math"
	"slices"
	"sync"

	"stemma/internal/graph"
	"stemma/internal/ingest/extract"
	"stemma/internal/segment"
	"stemma/internal/segment/anchor"
)

// places finds old quotes in a new text, and remembers the ranges that instances cover.
type places struct {
	*division
	finder  func() *anchor.Finder
	covered map[string][]cover
}

// cover is the part of one passage that an instance holds.
type cover struct {
	start, end int
	by         *graph.Instance
}

func newPlaces(divided *division) *places {
	finder := sync.OnceValue(func() *anchor.Finder { return anchor.Prepare(divided.text) })
	return &places{division: divided, finder: finder, covered: map[string][]cover{}}
}

// find looks for a quote as it last stood. One whose words have changed gets no anchor.
func (p *places) find(quote string, anchors []segment.Anchor) (segment.Anchor, bool) {
	last := segment.Anchor{Exact: quote}
	if n := len(anchors); n > 0 {
		last = anchors[n-1]
	}
	result := p.finder().Locate(anchor.Quote{Exact: last.Exact, Prefix: last.Prefix, Suffix: last.Suffix})
	found := result.Status == anchor.Found
	if result.Status == anchor.Ambiguous {
		// Of equal places, the one that has not moved is meant.
		same, err := anchor.Range(p.text, last.Passage, last.Start, last.EndPassage, last.End)
		result.Anchor, found = same, err == nil && same.Exact == last.Exact
	}
	result.Anchor.Text = p.info.Hash
	return result.Anchor, found
}

func (p *places) cover(a segment.Anchor, by *graph.Instance) {
	start := a.Start
	if a.EndPassage != "" {
		first := slices.IndexFunc(p.text.Passages, func(passage segment.Passage) bool { return passage.ID == a.Passage })
		for _, passage := range p.text.Passages[first:] {
			if passage.ID == a.EndPassage {
				break
			}
			p.covered[passage.ID], start = append(p.covered[passage.ID], cover{start, math.MaxInt, by}), 0
		}
		a.Passage = a.EndPassage
	}
	p.covered[a.Passage] = append(p.covered[a.Passage], cover{start, a.End, by})
}

// holder gives the instance that holds at least half of a sentence, or nil.
func (p *places) holder(sentence extract.Statement) *graph.Instance {
	for _, held := range p.covered[sentence.Passage] {
		if 2*(min(held.end, sentence.End)-max(held.start, sentence.Start)) >= sentence.End-sentence.Start {
			return held.by
		}
	}
	return nil
}

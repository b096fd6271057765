package ingest

import (
	"math"
	"slices"
	"sync"

	"stemma/internal/ingest/extract"
	"stemma/internal/segment"
	"stemma/internal/segment/anchor"
)

// places finds old quotes in a new text, and remembers the ranges that instances cover.
type places struct {
	*division
	finder  func() *anchor.Finder
	covered map[string][][2]int
}

func newPlaces(divided *division) *places {
	finder := sync.OnceValue(func() *anchor.Finder { return anchor.Prepare(divided.text) })
	return &places{division: divided, finder: finder, covered: map[string][][2]int{}}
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

func (p *places) cover(a segment.Anchor) {
	start := a.Start
	if a.EndPassage != "" {
		first := slices.IndexFunc(p.text.Passages, func(passage segment.Passage) bool { return passage.ID == a.Passage })
		for _, passage := range p.text.Passages[first:] {
			if passage.ID == a.EndPassage {
				break
			}
			p.covered[passage.ID], start = append(p.covered[passage.ID], [2]int{start, math.MaxInt}), 0
		}
		a.Passage = a.EndPassage
	}
	p.covered[a.Passage] = append(p.covered[a.Passage], [2]int{start, a.End})
}

// covers reports whether an instance holds at least half of a sentence.
func (p *places) covers(claim extract.Claim) bool {
	return slices.ContainsFunc(p.covered[claim.Passage], func(held [2]int) bool {
		return 2*(min(held[1], claim.End)-max(held[0], claim.Start)) >= claim.End-claim.Start
	})
}

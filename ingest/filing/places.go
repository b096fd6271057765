package ingest

import (
	"math"
	"slices"

	"stemma/graph"
	"stemma/ingest/reanchor"
	"stemma/readings/assist/extract"
	"stemma/segment"
)

// places finds old quotes in a new text, and remembers the ranges that instances cover.
type places struct {
	*division
	*reanchor.Finder
	covered map[string][]cover
}

// cover is the part of one passage that an instance holds.
type cover struct {
	start, end int
	by         *graph.Instance
}

func newPlaces(divided *division) *places {
	return &places{division: divided, Finder: reanchor.In(divided.info.Hash, divided.text), covered: map[string][]cover{}}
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

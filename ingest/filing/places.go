package filing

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
	*Document
	*reanchor.Finder
	covered map[string][]cover
}

// cover is the part of one passage that an instance holds.
type cover struct {
	start, end int
	by         *graph.Instance
}

func newPlaces(divided *Document) *places {
	return &places{Document: divided, Finder: reanchor.In(divided.Info.Hash, divided.Text), covered: map[string][]cover{}}
}

func (p *places) cover(a segment.Anchor, by *graph.Instance) {
	start := a.Start
	if a.EndPassage != "" {
		first := slices.IndexFunc(p.Text.Passages, func(passage segment.Passage) bool { return passage.ID == a.Passage })
		for _, passage := range p.Text.Passages[first:] {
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

// Holder gives the instance that a model's quote already is, whether extracted, marked or dismissed, or nil.
// A model may quote a clause of a sentence, or two sentences, so half of either range is enough.
func Holder(source graph.Key, text *segment.Text, held []*graph.Instance, quote segment.Anchor) *graph.Instance {
	key, covered := graph.ExtractedInstanceKey(source, quote.Exact), newPlaces(&Document{Text: text})
	for _, instance := range withoutAnswers(held) {
		if instance.Key == key || graph.ExtractedInstanceKey(source, instance.Quote) == key {
			return instance
		}
		if anchor, found := instance.AnchorIn(quote.Text); found {
			covered.cover(anchor, instance)
		}
	}
	for _, part := range covered.covered[quote.Passage] {
		if shared := min(part.end, quote.End) - max(part.start, quote.Start); shared >= min(part.end-part.start, quote.End-quote.Start)/2 && shared > 0 {
			return part.by
		}
	}
	return nil
}

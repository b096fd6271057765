package view

import (
	"context"
	"slices"

	"stemma/internal/graph"
	"stemma/internal/readings"
	"stemma/internal/segment"
	"stemma/internal/segment/drift"
)

// Limited reports whether licences limit what the caller sees: a visitor to a public site.
func (r *Reader) Limited(ctx context.Context) bool {
	return r.public && !readings.CallerOf(ctx).Is(graph.RoleReader)
}

// sight is how much of one source the caller may see. Every view of a source's words goes through it.
type sight struct{ whole bool }

func (r *Reader) sight(ctx context.Context, source *graph.Source) sight {
	return sightOf(r.Limited(ctx), source)
}

func sightOf(limited bool, source *graph.Source) sight {
	return sight{whole: !limited || source.OpenlyLicensed()}
}

// ShortQuote is the most that a visitor sees of one quote from a closed source, in characters.
const ShortQuote = 300

func (s sight) quote(quote string) string {
	if s.whole {
		return quote
	}
	return segment.Shorten(quote, ShortQuote)
}

// wording holds a claim's wording to a short quote, wherever the claim stands. A wording
// starts as a source's own sentence, and may keep it through rewordings, moves and merges.
func (rel related) wording(wording string) string { return sight{whole: !rel.limited}.quote(wording) }

// anchor keeps an anchor's position, but of a closed source only a short quote without its context.
func (s sight) anchor(anchor segment.Anchor) *segment.Anchor {
	if !s.whole {
		anchor.Exact, anchor.Prefix, anchor.Suffix = s.quote(anchor.Exact), "", ""
	}
	return &anchor
}

// text leaves of a closed source its title and its abstract.
func (s sight) text(text *Text) *Text {
	if s.whole {
		return text
	}
	shown := &Text{Summary: text.Summary, Limited: true, Sections: []segment.Section{}, Passages: []segment.Passage{}, References: []segment.Reference{}}
	if len(text.Passages) > 0 && text.Passages[0].Kind == segment.KindTitle {
		shown.Passages = append(shown.Passages, text.Passages[0])
	}
	for _, section := range text.Sections {
		if section.Role != segment.RoleAbstract {
			continue
		}
		section.Start = len(shown.Passages)
		shown.Sections = append(shown.Sections, section)
		for _, passage := range text.Passages {
			if passage.Section == section.ID {
				shown.Passages = append(shown.Passages, passage)
			}
		}
	}
	return shown
}

// flagInSight leaves out of a flag the words that lie beyond a short quote of either sentence.
func flagInSight(flag drift.Flag, original, restatement sight) drift.Flag {
	flag.Original, flag.OriginalWords = original.marks(flag.Original, flag.OriginalWords)
	flag.Restatement, flag.RestatementWords = restatement.marks(flag.Restatement, flag.RestatementWords)
	flag.Reason = sight{whole: original.whole && restatement.whole}.quote(flag.Reason)
	return flag
}

func (s sight) marks(ranges []drift.Range, words []string) ([]drift.Range, []string) {
	if beyond := slices.IndexFunc(ranges, func(r drift.Range) bool { return r.End > ShortQuote }); !s.whole && beyond >= 0 {
		return ranges[:beyond], words[:beyond]
	}
	return ranges, words
}

// citingSentences leaves of a closed source a few short quotes about one work. Those about all its works would add up to whole sections.
func (s sight) citingSentences(sentences []graph.CitingSentence, direction graph.Direction) []CitingSentence {
	const few = 3
	// Those that attribute a finding come first.
	sentences = slices.SortedStableFunc(slices.Values(sentences), func(a, b graph.CitingSentence) int { return b.Purpose.Weight() - a.Purpose.Weight() })
	if !s.whole && direction == graph.Out {
		sentences = nil
	} else if !s.whole {
		sentences = sentences[:min(len(sentences), few)]
	}
	return each(sentences, func(sentence graph.CitingSentence) CitingSentence {
		return CitingSentence{Anchor: s.anchor(sentence.Anchor), Purpose: sentence.Purpose, With: append([]string{}, sentence.With...)}
	})
}

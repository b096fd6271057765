package view

import (
	"slices"

	"stemma/graph"
	"stemma/readings/assist/drift"
	"stemma/segment"
)

// Visibility is how much of one text the caller may see. Every view of a source's words goes through it.
type Visibility struct{ Whole bool }

// TextVisibility is for the text with this hash.
func TextVisibility(limited bool, source *graph.Source, text string) Visibility {
	return Visibility{Whole: !limited || source.IsOpen(text)}
}

// QuoteVisibility is for words that are kept apart from their places. They are whole if an open text holds them,
// or if there is no closed text that they could have come from.
func QuoteVisibility(limited bool, source *graph.Source, quote string, anchors []segment.Anchor) Visibility {
	if !limited {
		return Visibility{Whole: true}
	}
	allOpen := len(source.Texts) > 0 && !slices.ContainsFunc(source.Texts, func(text graph.TextInfo) bool { return !source.IsOpen(text.Hash) })
	for _, anchor := range anchors {
		if !source.IsOpen(anchor.Text) {
			allOpen = false
		} else if graph.Letters(anchor.Exact) == graph.Letters(quote) {
			return Visibility{Whole: true}
		}
	}
	return Visibility{Whole: allOpen}
}

// ShownQuote gives as much of a quote as the caller may see.
func (lookup Lookup) ShownQuote(source *graph.Source, quote string, anchors []segment.Anchor) string {
	return QuoteVisibility(lookup.Limited, source, quote, anchors).Quote(quote)
}

// ShownAnchor gives as much of an anchor as the caller may see.
func (lookup Lookup) ShownAnchor(source *graph.Source, anchor segment.Anchor) *segment.Anchor {
	return TextVisibility(lookup.Limited, source, anchor.Text).Anchor(anchor)
}

// ShortQuote is the most that a visitor sees of one quote from a closed text, in characters.
const ShortQuote = 300

// Quote shortens a quote from a closed text.
func (v Visibility) Quote(quote string) string {
	if v.Whole {
		return quote
	}
	return segment.Shorten(quote, ShortQuote)
}

// Wording holds a claim's wording to a short quote, wherever the claim stands. A wording
// starts as a source's own sentence, and may keep it through rewordings, moves and merges.
func (lookup Lookup) Wording(wording string) string {
	return Visibility{Whole: !lookup.Limited}.Quote(wording)
}

// Anchor keeps an anchor's position, but of a closed text only a short quote without its context.
func (v Visibility) Anchor(anchor segment.Anchor) *segment.Anchor {
	if !v.Whole {
		anchor.Exact, anchor.Prefix, anchor.Suffix = v.Quote(anchor.Exact), "", ""
	}
	return &anchor
}

// VisibleFlag leaves out of a flag the words that lie beyond a short quote of either sentence.
func VisibleFlag(flag drift.Flag, original, restatement Visibility) drift.Flag {
	flag.Original, flag.OriginalWords = original.marks(flag.Original, flag.OriginalWords)
	flag.Restatement, flag.RestatementWords = restatement.marks(flag.Restatement, flag.RestatementWords)
	flag.Reason = Visibility{Whole: original.Whole && restatement.Whole}.Quote(flag.Reason)
	return flag
}

func (v Visibility) marks(ranges []drift.Range, words []string) ([]drift.Range, []string) {
	if beyond := slices.IndexFunc(ranges, func(r drift.Range) bool { return r.End > ShortQuote }); !v.Whole && beyond >= 0 {
		return ranges[:beyond], words[:beyond]
	}
	return ranges, words
}

// AnchorIn gives the one of some anchors that is in a text, or nil.
func (v Visibility) AnchorIn(anchors []segment.Anchor, text string) *segment.Anchor {
	for _, anchor := range anchors {
		if anchor.Text == text {
			return v.Anchor(anchor)
		}
	}
	return nil
}

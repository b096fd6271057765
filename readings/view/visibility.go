package view

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/assist/drift"
	"stemma/segment"
)

// Limited reports whether licences limit what the caller sees: a visitor to a public site.
func (r *Reader) Limited(ctx context.Context) bool {
	return r.public && !readings.CallerOf(ctx).Is(graph.RoleReader)
}

// sight is how much of one text the caller may see. Every view of a source's words goes through it.
type sight struct{ whole bool }

func (r *Reader) sight(ctx context.Context, source *graph.Source, text string) sight {
	return sightOf(r.Limited(ctx), source, text)
}

func sightOf(limited bool, source *graph.Source, text string) sight {
	return sight{whole: !limited || source.IsOpen(text)}
}

// sightOfQuote is for words that are kept apart from their places. They are whole if an open text holds them,
// or if there is no closed text that they could have come from.
func sightOfQuote(limited bool, source *graph.Source, quote string, anchors []segment.Anchor) sight {
	if !limited {
		return sight{whole: true}
	}
	allOpen := len(source.Texts) > 0 && !slices.ContainsFunc(source.Texts, func(text graph.TextInfo) bool { return !source.IsOpen(text.Hash) })
	for _, anchor := range anchors {
		if !source.IsOpen(anchor.Text) {
			allOpen = false
		} else if graph.Letters(anchor.Exact) == graph.Letters(quote) {
			return sight{whole: true}
		}
	}
	return sight{whole: allOpen}
}

func (rel related) shownQuote(source *graph.Source, quote string, anchors []segment.Anchor) string {
	return sightOfQuote(rel.limited, source, quote, anchors).quote(quote)
}

func (rel related) shownAnchor(source *graph.Source, anchor segment.Anchor) *segment.Anchor {
	return sightOf(rel.limited, source, anchor.Text).anchor(anchor)
}

// ClosedSources reports which of some sources have a current text that the caller may not see whole.
func (r *Reader) ClosedSources(ctx context.Context, keys []graph.Key) (map[graph.Key]bool, error) {
	sources, err := graph.LoadAll[graph.Source](ctx, r.graph, keys)
	closed := map[graph.Key]bool{}
	for _, key := range keys {
		closed[key] = sources[key] == nil || !r.sight(ctx, sources[key], sources[key].CurrentText).whole
	}
	return closed, err
}

// storedText reads a text for showing, without any secret that its links repeat.
func (r *Reader) storedText(ctx context.Context, info graph.TextInfo) (*segment.Text, error) {
	text, err := r.blobs.Text(ctx, info.Hash)
	if err == nil && info.PrivateLinks {
		text = text.WithLinks(segment.BareAddress)
	}
	return text, err
}

// ShortQuote is the most that a visitor sees of one quote from a closed text, in characters.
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

// anchor keeps an anchor's position, but of a closed text only a short quote without its context.
func (s sight) anchor(anchor segment.Anchor) *segment.Anchor {
	if !s.whole {
		anchor.Exact, anchor.Prefix, anchor.Suffix = s.quote(anchor.Exact), "", ""
	}
	return &anchor
}

// text leaves of a closed text its title and its abstract.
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

// citingSentences leaves of a closed text a few short quotes about one work. Those about all its works would add up to whole sections.
func citingSentences(limited bool, citing *graph.Source, sentences []graph.CitingSentence, direction graph.Direction) []CitingSentence {
	const few = 3
	s := sight{whole: !limited || !slices.ContainsFunc(sentences, func(sentence graph.CitingSentence) bool { return !citing.IsOpen(sentence.Anchor.Text) })}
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

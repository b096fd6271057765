// Package reanchor finds in one text the quotes that were marked in another.
package reanchor

import (
	"sync"

	"stemma/segment"
	"stemma/segment/anchor"
)

// Finder looks for quotes in one text, which it prepares when the first is asked for.
type Finder struct {
	hash   string
	text   *segment.Text
	finder func() *anchor.Finder
}

// In makes a finder for the text with this hash.
func In(hash string, text *segment.Text) *Finder {
	return &Finder{hash: hash, text: text, finder: sync.OnceValue(func() *anchor.Finder { return anchor.Prepare(text) })}
}

// Find looks for a quote as it last stood. One whose words have changed gets no anchor.
func (f *Finder) Find(quote string, anchors []segment.Anchor) (segment.Anchor, bool) {
	last := segment.Anchor{Exact: quote}
	if n := len(anchors); n > 0 {
		last = anchors[n-1]
	}
	result := f.finder().Locate(anchor.Quote{Exact: last.Exact, Prefix: last.Prefix, Suffix: last.Suffix})
	found := result.Status == anchor.Found
	if result.Status == anchor.Ambiguous {
		// Of equal places, the one that has not moved is meant.
		same, err := anchor.Range(f.text, last.Passage, last.Start, last.EndPassage, last.End)
		result.Anchor, found = same, err == nil && same.Exact == last.Exact
	}
	result.Anchor.Text = f.hash
	return result.Anchor, found
}

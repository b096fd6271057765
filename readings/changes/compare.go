package changes

import (
	"slices"

	"stemma/segment"
	"stemma/segment/anchor"
	"stemma/segment/collate"
)

// opened is a text that is ready to be compared.
type opened struct {
	text   *segment.Text
	finder *anchor.Finder
	// collations say what became of its passages in other texts, by their hash.
	collations map[string][]collate.Collation
}

// text gives nil for one that cannot be read.
func (c *Comparer) text(hash string) *opened {
	if _, tried := c.texts[hash]; !tried {
		c.texts[hash] = nil
		if text, err := c.open(hash); err == nil {
			c.texts[hash] = &opened{text, anchor.Prepare(text), map[string][]collate.Collation{}}
		}
	}
	return c.texts[hash]
}

// SameSentence reports whether the sentences of two anchors say the same.
func (c *Comparer) SameSentence(was, now segment.Anchor) bool {
	if was.Text == now.Text || c.source.SameEdition(was.Text, now.Text) {
		return true
	}
	old, current := c.text(was.Text), c.text(now.Text)
	return old != nil && current != nil && anchor.SameSentence(old.finder, was, current.finder, now)
}

// passageChanged reports whether the current text has a passage neither as it was read, nor as it stood in a text that was seen since.
func (c *Comparer) passageChanged(read, id, seen string) bool {
	if c.keeps(read, id) {
		return false
	}
	first, later := c.text(read), c.text(seen)
	if seen == read || first == nil || later == nil {
		return seen == read
	}
	if first.collations[seen] == nil {
		first.collations[seen] = collate.Texts(first.text, later.text)
	}
	for _, entry := range first.collations[seen] {
		if slices.ContainsFunc(entry.From, func(locus collate.Locus) bool { return locus.ID == id }) {
			return slices.ContainsFunc(entry.To, func(locus collate.Locus) bool { return !c.keeps(seen, locus.ID) })
		}
	}
	return false
}

func (c *Comparer) keeps(hash, passage string) bool {
	if hash == c.source.CurrentText || c.source.SameEdition(hash, c.source.CurrentText) {
		return true
	}
	old, current := c.text(hash), c.text(c.source.CurrentText)
	return old != nil && current != nil && anchor.KeepsPassage(old.finder, passage, current.finder)
}

package graph

import (
	"cmp"
	"slices"

	"stemma/segment"
)

// TextChanges says since which of a source's texts the words that a record rests on have changed.
// It is derived whenever another text becomes current.
type TextChanges struct {
	// In is the hash of the current text, and Since lists those that say something else.
	In    string   `json:"in"`
	Since []string `json:"since"`
}

// EventTextsCompared says that earlier work on a source was found to rest on words that have changed.
const EventTextsCompared EventKind = "texts_compared"

// Set replaces the changes, and reports whether they are other than they were.
func (c *TextChanges) Set(current string, since []string) bool {
	if since = Distinct(since); len(since) == 0 {
		current = ""
	}
	differs := c.In != current || !slices.Equal(c.Since, since)
	c.In, c.Since = current, since
	return differs
}

func (c *TextChanges) between(from, to string) bool {
	return c.In == to && slices.Contains(c.Since, from)
}

// ChangedBetween reports whether the finding's sentence is missing from the current text, or says something else there.
func (f *Finding) ChangedBetween(from, current string) bool {
	return (&Instance{Anchors: f.Anchors, Changes: f.Changes}).QuoteChanged(from, current)
}

// QuoteChanged reports whether the source no longer says what the finding was about.
func (f *Finding) QuoteChanged(source *Source) bool {
	return !f.Withdrawn && f.ChangedBetween(source.currentAt(f.Created), source.CurrentText)
}

// QuoteChanged reports whether either sentence has changed since a person judged the link. The finding may be nil.
func (l *Link) QuoteChanged(source, on *Source, finding *Instance) bool {
	if l.Standing != Accepted || l.Decided == "" {
		return false
	}
	return (&Instance{Anchors: l.Anchors, Changes: l.Changes}).QuoteChanged(source.currentAt(l.Decided), source.CurrentText) ||
		finding != nil && finding.QuoteChanged(on.currentAt(l.Decided), on.CurrentText)
}

// SentenceChanged reports whether an accepted instance's quote stands in a sentence that says something else
// than when a person marked or confirmed it, so that its stance may be wrong.
func (i *Instance) SentenceChanged(source *Source) bool {
	return i.Standing == Accepted && i.Changes.between(cmp.Or(i.Confirmed, source.currentAt(i.Created)), source.CurrentText)
}

// currentAt gives the text that was current at a time. Before the last change of text, it leaves stewards' choices aside.
func (s *Source) currentAt(when Time) string {
	if when >= s.Said(FromDocument).At {
		return s.CurrentText
	}
	var then Source
	for _, text := range s.Texts {
		if text.Retrieved <= when && (then.CurrentText == "" || text.Copy != then.Current().Copy) && then.Takes(text) {
			then.CurrentText = text.Hash
		}
		then.Texts = append(then.Texts, text)
	}
	return then.CurrentText
}

// SameEdition reports whether two texts can differ only in how they were read: those of one file, or one version and its PDF.
func (s *Source) SameEdition(a, b string) bool {
	one, holdsOne := s.Text(a)
	other, holdsOther := s.Text(b)
	isPrint := (one.Format == segment.FormatPDF) != (other.Format == segment.FormatPDF)
	return holdsOne && holdsOther && (one.Copy == other.Copy || isPrint && one.Version != 0 && one.Version == other.Version)
}

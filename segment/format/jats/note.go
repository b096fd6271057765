package jats

import (
	"cmp"

	"golang.org/x/net/html"

	"stemma/segment"
)

// markNote calls a note from the current place.
func (r *reader) markNote(n *html.Node, mark string) {
	r.queueNote(n, mark)
	r.Out.Insert(segment.Span{Kind: segment.SpanNoteMark, Target: r.noteIDs[n]})
}

// queueNote emits a note after the current passage, unless it was called before.
// The mark is how the text calls it, which counts where the note has no label.
func (r *reader) queueNote(n *html.Node, mark string) {
	if r.noteIDs[n] != "" {
		return
	}
	r.noteIDs[n] = r.IDs.Claim(cmp.Or(attribute(n, "id"), "note"))
	r.Notes = append(r.Notes, func() {
		r.Remember(attribute(n, "id"))
		r.runIn(n)
		r.AddPassage(segment.Passage{ID: r.noteIDs[n], Kind: segment.KindNote, Label: cmp.Or(plain(child(n, "label")), mark)})
	})
}

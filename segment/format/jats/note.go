package jats

import (
	"cmp"

	"golang.org/x/net/html"

	"stemma/segment"
)

// note is a footnote that waits for the end of the passage that called it.
type note struct {
	content *html.Node
	// mark is how the text called it, which counts where the note has no label.
	mark string
}

// markNote calls a note from the current place.
func (r *reader) markNote(n *html.Node, mark string) {
	if r.queueNote(n) {
		r.notes[len(r.notes)-1].mark = mark
	}
	r.out.Insert(segment.Span{Kind: segment.SpanNoteMark, Target: r.noteIDs[n]})
}

// queueNote reports whether this is the first call of the note. It is emitted only once.
func (r *reader) queueNote(n *html.Node) bool {
	if r.noteIDs[n] != "" {
		return false
	}
	r.noteIDs[n] = r.ids.Claim(cmp.Or(attribute(n, "id"), "note"))
	r.notes = append(r.notes, note{content: n})
	return true
}

func (r *reader) emitNotes() {
	// A note may call others.
	for len(r.notes) > 0 {
		next := r.notes[0]
		r.notes = r.notes[1:]
		p := segment.Passage{ID: r.noteIDs[next.content], Kind: segment.KindNote, Label: cmp.Or(plain(child(next.content, "label")), next.mark)}
		r.owners.Remember(attribute(next.content, "id"))
		if r.runIn(next.content); r.finish(&p) {
			r.add(p)
		}
	}
}

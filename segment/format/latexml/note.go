package latexml

import (
	"cmp"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/ident"
)

// note is a note that waits for the end of the passage that called it.
type note struct {
	id, mark string
	content  *html.Node
}

func (r *reader) callNote(n *html.Node) {
	content := findClass(n, "ltx_note_content")
	if content == nil {
		return
	}
	mark := plain(childWithClass(n, "ltx_note_mark"))
	switch role := classSuffix(n, "ltx_role_"); {
	case role == "doi":
		r.text.Facts.JournalDOI, _ = ident.ParseDOI(plain(content))
	case hasClass(n, "ltx_note_frontmatter") && role != "thanks":
		// A publisher's record, such as a copyright line or subject codes.
	case role == "footnotemark":
		r.out.Open(segment.Span{Kind: segment.SpanSuperscript})
		r.out.Write(mark)
		r.out.Close()
	default:
		r.out.Insert(segment.Span{Kind: segment.SpanNoteMark, Target: r.queueNote(n, mark, content)})
	}
}

func (r *reader) queueNote(n *html.Node, mark string, content *html.Node) (id string) {
	id = r.ids.Claim(cmp.Or(dom.Attribute(n, "id"), "note"))
	r.notes = append(r.notes, note{id: id, mark: mark, content: content})
	return id
}

func (r *reader) emitNotes() {
	notes := r.notes
	r.notes = nil
	for _, waiting := range notes {
		r.owners.Waiting = append(r.owners.Waiting, waiting.id)
		r.children(waiting.content)
		r.emit(segment.Passage{ID: waiting.id, Kind: segment.KindNote, Label: waiting.mark})
	}
}

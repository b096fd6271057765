package latexml

import (
	"cmp"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/ident"
)

func (r *reader) callNote(n *html.Node) {
	content := findClass(n, "ltx_note_content")
	if content == nil {
		return
	}
	mark := plain(childWithClass(n, "ltx_note_mark"))
	switch role := classSuffix(n, "ltx_role_"); {
	case role == "doi":
		r.Text.Facts.JournalDOI, _ = ident.ParseDOI(plain(content))
	case hasClass(n, "ltx_note_frontmatter") && role != "thanks":
		// A publisher's record, such as a copyright line or subject codes.
	case role == "footnotemark":
		r.Out.WriteIn(segment.Span{Kind: segment.SpanSuperscript}, mark)
	default:
		r.Out.Insert(segment.Span{Kind: segment.SpanNoteMark, Target: r.queueNote(n, mark, content)})
	}
}

func (r *reader) queueNote(n *html.Node, mark string, content *html.Node) (id string) {
	id = r.IDs.Claim(cmp.Or(dom.Attribute(n, "id"), "note"))
	r.Notes = append(r.Notes, func() {
		r.Remember(id)
		r.Children(content)
		r.Emit(segment.Passage{ID: id, Kind: segment.KindNote, Label: mark})
	})
	return id
}

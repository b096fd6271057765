package latexml

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// setting is what the elements around running text make of it.
type setting struct {
	kind   segment.PassageKind
	indent int
	// skip is a child that has been read already, as a heading or a label.
	skip *html.Node
}

func (s setting) passage() segment.Passage { return segment.Passage{Kind: s.kind, Indent: s.indent} }

// flow divides the children of n into passages.
func (r *reader) flow(n *html.Node, in setting) {
	for child := n.FirstChild; child != nil && !r.stopped(); child = child.NextSibling {
		p := partOf(child)
		switch {
		case child == in.skip, slices.Contains(r.titleLines, child):
		case p >= partContainer, p == partTitle, standsAlone(child, p):
			r.emit(in.passage())
			r.block(child, p, in)
		default:
			r.write(child, p)
		}
	}
	r.emit(in.passage())
}

// standsAlone reports whether n is a box, or only wraps blocks, as \resizebox wraps a table.
func standsAlone(n *html.Node, p part) bool {
	switch p {
	case partPicture:
		return pictureKindOf(n) == pictureBox
	case partInlineBlock:
		return true
	case partInline:
		only := dom.OnlyChild(n)
		return only != nil && (partOf(only) >= partContainer || standsAlone(only, partOf(only)))
	default:
		return false
	}
}

func (r *reader) block(n *html.Node, p part, in setting) {
	whole := segment.Passage{ID: dom.Attribute(n, "id"), Indent: in.indent}
	switch p {
	case partSection:
		r.readSection(n, in)
	case partAuthors:
		r.authors(n)
	case partReference:
		r.reference(n)
	case partParagraph, partTitle:
		r.paragraph(n, p, in)
	case partList:
		r.owners.Remember(dom.Attribute(n, "id"))
		r.flow(n, setting{kind: segment.KindListItem, indent: in.indent + 1})
		r.label = ""
	case partItem:
		r.item(n, in)
	case partTerm:
		r.owners.Remember(dom.Attribute(n, "id"))
		r.label = plain(n)
	case partEquation:
		r.equations(n, in)
	case partProof:
		r.proof(n, in)
	case partTheorem:
		r.theorem(n, whole)
	case partFloat:
		r.float(n, whole)
	case partQuote:
		whole.Kind = segment.KindQuote
		r.owners.Remember(dom.Attribute(n, "id"))
		r.children(n)
		r.emit(whole)
	case partTable, partListing, partVerbatim, partPicture:
		whole.Kind = kindOfBlock(p)
		r.write(n, p)
		r.emit(whole)
	default:
		r.owners.Remember(dom.Attribute(n, "id"))
		r.flow(n, in)
	}
}

func kindOfBlock(p part) segment.PassageKind {
	switch p {
	case partTable:
		return segment.KindTable
	case partPicture:
		return segment.KindBox
	default:
		return segment.KindListing
	}
}

func (r *reader) paragraph(n *html.Node, p part, in setting) {
	r.owners.Remember(dom.Attribute(n, "id"))
	switch only := dom.OnlyChild(n); {
	case only != nil && (partOf(only) >= partContainer || standsAlone(only, partOf(only))):
		r.flow(n, in)
		return
	case p == partTitle:
		r.wrap(n, segment.Span{Kind: segment.SpanStrong})
	case hasClass(n, "ltx_keywords") && childWithClass(n, "ltx_title") == nil:
		r.out.Write("Keywords: ")
		r.children(n)
	default:
		r.children(n)
	}
	r.emit(in.passage())
}

func (r *reader) item(n *html.Node, in setting) {
	in.kind, in.skip = segment.KindListItem, childWithClass(n, "ltx_tag_item")
	if in.skip != nil {
		r.label = plain(in.skip)
	}
	// An item is known by its own id rather than by its list's.
	r.owners.Remember(dom.Attribute(n, "id"))
	if last := len(r.owners.Waiting) - 1; last > 0 {
		r.owners.Waiting[0], r.owners.Waiting[last] = r.owners.Waiting[last], r.owners.Waiting[0]
	}
	r.flow(n, in)
}

// theorem keeps a statement whole, with its equations and lists, since it is one claim.
func (r *reader) theorem(n *html.Node, whole segment.Passage) {
	title := childWithClass(n, "ltx_title")
	whole.Kind, whole.Label = segment.KindTheorem, runInLabel(title)
	r.owners.Remember(dom.Attribute(n, "id"))
	r.childrenExcept(n, title)
	r.emit(whole)
}

// proof is divided like other text, since it may run for pages.
func (r *reader) proof(n *html.Node, in setting) {
	in.kind, in.skip = segment.KindTheorem, childWithClass(n, "ltx_title")
	r.label = runInLabel(in.skip)
	r.owners.Remember(dom.Attribute(n, "id"))
	r.flow(n, in)
	r.label = ""
}

func runInLabel(title *html.Node) string { return strings.TrimRight(plain(title), ".: ") }

// float makes one passage of a figure, a table or an algorithm, with its caption.
func (r *reader) float(n *html.Node, whole segment.Passage) {
	switch {
	case hasClass(n, "ltx_table"):
		whole.Kind = segment.KindTable
	case hasClass(n, "ltx_float") && findClass(n, "ltx_listing") != nil, strings.Contains(dom.Attribute(n, "class"), "algorithm"):
		whole.Kind = segment.KindListing
	default:
		whole.Kind = segment.KindFigure
	}
	caption := childWithClass(n, "ltx_caption")
	if caption == nil {
		caption = findClass(n, "ltx_caption")
	}
	if caption != nil {
		if label := runInLabel(findClass(caption, "ltx_tag")); !strings.HasPrefix(label, "(") {
			whole.Label = label
		}
	}
	r.owners.Remember(dom.Attribute(n, "id"))
	r.children(n)
	r.emit(whole)
}

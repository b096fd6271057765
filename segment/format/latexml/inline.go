package latexml

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// write adds n to the current passage, whatever part it is.
func (r *reader) write(n *html.Node) {
	switch p := partOf(n); p {
	case partText:
		r.writeText(n.Data)
	case partHidden, partAuthors:
	case partInline:
		r.styled(n)
	case partBreak:
		r.LineBreak()
	case partMath:
		r.Out.Math(texOf(n), mathML(n))
	case partLink:
		r.link(n)
	case partCitation:
		if findClass(n, "ltx_missing_citation") != nil {
			r.faults.missingCitations++
		}
		r.Wrap(n, segment.Span{Kind: segment.SpanCitation})
	case partNote:
		r.callNote(n)
	case partError:
		r.conversionError(n)
	case partReference:
		r.reference(n)
	default:
		r.Remember(dom.Attribute(n, "id"))
		r.writeBlock(n, p)
	}
}

func (r *reader) writeBlock(n *html.Node, p part) {
	switch p {
	case partImage:
		r.image(n)
	case partPicture:
		r.picture(n)
	case partTable:
		r.table(n)
	case partRow:
		r.Wrap(n, segment.Span{Kind: segment.SpanRow})
	case partCell:
		r.Wrap(n, cellSpan(n))
	case partCaption:
		r.Wrap(n, segment.Span{Kind: segment.SpanCaption})
	case partFloat:
		r.Wrap(n, segment.Span{Kind: segment.SpanPanel})
	case partEquation:
		r.equationsWithin(n)
	case partListing:
		r.listing(n)
	case partVerbatim:
		r.Wrap(n, segment.Span{Kind: segment.SpanPreformatted})
	case partTitle, partTerm:
		r.Wrap(n, segment.Span{Kind: segment.SpanStrong})
		r.Out.Write(" ")
	case partInlineBlock, partList:
		r.Children(n)
	case partContainer:
		r.container(n)
	case partParagraph:
		r.innerParagraph(n)
	default:
		r.Wrap(n, segment.Span{Kind: segment.SpanBlock})
	}
}

func (r *reader) writeText(text string) {
	if r.inListing {
		// The lines are elements, and a line end in the page's source is only its layout.
		text = strings.ReplaceAll(text, "\n", "")
	}
	r.Out.Write(text)
}

// container writes an element that only groups others. Pictures set side by side become panels.
func (r *reader) container(n *html.Node) {
	only := dom.OnlyChild(n)
	switch {
	case hasClass(n, "ltx_flex_cell") && !hasClass(n, "ltx_flex_size_1") && (only == nil || partOf(only) != partFloat):
		r.Wrap(n, segment.Span{Kind: segment.SpanPanel})
	case hasClass(n, "ltx_flex_cell") && only != nil && partOf(only) < partContainer:
		r.Wrap(n, segment.Span{Kind: segment.SpanBlock})
	default:
		r.Children(n)
		r.Out.Write(" ")
	}
}

// innerParagraph writes a paragraph within a passage. It runs on from a bullet, and needs no block to itself in a cell.
func (r *reader) innerParagraph(n *html.Node) {
	outer := n
	for outer.Parent != nil && firstChild(outer.Parent) == outer && partOf(outer.Parent) == partContainer {
		outer = outer.Parent
	}
	before := outer.PrevSibling
	for dom.IsBlank(before) {
		before = before.PrevSibling
	}
	afterBullet := hasClass(before, "ltx_tag_item") || hasClass(before, "ltx_runin")
	if r.OneLine || afterBullet || (partOf(n.Parent) == partInlineBlock && dom.OnlyChild(n.Parent) == n && !hasClass(n.Parent, "ltx_minipage")) {
		r.Out.Write(" ")
		r.Children(n)
		r.Out.Write(" ")
		return
	}
	r.Wrap(n, segment.Span{Kind: segment.SpanBlock})
}

func firstChild(n *html.Node) *html.Node {
	return dom.Child(n, func(child *html.Node) bool { return !dom.IsBlank(child) })
}

// styled writes inline text under a span for each font that matters to its sense.
func (r *reader) styled(n *html.Node) {
	has := func(class string) bool { return strings.Contains(dom.Attribute(n, "class"), class) }
	fonts := [...]struct {
		kind  segment.SpanKind
		holds bool
	}{
		{segment.SpanStrong, has("ltx_font_bold") || dom.Is(n, "b", "strong")},
		{segment.SpanEmphasis, has("ltx_font_italic") || has("ltx_font_slanted") || dom.Is(n, "em", "i")},
		{segment.SpanCode, !r.inListing && (has("ltx_font_typewriter") || dom.Is(n, "code"))},
		{segment.SpanUnderline, has("ltx_framed_underline")},
		{segment.SpanSubscript, dom.Is(n, "sub")},
		{segment.SpanSuperscript, dom.Is(n, "sup")},
	}
	for _, font := range fonts {
		if font.holds {
			r.Out.Open(segment.Span{Kind: font.kind})
			defer r.Out.Close()
		}
	}
	if has("ltx_missing_label") {
		r.faults.missingLabels++
	}
	r.Children(n)
}

// table writes a table. One of a single column within a cell is how TeX breaks a cell's lines.
func (r *reader) table(n *html.Node) {
	if !r.inTable || !hasOneColumn(n) {
		outer := r.inTable
		r.inTable = true
		r.Wrap(n, segment.Span{Kind: segment.SpanTable})
		r.inTable = outer
		return
	}
	for _, cell := range dom.FindAll(n, isPart(partCell)) {
		r.Wrap(cell, segment.Span{Kind: segment.SpanBlock})
	}
}

func hasOneColumn(table *html.Node) bool {
	return !slices.ContainsFunc(dom.FindAll(table, isPart(partRow)), func(row *html.Node) bool { return dom.OnlyChild(row) == nil })
}

func cellSpan(n *html.Node) segment.Span {
	span := segment.Span{Kind: segment.SpanCell, Columns: extent(n, "colspan"), Rows: extent(n, "rowspan")}
	if n.Data == "th" || hasClass(n, "ltx_th") {
		span.Kind = segment.SpanHeaderCell
	}
	return span
}

// extent reads a cell's colspan or rowspan, which is a class where the cell is a span element. One cell gives zero.
func extent(n *html.Node, name string) int {
	value := dom.Attribute(n, name)
	if value == "" && n.Data == "span" {
		value = classSuffix(n, "ltx_"+name+"_")
	}
	return dom.CellSpan(value)
}

func (r *reader) listing(n *html.Node) {
	outer := r.inListing
	r.inListing = true
	r.Out.Open(segment.Span{Kind: segment.SpanPreformatted})
	for line := range n.ChildNodes() {
		if !hasClass(line, "ltx_listingline") {
			if !dom.IsBlank(line) {
				r.write(line)
			}
			continue
		}
		r.Remember(dom.Attribute(line, "id"))
		number := childWithClass(line, "ltx_tag_listingline")
		if number != nil {
			r.Out.Write(plain(number) + " ")
		}
		r.Children(line, number)
		r.Out.LineBreak()
	}
	r.Out.Close()
	r.inListing = outer
}

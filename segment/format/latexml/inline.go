package latexml

import (
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

func (r *reader) children(n *html.Node) { r.childrenExcept(n, nil) }

func (r *reader) childrenExcept(n, skip *html.Node) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child != skip {
			r.write(child, partOf(child))
		}
	}
}

func (r *reader) wrap(n *html.Node, span segment.Span) {
	r.out.Open(span)
	r.children(n)
	r.out.Close()
}

// write adds n to the current passage, whatever part it is.
func (r *reader) write(n *html.Node, p part) {
	switch p {
	case partText:
		r.writeText(n.Data)
	case partHidden, partAuthors:
	case partInline:
		r.styled(n)
	case partBreak:
		r.lineBreak()
	case partMath:
		r.out.Math(texOf(n), mathML(n))
	case partLink:
		r.link(n)
	case partCitation:
		r.faults.citation(n)
		r.wrap(n, segment.Span{Kind: segment.SpanCitation})
	case partNote:
		r.callNote(n)
	case partError:
		r.conversionError(n)
	case partReference:
		r.reference(n)
	default:
		r.owners.Remember(dom.Attribute(n, "id"))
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
		r.wrap(n, segment.Span{Kind: segment.SpanRow})
	case partCell:
		r.wrap(n, cellSpan(n))
	case partCaption:
		r.wrap(n, segment.Span{Kind: segment.SpanCaption})
	case partFloat:
		r.wrap(n, segment.Span{Kind: segment.SpanPanel})
	case partEquation:
		r.equationsWithin(n)
	case partListing:
		r.listing(n)
	case partVerbatim:
		r.wrap(n, segment.Span{Kind: segment.SpanPreformatted})
	case partTitle, partTerm:
		r.wrap(n, segment.Span{Kind: segment.SpanStrong})
		r.out.Write(" ")
	case partInlineBlock, partList:
		r.children(n)
	case partContainer:
		r.container(n)
	case partParagraph:
		r.innerParagraph(n)
	default:
		r.wrap(n, segment.Span{Kind: segment.SpanBlock})
	}
}

func (r *reader) writeText(text string) {
	if r.inListing {
		// The lines are elements, and a line end in the page's source is only its layout.
		text = strings.ReplaceAll(text, "\n", "")
	}
	r.out.Write(text)
}

func (r *reader) lineBreak() {
	if r.oneLine {
		r.out.Write(" ")
	} else {
		r.out.LineBreak()
	}
}

// container writes an element that only groups others. Pictures set side by side become panels.
func (r *reader) container(n *html.Node) {
	only := dom.OnlyChild(n)
	switch {
	case hasClass(n, "ltx_flex_cell") && !hasClass(n, "ltx_flex_size_1") && (only == nil || partOf(only) != partFloat):
		r.wrap(n, segment.Span{Kind: segment.SpanPanel})
	case hasClass(n, "ltx_flex_cell") && only != nil && partOf(only) < partContainer:
		r.wrap(n, segment.Span{Kind: segment.SpanBlock})
	default:
		r.children(n)
		r.out.Write(" ")
	}
}

// innerParagraph writes a paragraph within a passage. It runs on from a bullet, and needs no block to itself in a cell.
func (r *reader) innerParagraph(n *html.Node) {
	outer := n
	for outer.Parent != nil && firstChild(outer.Parent) == outer && partOf(outer.Parent) == partContainer {
		outer = outer.Parent
	}
	before := outer.PrevSibling
	for before != nil && dom.IsBlank(before) {
		before = before.PrevSibling
	}
	afterBullet := before != nil && (hasClass(before, "ltx_tag_item") || hasClass(before, "ltx_runin"))
	if r.oneLine || afterBullet || (partOf(n.Parent) == partInlineBlock && dom.OnlyChild(n.Parent) == n && !hasClass(n.Parent, "ltx_minipage")) {
		r.out.Write(" ")
		r.children(n)
		r.out.Write(" ")
		return
	}
	r.wrap(n, segment.Span{Kind: segment.SpanBlock})
}

func firstChild(n *html.Node) *html.Node {
	child := n.FirstChild
	for child != nil && dom.IsBlank(child) {
		child = child.NextSibling
	}
	return child
}

// styled writes inline text under a span for each font that matters to its sense.
func (r *reader) styled(n *html.Node) {
	opened := 0
	open := func(kind segment.SpanKind) {
		r.out.Open(segment.Span{Kind: kind})
		opened++
	}
	classes := dom.Attribute(n, "class")
	if strings.Contains(classes, "ltx_font_bold") || n.Data == "b" || n.Data == "strong" {
		open(segment.SpanStrong)
	}
	if strings.Contains(classes, "ltx_font_italic") || strings.Contains(classes, "ltx_font_slanted") || n.Data == "em" || n.Data == "i" {
		open(segment.SpanEmphasis)
	}
	if !r.inListing && (strings.Contains(classes, "ltx_font_typewriter") || n.Data == "code") {
		open(segment.SpanCode)
	}
	if strings.Contains(classes, "ltx_framed_underline") {
		open(segment.SpanUnderline)
	}
	switch n.Data {
	case "sub":
		open(segment.SpanSubscript)
	case "sup":
		open(segment.SpanSuperscript)
	}
	if strings.Contains(classes, "ltx_missing_label") {
		r.faults.missingLabels++
	}
	r.children(n)
	for range opened {
		r.out.Close()
	}
}

// table writes a table. One of a single column within a cell is how TeX breaks a cell's lines.
func (r *reader) table(n *html.Node) {
	if !r.inTable || !hasOneColumn(n) {
		outer := r.inTable
		r.inTable = true
		r.wrap(n, segment.Span{Kind: segment.SpanTable})
		r.inTable = outer
		return
	}
	dom.Visit(n, func(child *html.Node) bool {
		if partOf(child) != partCell {
			return true
		}
		r.wrap(child, segment.Span{Kind: segment.SpanBlock})
		return false
	})
}

func hasOneColumn(table *html.Node) bool {
	one := true
	dom.Visit(table, func(n *html.Node) bool {
		if partOf(n) != partRow {
			return true
		}
		one = one && dom.OnlyChild(n) != nil
		return false
	})
	return one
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
	r.out.Open(segment.Span{Kind: segment.SpanPreformatted})
	for line := range n.ChildNodes() {
		if !hasClass(line, "ltx_listingline") {
			if !dom.IsBlank(line) {
				r.write(line, partOf(line))
			}
			continue
		}
		r.owners.Remember(dom.Attribute(line, "id"))
		number := childWithClass(line, "ltx_tag_listingline")
		if number != nil {
			r.out.Write(plain(number) + " ")
		}
		r.childrenExcept(line, number)
		r.out.LineBreak()
	}
	r.out.Close()
	r.inListing = outer
}

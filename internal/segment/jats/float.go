package jats

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"stemma/internal/segment"
)

// maxCellSpan bounds the columns or rows of one cell, as browsers do.
const maxCellSpan = 1000

// callFloat brings a float that is kept at the end of the document to the first paragraph that names it.
func (r *reader) callFloat(n *html.Node) {
	for n != nil && !is(n.Parent, "floats-group", "floats-wrap") {
		n = n.Parent
	}
	if n != nil && !r.floated[n] && r.section.Role != segment.RoleAbstract {
		r.floated[n] = true
		r.floats = append(r.floats, n)
	}
}

// placeFloats emits the floats that wait, and then those that these name.
func (r *reader) placeFloats() {
	for len(r.floats) > 0 {
		waiting := r.floats
		r.floats = nil
		for _, n := range waiting {
			r.block(n, running)
		}
	}
}

// uncitedFloats emits, under a heading, the floats that the body never named.
func (r *reader) uncitedFloats(article *html.Node) {
	for _, group := range children(article, "floats-group", "floats-wrap") {
		for n := range group.ChildNodes() {
			if isBlock(n) {
				r.callFloat(n)
			}
		}
	}
	if len(r.floats) > 0 {
		r.inSection(segment.Section{ID: "floats", Title: "Figures and tables"}, r.placeFloats)
	}
}

// group makes one passage of panels that share a caption, and otherwise one of each member.
func (r *reader) group(n *html.Node, in segment.Passage) {
	r.remember(n)
	if child(n, "label", "caption") == nil {
		r.flow(n, in)
		return
	}
	kind := segment.KindFigure
	if is(n, "table-wrap-group") {
		kind = segment.KindTable
	}
	r.captioned(n)
	r.emit(segment.Passage{ID: attribute(n, "id"), Kind: kind, Label: runInLabel(child(n, "label")), Indent: in.Indent})
}

// captioned writes a float. Its caption goes below a figure, and above anything else.
func (r *reader) captioned(n *html.Node) {
	below := is(n, "fig", "fig-group", "chem-struct-wrap")
	if !below {
		r.caption(n)
	}
	r.childrenExcept(n, "label", "caption")
	if below {
		r.caption(n)
	}
}

func (r *reader) caption(float *html.Node) {
	r.out.Open(segment.Span{Kind: segment.SpanCaption})
	if label := runInLabel(child(float, "label")); label != "" {
		r.out.Write(label + ". ")
	}
	for _, caption := range children(float, "caption") {
		r.runIn(caption)
	}
	r.out.Close()
}

func (r *reader) image(n *html.Node) {
	address := r.imageAddress(attribute(n, "href"))
	if address == "" && within(n, "inline-formula", "disp-formula") == nil {
		r.faults.missingImages++
	}
	alt := child(n, "alt-text")
	if alt == nil && is(n.PrevSibling, "alt-text") {
		alt = n.PrevSibling
	}
	r.out.Insert(segment.Span{Kind: segment.SpanImage, Target: address, Alt: segment.Clean(characters(alt))})
	if child(n, "label", "caption") != nil {
		r.caption(n)
	}
}

// imageAddress makes href absolute. It is blank where href is only the publisher's name for a file, or a browser could not draw it.
func (r *reader) imageAddress(href string) string {
	if segment.IsImageAddress(href) {
		return href
	}
	reference, err := url.Parse(href)
	if err != nil || r.base == nil ||
		!slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"}, strings.ToLower(path.Ext(reference.Path))) {
		return ""
	}
	if address := r.base.ResolveReference(reference).String(); segment.IsWebAddress(address) {
		return address
	}
	return ""
}

// cellSpan reads a cell of an HTML table or of an OASIS one.
func (r *reader) cellSpan(n *html.Node) segment.Span {
	span := segment.Span{Kind: segment.SpanCell, Columns: number(n, "colspan"), Rows: number(n, "rowspan")}
	if is(n, "th") || is(n.Parent.Parent, "thead") {
		span.Kind = segment.SpanHeaderCell
	}
	if is(n, "entry") {
		span.Rows = number(n, "morerows") + 1
		if from, to := r.columns[attribute(n, "namest")], r.columns[attribute(n, "nameend")]; from > 0 {
			span.Columns = min(to-from+1, maxCellSpan)
		}
	}
	if span.Columns < 2 {
		span.Columns = 0
	}
	if span.Rows < 2 {
		span.Rows = 0
	}
	return span
}

// columnsOf numbers the named columns of an OASIS table, from one.
func columnsOf(group *html.Node) map[string]int {
	columns := map[string]int{}
	for i, column := range children(group, "colspec") {
		columns[attribute(column, "colname")] = i + 1
	}
	delete(columns, "")
	return columns
}

func number(n *html.Node, key string) int {
	value, _ := strconv.Atoi(attribute(n, key)) // unreadable is zero
	return min(value, maxCellSpan-1)
}

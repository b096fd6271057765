package jats

import (
	"strconv"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// table writes the foot last, though a document gives it before the body.
func (r *reader) table(n *html.Node) {
	outer := r.columns
	r.columns = columnsOf(n)
	r.Out.Open(segment.Span{Kind: segment.SpanTable})
	r.childrenExcept(n, "tfoot")
	for _, foot := range children(n, "tfoot") {
		r.write(foot)
	}
	r.Out.Close()
	r.columns = outer
}

// cellSpan reads a cell of an HTML table or of an OASIS one.
func (r *reader) cellSpan(n *html.Node) segment.Span {
	span := segment.Span{Kind: segment.SpanCell, Columns: number(n, "colspan"), Rows: number(n, "rowspan")}
	if dom.Is(n, "th") || dom.Is(n.Parent.Parent, "thead") {
		span.Kind = segment.SpanHeaderCell
	}
	if dom.Is(n, "entry") {
		span.Rows = number(n, "morerows") + 1
		if from, to := r.columns[attribute(n, "namest")], r.columns[attribute(n, "nameend")]; from > 0 {
			span.Columns = min(to-from+1, dom.MaxCellSpan)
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
	return min(value, dom.MaxCellSpan-1)
}

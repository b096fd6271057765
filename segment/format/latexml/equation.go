package latexml

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/format/mathml"
)

// equation is the rows of a display that share one number, or else words set between its rows.
type equation struct {
	// id is that of the row with the number, and ids are all that links may name.
	id     string
	ids    []string
	number string
	rows   [][]*html.Node
	words  *html.Node
}

// equations makes a passage of each numbered equation in a display.
func (r *reader) equations(n *html.Node, in segment.Passage) {
	for _, e := range splitDisplay(n) {
		r.Waiting = append(r.Waiting, e.ids...)
		if e.words != nil {
			r.Children(e.words)
			r.Emit(in)
			continue
		}
		r.writeEquation(e, "")
		id := cmp.Or(e.id, dom.Attribute(n, "id"))
		r.Emit(segment.Passage{ID: id, Kind: segment.KindEquation, Label: e.number, Indent: in.Indent})
	}
}

// equationsWithin writes a display that is part of a larger passage. Each number goes into its formula.
func (r *reader) equationsWithin(n *html.Node) {
	for _, e := range splitDisplay(n) {
		r.Waiting = append(r.Waiting, e.ids...)
		r.Out.Open(segment.Span{Kind: segment.SpanBlock})
		if e.words != nil {
			r.Children(e.words)
		} else {
			r.writeEquation(e, e.number)
		}
		r.Out.Close()
	}
}

func splitDisplay(display *html.Node) []equation {
	var all []equation
	var current equation
	rowsLeft := 0 // under the current number
	end := func() {
		if len(current.rows) > 0 {
			all = append(all, current)
			current = equation{}
		}
	}
	dom.Visit(display, func(n *html.Node) bool {
		if id := dom.Attribute(n, "id"); id != "" {
			current.ids = append(current.ids, id)
			if current.number == "" {
				current.id = id
			}
		}
		if !hasClass(n, "ltx_eqn_row") {
			return true
		}
		cells, number := cellsOf(n)
		if len(cells) == 1 && isWords(cells[0]) {
			end()
			all = append(all, equation{words: cells[0]})
			return false
		}
		if number != nil {
			current.number, rowsLeft = plain(number), max(extent(number, "rowspan"), 1)
		}
		if len(cells) > 0 {
			current.rows = append(current.rows, cells)
		}
		if rowsLeft--; rowsLeft == 0 {
			end()
		}
		return false
	})
	end()
	return all
}

func cellsOf(row *html.Node) (cells []*html.Node, number *html.Node) {
	for cell := range row.ChildNodes() {
		classes := dom.Attribute(cell, "class")
		switch {
		case cell.Type != html.ElementNode, strings.Contains(classes, "_padleft"), strings.Contains(classes, "_padright"):
		case strings.Contains(classes, "ltx_eqn_eqno"):
			number = cell
		default:
			cells = append(cells, cell)
		}
	}
	return cells, number
}

// isWords reports whether a cell holds running text, as \intertext sets it.
func isWords(cell *html.Node) bool {
	return dom.Child(cell, dom.IsWords) != nil || dom.Child(cell, isPart(partParagraph, partImage, partPicture)) != nil
}

// writeEquation writes the rows as one formula, aligned as a table where there are several.
func (r *reader) writeEquation(e equation, number string) {
	var markup strings.Builder
	markup.WriteString(`<math display="block">`)
	if len(e.rows) == 1 {
		for _, cell := range e.rows[0] {
			writeMixed(&markup, cell)
		}
	} else {
		writeAligned(&markup, e.rows)
	}
	lines := make([]string, len(e.rows))
	for i, row := range e.rows {
		lines[i] = rowTeX(row)
	}
	tex := strings.Join(lines, ` \\ `)
	if number != "" {
		tex += ` \tag{` + strings.Trim(number, "()") + `}`
		markup.WriteString(`<mspace width="2em"></mspace>`)
		mathml.WriteText(&markup, number)
	}
	r.Out.Math(tex, markup.String()+"</math>")
	for _, cell := range slices.Concat(e.rows...) {
		dom.Visit(cell, func(n *html.Node) bool {
			p := partOf(n)
			if p == partNote || p == partImage || p == partPicture {
				r.write(n)
			}
			return p == partInline || p == partInlineBlock
		})
	}
}

func writeAligned(markup *strings.Builder, rows [][]*html.Node) {
	markup.WriteString(`<mtable displaystyle="true">`)
	for _, row := range rows {
		markup.WriteString("<mtr>")
		for _, cell := range row {
			side := classSuffix(cell, "ltx_align_")
			if side != "left" && side != "right" {
				side = ""
			}
			markup.WriteString(`<mtd columnalign="` + cmp.Or(side, "center") + `">`)
			writeMixed(markup, cell)
			markup.WriteString("</mtd>")
		}
		markup.WriteString("</mtr>")
	}
	markup.WriteString("</mtable>")
}

func rowTeX(row []*html.Node) string {
	var pieces []string
	for _, cell := range row {
		dom.Visit(cell, func(n *html.Node) bool {
			switch partOf(n) {
			case partMath:
				pieces = append(pieces, texOf(n))
			case partText:
				if !dom.IsBlank(n) {
					pieces = append(pieces, `\text{`+n.Data+`}`)
				}
			case partHidden, partNote, partPicture:
			default:
				return true
			}
			return false
		})
	}
	return strings.Join(pieces, " ")
}

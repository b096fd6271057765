package jats

import (
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// plainSpans are the elements that only put a span around their content.
var plainSpans = map[string]segment.SpanKind{
	"italic": segment.SpanEmphasis, "bold": segment.SpanStrong, "underline": segment.SpanUnderline, "monospace": segment.SpanCode,
	"sub": segment.SpanSubscript, "sup": segment.SpanSuperscript, "preformat": segment.SpanPreformatted,
	"tr": segment.SpanRow, "row": segment.SpanRow, citationMark: segment.SpanCitation,
	"attrib": segment.SpanBlock, "verse-line": segment.SpanBlock, "sec": segment.SpanBlock, "statement": segment.SpanBlock,
	"table-wrap-foot": segment.SpanBlock,
}

func (r *reader) childrenExcept(n *html.Node, names ...string) {
	for c := dom.First(n); c != nil && !r.Stopped(); c = c.NextSibling {
		if !dom.Is(c, names...) {
			r.write(c)
		}
	}
}

// write adds n to the current passage, whatever element it is. One that is unknown gives its text.
func (r *reader) write(n *html.Node) {
	if dom.IsText(n) {
		r.Out.Write(n.Data)
		return
	}
	if isRecord(n) || dom.Is(n, "ref") {
		return
	}
	if dom.Is(n, "fn") && within(n, "table-wrap-foot") == nil {
		r.markNote(n, "")
		return
	}
	if dom.Is(n, "fig") && child(n, "label") != nil && within(n, "fig") != nil {
		// A figure's supplement is a figure in its own right.
		r.floats = append(r.floats, n)
		return
	}
	r.Remember(attribute(n, "id"))
	switch name := n.Data; {
	case plainSpans[name] != "":
		r.Wrap(n, segment.Span{Kind: plainSpans[name]})
	case isFormula(n):
		r.formula(n)
	case name == "inline-formula":
		r.formulaContent(n)
	case name == "xref":
		r.crossReference(n)
	case name == "ext-link", name == "uri":
		r.link(n)
	case name == "break":
		r.LineBreak()
	case name == "code" && !isBlock(n):
		r.Wrap(n, segment.Span{Kind: segment.SpanCode})
	case name == "graphic", name == "inline-graphic":
		r.image(n)
	case name == "alternatives":
		r.alternatives(n)
	case isCitationElement(n):
		r.Out.Write(citationText(n))
	default:
		r.writeBlock(n)
	}
}

// writeBlock writes an element that would be a passage of its own, if it were not within one.
func (r *reader) writeBlock(n *html.Node) {
	switch name := n.Data; {
	case name == "p" && isOwnDOI(n):
	case name == "p":
		r.Wrap(n, segment.Span{Kind: segment.SpanBlock})
	case name == "code":
		r.Wrap(n, segment.Span{Kind: segment.SpanPreformatted})
	case name == "title", name == "label", name == "term", name == "speaker":
		r.Wrap(n, segment.Span{Kind: segment.SpanStrong})
		r.Out.Write(" ")
	case name == "disp-formula":
		r.equationWithin(n)
	case name == "list", name == "def-list":
		r.listWithin(n)
	case name == "fn":
		r.Out.Open(segment.Span{Kind: segment.SpanBlock})
		r.Out.WriteIn(segment.Span{Kind: segment.SpanSuperscript}, plain(child(n, "label")))
		r.Out.Write(" ")
		r.runIn(n)
		r.Out.Close()
	case name == "tgroup", name == "table" && child(n, "tgroup") == nil, name == "array" && child(n, "tbody") != nil:
		r.table(n)
	case name == "td", name == "th", name == "entry":
		r.Wrap(n, r.cellSpan(n))
	case name == "fig", name == "fig-group":
		r.Out.Open(segment.Span{Kind: segment.SpanPanel})
		r.captioned(n)
		r.Out.Close()
	case isFloat(n), name == "media":
		r.Out.Open(segment.Span{Kind: segment.SpanBlock})
		r.captioned(n)
		r.Out.Close()
	default:
		r.Children(n)
	}
}

// runIn writes what n holds, but for its label, with the first paragraph on the current line.
func (r *reader) runIn(n *html.Node) {
	opening := child(n, "p", "def")
	for c := range n.ChildNodes() {
		switch {
		case dom.Is(c, "label", "term"):
		case c != opening:
			r.write(c)
		case dom.Is(c, "def"):
			r.runIn(c)
		case !isOwnDOI(c):
			r.Remember(attribute(c, "id"))
			r.Children(c)
		}
	}
}

func (r *reader) listWithin(n *html.Node) {
	nth := 0
	for c := range n.ChildNodes() {
		if !dom.Is(c, "list-item", "def-item") {
			r.write(c)
			continue
		}
		nth++
		r.Remember(attribute(c, "id"))
		r.Out.Open(segment.Span{Kind: segment.SpanBlock})
		r.Out.Write(bullet(c, nth) + " ")
		r.runIn(c)
		r.Out.Close()
	}
}

// alternatives writes one form of a thing: text where there is any, or else the first image that can be shown.
func (r *reader) alternatives(n *html.Node) {
	var image *html.Node
	for c := range n.ChildNodes() {
		switch {
		case dom.Is(c, "graphic", "inline-graphic"):
			if image == nil || r.imageAddress(attribute(image, "href")) == "" {
				image = c
			}
		case !dom.IsText(c) && !isRecord(c) && strings.TrimSpace(dom.Characters(c)) != "":
			r.write(c)
			return
		}
	}
	if image != nil {
		r.write(image)
	}
}

package prose

import (
	"cmp"
	"regexp"
	"strconv"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

var floatLabel = regexp.MustCompile(`^(?i:fig(?:ure|\.)|table|listing|algorithm) ?[A-Z]?\d+`)

// setting is what the elements around running text make of it.
type setting struct {
	kind   segment.PassageKind
	indent int
}

func (s setting) passage() segment.Passage { return segment.Passage{Kind: s.kind, Indent: s.indent} }

// flow divides the children of n into passages.
func (r *reader) flow(n *html.Node, in setting) {
	for child := n.FirstChild; child != nil && !r.stopped(); child = child.NextSibling {
		switch {
		case isHidden(child):
		case isBlock(child) || (!dom.Is(child, "a") && dom.Find(child, isBlock) != nil):
			r.emit(in.passage())
			r.block(child, in)
		default:
			r.write(child)
		}
	}
	r.emit(in.passage())
}

func (r *reader) block(n *html.Node, in setting) {
	if headingLevel(n) > 0 && in.kind == segment.KindParagraph {
		r.heading(n)
		return
	}
	r.owners.Remember(idOf(n))
	whole := segment.Passage{Indent: in.indent}
	switch {
	case dom.Is(n, "ul", "ol", "dl"):
		r.list(n, in)
	case dom.Is(n, "blockquote"):
		r.flow(n, setting{kind: segment.KindQuote, indent: in.indent})
	case dom.Is(n, "math") || dom.Attribute(n, AttrTeX) != "":
		whole.Kind = segment.KindEquation
		r.formula(n)
		r.emit(whole)
	case dom.Is(n, "pre"):
		whole.Kind = segment.KindListing
		r.write(n)
		r.emit(whole)
	case dom.Is(n, "table") && !isLayout(n):
		whole.Kind, whole.Label = segment.KindTable, labelOf(n)
		r.write(n)
		r.emit(whole)
	case dom.Is(n, "figure") && dom.FindTag(n, "img", "table", "pre", "figcaption") != nil:
		whole.Kind, whole.Label = kindOfFigure(n), labelOf(n)
		r.children(n)
		r.emit(whole)
	case dom.Is(n, "table", "tbody", "tr"):
		for part := range n.ChildNodes() {
			r.block(part, in)
		}
	default:
		r.flow(n, in)
	}
}

// isLayout reports whether a table only arranges the page, as older sites and newsletters do.
func isLayout(table *html.Node) bool {
	const longestCell = 1500
	if dom.Attribute(table, "role") == "presentation" {
		return true
	}
	return dom.FindTag(table, "th", "caption") == nil && dom.Find(table, func(n *html.Node) bool {
		return headingLevel(n) > 0 || dom.Is(n, "table") || (dom.Is(n, "td") && len(Words(n)) > longestCell)
	}) != nil
}

func kindOfFigure(n *html.Node) segment.PassageKind {
	switch {
	case dom.FindTag(n, "pre") != nil:
		return segment.KindListing
	case dom.FindTag(n, "table") != nil:
		return segment.KindTable
	default:
		return segment.KindFigure
	}
}

func labelOf(n *html.Node) string {
	if caption := dom.FindTag(n, "figcaption", "caption"); caption != nil {
		return floatLabel.FindString(Words(caption))
	}
	return ""
}

func (r *reader) list(n *html.Node, in setting) {
	number := firstNumber(n)
	for item := range n.ChildNodes() {
		inner := setting{kind: segment.KindListItem, indent: in.indent + 1}
		switch {
		case dom.Is(item, "li"):
			r.label = "•"
			if dom.Is(n, "ol") {
				r.label = strconv.Itoa(number) + "."
			}
			r.label = cmp.Or(segment.Clean(dom.Attribute(item, AttrLabel)), r.label)
			inner.indent += countIn(item, AttrIndent, maxIndent)
			number++
		case item.Type == html.TextNode:
			r.write(item)
			r.emit(inner.passage())
			continue
		case isHidden(item):
			continue
		}
		r.block(item, inner)
		r.label = ""
	}
}

const maxIndent = 8

func firstNumber(list *html.Node) int {
	if start, err := strconv.Atoi(dom.Attribute(list, "start")); err == nil {
		return start
	}
	return 1
}

// countIn reads an attribute that counts something. Anything else reads as zero.
func countIn(n *html.Node, key string, most int) int {
	count, _ := strconv.Atoi(dom.Attribute(n, key))
	return min(max(count, 0), most)
}

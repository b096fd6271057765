package latexml

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

func hasClass(n *html.Node, class string) bool {
	classes := dom.Attribute(n, "class")
	// The first test spares most elements the splitting.
	return strings.Contains(classes, class) && slices.Contains(strings.Fields(classes), class)
}

// classSuffix gives the rest of the first class that begins with prefix.
func classSuffix(n *html.Node, prefix string) string {
	_, rest, _ := strings.Cut(dom.Attribute(n, "class"), prefix)
	suffix, _, _ := strings.Cut(rest, " ")
	return suffix
}

// findClass gives the first element below n with the class, or nil.
func findClass(n *html.Node, class string) *html.Node {
	return dom.Find(n, func(below *html.Node) bool { return hasClass(below, class) })
}

// childWithClass gives the first child of n with the class, or nil.
func childWithClass(n *html.Node, class string) *html.Node {
	return dom.Child(n, func(child *html.Node) bool { return hasClass(child, class) })
}

// plain gives the text below n without markup or notes, and its maths as TeX. A nil n has none.
func plain(n *html.Node) string {
	var out segment.Builder
	dom.Visit(n, func(child *html.Node) bool {
		switch partOf(child) {
		case partText:
			out.Write(child.Data)
		case partMath:
			out.Write(texOf(child))
		case partBreak:
			out.Write(" ")
		case partParagraph, partCell:
			out.Write(" ")
			return true
		case partHidden, partNote, partError:
		default:
			return true
		}
		return false
	})
	text, _ := out.Finish()
	return text
}

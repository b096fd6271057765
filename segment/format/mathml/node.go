package mathml

import (
	"strings"

	"golang.org/x/net/html"

	"stemma/segment/format/dom"
)

// elements gives the children of n that are elements.
func elements(n *html.Node) []*html.Node {
	return dom.FindAll(n, func(child *html.Node) bool { return child.Type == html.ElementNode })
}

// labelLast gives the cells of a labelled row in the order in which they are drawn.
func labelLast(row *html.Node) []*html.Node {
	cells := elements(row)
	if len(cells) == 0 {
		return nil
	}
	return append(cells[1:], cells[0])
}

// fence is the brackets and separators that an mfenced element implies.
type fence struct {
	opening, closing string
	separators       []rune
}

func fenceOf(n *html.Node) fence {
	separators := strings.Join(strings.Fields(dom.AttributeOr(n, "separators", ",")), "")
	return fence{dom.AttributeOr(n, "open", "("), dom.AttributeOr(n, "close", ")"), []rune(separators)}
}

// before gives the separator before a child. The last separator repeats.
func (f fence) before(child int) string {
	if child == 0 || len(f.separators) == 0 {
		return ""
	}
	return string(f.separators[min(child, len(f.separators))-1])
}

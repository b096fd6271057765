package prose

import (
	"cmp"
	"slices"

	"golang.org/x/net/html"

	"stemma/segment"
)

// Attributes by which a format tells the reader what a tag cannot.
const (
	// AttrTeX marks an element whose text is TeX. Its value is "block" or "inline".
	AttrTeX = "data-stemma-tex"
	// AttrTag and AttrID keep a heading's tag and an element's id through a cleaner that would change or judge them.
	AttrTag = "data-stemma-tag"
	AttrID  = "data-stemma-id"
	// AttrLabel is a list item's bullet, and AttrIndent counts the lists that it would be nested in.
	AttrLabel  = "data-stemma-label"
	AttrIndent = "data-stemma-indent"
)

func attribute(n *html.Node, key string) string {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val
		}
	}
	return ""
}

func idOf(n *html.Node) string {
	if n.Data == "a" {
		return cmp.Or(attribute(n, "id"), attribute(n, "name"))
	}
	return cmp.Or(attribute(n, "id"), attribute(n, AttrID))
}

// is reports whether n is an element with one of the names.
func is(n *html.Node, names ...string) bool {
	return n.Type == html.ElementNode && slices.Contains(names, n.Data)
}

func isHidden(n *html.Node) bool {
	return (n.Type != html.ElementNode && n.Type != html.TextNode) || is(n, "head", "title", "script", "style", "noscript",
		"template", "iframe", "nav", "button", "dialog", "textarea", "select", "svg", "video", "audio", "object", "canvas")
}

func isBlock(n *html.Node) bool {
	return headingLevel(n) > 0 || attribute(n, AttrTeX) == "block" || (is(n, "math") && attribute(n, "display") == "block") ||
		is(n, "p", "div", "ul", "ol", "li", "dl", "dt", "dd", "blockquote", "pre", "table", "figure", "figcaption", "hr", "html", "body",
			"section", "article", "main", "aside", "header", "footer", "details", "summary", "address", "center", "form", "fieldset", "hgroup")
}

// headingLevel is zero for anything but a heading.
func headingLevel(n *html.Node) int {
	if n.Type != html.ElementNode {
		return 0
	}
	if name := cmp.Or(attribute(n, AttrTag), n.Data); len(name) == 2 && name[0] == 'h' && '1' <= name[1] && name[1] <= '6' {
		return int(name[1] - '0')
	}
	return 0
}

// visit calls enter for each node below n that is not hidden, in order, and goes into those for which it reports true.
func visit(n *html.Node, enter func(*html.Node) bool) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if !isHidden(child) && enter(child) {
			visit(child, enter)
		}
	}
}

// find gives the first node below n that matches, or nil.
func find(n *html.Node, matches func(*html.Node) bool) *html.Node {
	for below := range n.Descendants() {
		if matches(below) {
			return below
		}
	}
	return nil
}

func findTag(n *html.Node, names ...string) *html.Node {
	return find(n, func(below *html.Node) bool { return is(below, names...) })
}

// Words gives the text below n on one line, as a reader would copy it.
func Words(n *html.Node) string {
	var out segment.Builder
	visit(n, func(child *html.Node) bool {
		switch {
		case child.Type == html.TextNode:
			out.Write(child.Data)
		case is(child, "br") || isBlock(child):
			out.Write(" ")
		}
		return !is(child, "annotation") && !isPermalink(child)
	})
	text, _ := out.Finish()
	return text
}

func detach(n *html.Node) {
	if n.Parent != nil {
		n.Parent.RemoveChild(n)
	}
}

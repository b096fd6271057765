package latexml

import (
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
)

func attribute(n *html.Node, key string) string {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val
		}
	}
	return ""
}

func hasClass(n *html.Node, class string) bool {
	classes := attribute(n, "class")
	if !strings.Contains(classes, class) {
		return false
	}
	for name := range strings.FieldsSeq(classes) {
		if name == class {
			return true
		}
	}
	return false
}

// classSuffix gives the rest of the first class that begins with prefix.
func classSuffix(n *html.Node, prefix string) string {
	_, rest, _ := strings.Cut(attribute(n, "class"), prefix)
	suffix, _, _ := strings.Cut(rest, " ")
	return suffix
}

// visit calls enter for each node below n, in order, and goes into those for which it reports true.
func visit(n *html.Node, enter func(*html.Node) bool) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if enter(child) {
			visit(child, enter)
		}
	}
}

// findClass gives the first element below n with the class, or nil.
func findClass(n *html.Node, class string) *html.Node {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if hasClass(child, class) {
			return child
		}
		if found := findClass(child, class); found != nil {
			return found
		}
	}
	return nil
}

// childWithClass gives the first child of n with the class, or nil.
func childWithClass(n *html.Node, class string) *html.Node {
	for child := range n.ChildNodes() {
		if hasClass(child, class) {
			return child
		}
	}
	return nil
}

func isBlank(n *html.Node) bool {
	return n.Type == html.CommentNode || (n.Type == html.TextNode && strings.TrimSpace(n.Data) == "")
}

// onlyChild gives the one child of n that is not blank, or nil.
func onlyChild(n *html.Node) *html.Node {
	var only *html.Node
	for child := range n.ChildNodes() {
		if isBlank(child) {
			continue
		}
		if only != nil {
			return nil
		}
		only = child
	}
	return only
}

// plain gives the text below n without markup or notes, and its maths as TeX. A nil n has none.
func plain(n *html.Node) string {
	if n == nil {
		return ""
	}
	var out segment.Builder
	visit(n, func(child *html.Node) bool {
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

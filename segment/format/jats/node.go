package jats

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
)

// These functions take a nil node as an empty one, so that a path through optional elements needs no checks.

func is(n *html.Node, names ...string) bool {
	return n != nil && n.Type == html.ElementNode && slices.Contains(names, n.Data)
}

func isText(n *html.Node) bool { return n != nil && n.Type == html.TextNode }

func isBlank(n *html.Node) bool { return isText(n) && strings.TrimSpace(n.Data) == "" }

func attribute(n *html.Node, key string) string {
	if n != nil {
		for _, a := range n.Attr {
			if a.Key == key {
				return strings.TrimSpace(a.Val)
			}
		}
	}
	return ""
}

func first(n *html.Node) *html.Node {
	if n == nil {
		return nil
	}
	return n.FirstChild
}

// child gives the first child of n with one of the names.
func child(n *html.Node, names ...string) *html.Node {
	for c := first(n); c != nil; c = c.NextSibling {
		if is(c, names...) {
			return c
		}
	}
	return nil
}

func children(n *html.Node, names ...string) []*html.Node {
	var all []*html.Node
	for c := first(n); c != nil; c = c.NextSibling {
		if is(c, names...) {
			all = append(all, c)
		}
	}
	return all
}

// onlyChild gives the one child of n that is not blank.
func onlyChild(n *html.Node) *html.Node {
	var only *html.Node
	for c := first(n); c != nil; c = c.NextSibling {
		if isBlank(c) {
			continue
		}
		if only != nil {
			return nil
		}
		only = c
	}
	return only
}

// visit calls enter for each node below n, in order, and goes into those for which it reports true.
func visit(n *html.Node, enter func(*html.Node) bool) {
	for c := first(n); c != nil; c = c.NextSibling {
		if enter(c) {
			visit(c, enter)
		}
	}
}

// findAll gives the outermost elements below n with one of the names.
func findAll(n *html.Node, names ...string) []*html.Node {
	var all []*html.Node
	visit(n, func(below *html.Node) bool {
		if is(below, names...) {
			all = append(all, below)
			return false
		}
		return true
	})
	return all
}

func find(n *html.Node, names ...string) *html.Node {
	var found *html.Node
	visit(n, func(below *html.Node) bool {
		if found == nil && is(below, names...) {
			found = below
		}
		return found == nil
	})
	return found
}

// within gives the nearest element around n with one of the names.
func within(n *html.Node, names ...string) *html.Node {
	for n != nil {
		if n = n.Parent; is(n, names...) {
			break
		}
	}
	return n
}

// isRecord reports whether n describes the element around it, and is no part of its text.
func isRecord(n *html.Node) bool {
	return is(n, "object-id", "alt-text", "long-desc", "permissions", "sec-meta", "index-term", "institution-id", "contrib-id",
		"contrib-group", "journal-meta", "article-meta", "processing-meta", "colgroup", "alt-title", "abstract-html", "ref-html")
}

// characters gives the text below n as it was written.
func characters(n *html.Node) string {
	var out strings.Builder
	visit(n, func(below *html.Node) bool {
		if isText(below) {
			out.WriteString(below.Data)
		}
		return true
	})
	return out.String()
}

// plain gives the text below n without markup or notes, and its maths as TeX.
func plain(n *html.Node) string {
	var out segment.Builder
	visit(n, func(below *html.Node) bool { return writePlain(&out, below) })
	text, _ := out.Finish()
	return text
}

// writePlain writes n itself, and reports whether its children are still to be written.
func writePlain(out *segment.Builder, n *html.Node) bool {
	switch {
	case isText(n):
		out.Write(n.Data)
	case isRecord(n), is(n, "fn"), is(n, "xref") && attribute(n, "ref-type") != "bibr" && within(n, "title-group", "contrib", "collab") != nil:
	case isFormula(n):
		tex := formulaOf(n).tex()
		out.Write(tex)
		return tex == ""
	case is(n, "break", "p", "license-p"):
		out.Write(" ")
		return true
	default:
		return true
	}
	return false
}

package jats

import (
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// These functions take a nil node as an empty one, so that a path through optional elements needs no checks.

func attribute(n *html.Node, key string) string { return strings.TrimSpace(dom.Attribute(n, key)) }

// child gives the first child of n with one of the names.
func child(n *html.Node, names ...string) *html.Node {
	return dom.Child(n, func(c *html.Node) bool { return dom.Is(c, names...) })
}

func children(n *html.Node, names ...string) []*html.Node {
	var all []*html.Node
	for c := dom.First(n); c != nil; c = c.NextSibling {
		if dom.Is(c, names...) {
			all = append(all, c)
		}
	}
	return all
}

// within gives the nearest element around n with one of the names.
func within(n *html.Node, names ...string) *html.Node {
	for n != nil {
		if n = n.Parent; dom.Is(n, names...) {
			break
		}
	}
	return n
}

// isRecord reports whether n describes the element around it, and is no part of its text.
func isRecord(n *html.Node) bool {
	return dom.Is(n, "object-id", "alt-text", "long-desc", "permissions", "sec-meta", "index-term", "institution-id", "contrib-id",
		"contrib-group", "journal-meta", "article-meta", "processing-meta", "colgroup", "alt-title", "abstract-html", "ref-html")
}

// plain gives the text below n without markup or notes, and its maths as TeX.
func plain(n *html.Node) string {
	var out segment.Builder
	dom.Visit(n, func(below *html.Node) bool { return writePlain(&out, below) })
	text, _ := out.Finish()
	return text
}

// writePlain writes n itself, and reports whether its children are still to be written.
func writePlain(out *segment.Builder, n *html.Node) bool {
	switch {
	case dom.IsText(n):
		out.Write(n.Data)
	case isRecord(n), dom.Is(n, "fn"), dom.Is(n, "xref") && attribute(n, "ref-type") != "bibr" && within(n, "title-group", "contrib", "collab") != nil:
	case isFormula(n):
		tex := formulaOf(n).tex()
		out.Write(tex)
		return tex == ""
	case dom.Is(n, "break", "p", "license-p"):
		out.Write(" ")
		return true
	default:
		return true
	}
	return false
}

package latexml

import (
	"strings"

	"golang.org/x/net/html"

	"stemma/segment/format/dom"
	"stemma/segment/format/mathml"
)

func dialect() mathml.Dialect {
	return mathml.Dialect{
		Variant: func(token *html.Node) string { return classSuffix(token, "ltx_mathvariant_") },
		Mixed:   writeMixed,
	}
}

// mathML writes a math element through the allow-list.
func mathML(n *html.Node) string { return dialect().Markup(n, dom.Attribute(n, "display") == "block") }

// writeMixed writes text and formulas that stand together below n as MathML.
func writeMixed(out *strings.Builder, n *html.Node) {
	dom.Visit(n, func(child *html.Node) bool {
		switch partOf(child) {
		case partText:
			mathml.WriteText(out, child.Data)
		case partMath:
			dialect().WriteChildren(out, child)
		case partHidden, partNote:
		default:
			return true
		}
		return false
	})
}

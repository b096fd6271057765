// Package mathml writes a document's formulas again through an allow-list, so that they are safe
// to serve, and spells them as TeX where the document does not.
package mathml

import (
	"strings"

	"golang.org/x/net/html"

	"stemma/segment/format/dom"
)

// Dialect is what a format adds to MathML. The zero value is plain MathML.
type Dialect struct {
	// Variant gives the alphabet of a token that has no mathvariant.
	Variant func(token *html.Node) string
	// Mixed writes the content of a token that holds elements as well as text.
	Mixed func(out *strings.Builder, token *html.Node)
}

// Markup writes a math element through the allow-list, as a block or within a line.
func (d Dialect) Markup(math *html.Node, block bool) string {
	var out strings.Builder
	out.Grow(64 + 12*len(dom.Attribute(math, "alttext")))
	if block {
		out.WriteString(`<math display="block">`)
	} else {
		out.WriteString("<math>")
	}
	d.WriteChildren(&out, math)
	out.WriteString("</math>")
	return out.String()
}

// WriteChildren writes the elements within n through the allow-list.
func (d Dialect) WriteChildren(out *strings.Builder, n *html.Node) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.ElementNode {
			d.write(out, child)
		}
	}
}

func (d Dialect) write(out *strings.Builder, n *html.Node) {
	switch n.Data {
	case "annotation", "annotation-xml", "script", "style":
	case "semantics":
		d.WriteChildren(out, n)
	case "mi", "mn", "mo", "mtext", "ms":
		d.writeToken(out, n)
	case "mrow", "mfrac", "msqrt", "mroot", "mstyle", "mpadded", "mphantom", "mspace", "merror", "menclose",
		"msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts", "mprescripts",
		"mtable", "mtr", "mtd":
		OpenTag(out, n, isAttribute)
		d.WriteChildren(out, n)
		CloseTag(out, n)
	case "mfenced":
		d.writeFenced(out, n)
	case "mlabeledtr":
		out.WriteString("<mtr>")
		for _, cell := range labelLast(n) {
			d.write(out, cell)
		}
		out.WriteString("</mtr>")
	default:
		// A row keeps the count of children right for a fraction or a script.
		out.WriteString("<mrow>")
		d.WriteChildren(out, n)
		out.WriteString("</mrow>")
	}
}

// writeFenced spells out the brackets and commas, since browsers no longer draw mfenced.
func (d Dialect) writeFenced(out *strings.Builder, n *html.Node) {
	operator := func(sign string) {
		if sign != "" {
			out.WriteString("<mo>" + html.EscapeString(sign) + "</mo>")
		}
	}
	f := fenceOf(n)
	out.WriteString("<mrow>")
	operator(f.opening)
	for i, child := range elements(n) {
		operator(f.before(i))
		d.write(out, child)
	}
	operator(f.closing)
	out.WriteString("</mrow>")
}

// writeToken writes an element that holds characters. Text in a formula may hold formulas in turn.
func (d Dialect) writeToken(out *strings.Builder, n *html.Node) {
	variant := dom.Attribute(n, "mathvariant")
	if variant == "" && d.Variant != nil {
		variant = d.Variant(n)
	}
	if only := n.FirstChild; only != nil && (only.Type != html.TextNode || only.NextSibling != nil) && d.Mixed != nil {
		out.WriteString("<mrow>")
		d.Mixed(out, n)
		out.WriteString("</mrow>")
		return
	}
	OpenTag(out, n, isAttribute)
	out.WriteString(html.EscapeString(inVariant(dom.Characters(n), variant)))
	CloseTag(out, n)
}

// WriteText writes words as part of a formula.
func WriteText(out *strings.Builder, text string) {
	if strings.Trim(text, " \n") != "" {
		// A browser trims plain spaces from the ends of a token.
		out.WriteString("<mtext>" + html.EscapeString(strings.ReplaceAll(text, " ", "\u00a0")) + "</mtext>")
	}
}

const maxValue = 40

// isAttribute leaves out colours, which were chosen for white paper.
func isAttribute(name, value string) bool {
	switch name {
	case "mathvariant":
		return value == "normal"
	case "stretchy", "symmetric", "largeop", "movablelimits", "fence", "separator", "form", "accent", "accentunder",
		"lspace", "rspace", "minsize", "maxsize", "mathsize", "displaystyle", "scriptlevel", "linethickness",
		"width", "height", "depth", "voffset", "columnalign", "columnspan", "rowspan", "notation":
		return len(value) <= maxValue && !strings.Contains(value, "(")
	default:
		return false
	}
}

// OpenTag writes the opening tag of n, whose name the caller has allowed, with the attributes that are allowed.
func OpenTag(out *strings.Builder, n *html.Node, allowed func(name, value string) bool) {
	out.WriteString("<" + n.Data)
	for _, a := range n.Attr {
		if a.Namespace == "" && allowed(a.Key, a.Val) {
			out.WriteString(" " + a.Key + `="` + html.EscapeString(a.Val) + `"`)
		}
	}
	out.WriteByte('>')
}

// CloseTag ends what OpenTag began.
func CloseTag(out *strings.Builder, n *html.Node) { out.WriteString("</" + n.Data + ">") }

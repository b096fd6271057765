package latexml

import (
	"strings"

	"golang.org/x/net/html"
)

// mathML writes a math element through the allow-list.
func mathML(n *html.Node) string {
	var out strings.Builder
	out.Grow(64 + 12*len(attribute(n, "alttext")))
	if attribute(n, "display") == "block" {
		out.WriteString(`<math display="block">`)
	} else {
		out.WriteString("<math>")
	}
	writeMathChildren(&out, n)
	out.WriteString("</math>")
	return out.String()
}

func writeMathChildren(out *strings.Builder, n *html.Node) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.ElementNode {
			writeMath(out, child)
		}
	}
}

func writeMath(out *strings.Builder, n *html.Node) {
	switch n.Data {
	case "annotation", "annotation-xml", "script", "style":
	case "semantics":
		writeMathChildren(out, n)
	case "mi", "mn", "mo", "mtext", "ms":
		writeToken(out, n)
	case "mrow", "mfrac", "msqrt", "mroot", "mstyle", "mpadded", "mphantom", "mspace", "merror", "menclose",
		"msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts", "mprescripts",
		"mtable", "mtr", "mtd":
		openTag(out, n.Data, n, isMathAttribute)
		writeMathChildren(out, n)
		closeTag(out, n.Data)
	default:
		// A row keeps the count of children right for a fraction or a script.
		out.WriteString("<mrow>")
		writeMathChildren(out, n)
		out.WriteString("</mrow>")
	}
}

// writeToken writes an element that holds characters. Text in a formula may hold formulas in turn.
func writeToken(out *strings.Builder, n *html.Node) {
	variant := attribute(n, "mathvariant")
	if variant == "" {
		variant = classSuffix(n, "ltx_mathvariant_")
	}
	if only := n.FirstChild; only == nil || (only.Type == html.TextNode && only.NextSibling == nil) {
		openTag(out, n.Data, n, isMathAttribute)
		if only != nil {
			out.WriteString(html.EscapeString(inVariant(only.Data, variant)))
		}
		closeTag(out, n.Data)
		return
	}
	out.WriteString("<mrow>")
	writeMixed(out, n)
	out.WriteString("</mrow>")
}

// writeMixed writes text and formulas that stand together below n as MathML.
func writeMixed(out *strings.Builder, n *html.Node) {
	visit(n, func(child *html.Node) bool {
		switch partOf(child) {
		case partText:
			writeMathText(out, child.Data)
		case partMath:
			writeMathChildren(out, child)
		case partHidden, partNote:
		default:
			return true
		}
		return false
	})
}

func writeMathText(out *strings.Builder, text string) {
	if strings.Trim(text, " \n") != "" {
		// A browser trims plain spaces from the ends of a token.
		out.WriteString("<mtext>" + html.EscapeString(strings.ReplaceAll(text, " ", "\u00a0")) + "</mtext>")
	}
}

// isMathAttribute leaves out colours, which were chosen for white paper.
func isMathAttribute(name, value string) bool {
	switch name {
	case "mathvariant":
		return value == "normal"
	case "stretchy", "symmetric", "largeop", "movablelimits", "fence", "separator", "form", "accent", "accentunder",
		"lspace", "rspace", "minsize", "maxsize", "mathsize", "displaystyle", "scriptlevel", "linethickness",
		"width", "height", "depth", "voffset", "columnalign", "columnspan", "rowspan", "notation":
		return len(value) <= maxMathValue
	default:
		return false
	}
}

const maxMathValue = 40

func openTag(out *strings.Builder, name string, n *html.Node, allowed func(name, value string) bool) {
	out.WriteByte('<')
	out.WriteString(name)
	for _, a := range n.Attr {
		if a.Namespace == "" && allowed(a.Key, a.Val) {
			out.WriteByte(' ')
			out.WriteString(a.Key)
			out.WriteString(`="`)
			out.WriteString(html.EscapeString(a.Val))
			out.WriteByte('"')
		}
	}
	out.WriteByte('>')
}

func closeTag(out *strings.Builder, name string) {
	out.WriteString("</")
	out.WriteString(name)
	out.WriteByte('>')
}

package jats

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/format/mathml"
)

// formula is the forms in which a document gives one formula. Either may be nil.
type formula struct{ source, math *html.Node }

func isFormula(n *html.Node) bool {
	return dom.Is(n, "math", "tex-math") || (dom.Is(n, "alternatives") && child(n, "math", "tex-math") != nil && child(n, "table") == nil)
}

func formulaOf(n *html.Node) formula {
	switch {
	case dom.Is(n, "math") && dom.Is(n.Parent, "inline-formula", "disp-formula"):
		return formula{source: beside(n, "tex-math"), math: n}
	case dom.Is(n, "math"):
		return formula{math: n}
	case dom.Is(n, "alternatives"):
		return formula{source: child(n, "tex-math"), math: child(n, "math")}
	case beside(n, "math") != nil && dom.Is(n.Parent, "inline-formula", "disp-formula"):
		// Older documents set the two forms side by side. The formula is written at its MathML.
		return formula{}
	default:
		return formula{source: n}
	}
}

// beside gives the element next to n, on either side, if it has the name.
func beside(n *html.Node, name string) *html.Node {
	before, after := n.PrevSibling, n.NextSibling
	if dom.IsBlank(before) {
		before = before.PrevSibling
	}
	if dom.IsBlank(after) {
		after = after.NextSibling
	}
	for _, neighbour := range []*html.Node{before, after} {
		if dom.Is(neighbour, name) {
			return neighbour
		}
	}
	return nil
}

// tex prefers the authors' own TeX to what the MathML spells.
func (f formula) tex() string {
	tex := bareTeX(dom.Characters(f.source))
	if tex != "" || f.math == nil {
		return tex
	}
	for _, annotation := range dom.FindTags(f.math, "annotation") {
		if strings.HasSuffix(strings.ToLower(attribute(annotation, "encoding")), "tex") {
			tex = bareTeX(dom.Characters(annotation))
		}
	}
	return cmp.Or(tex, mathml.TeX(f.math))
}

// bareTeX takes off the delimiters, and the whole document that PubMed Central puts around each formula.
func bareTeX(tex string) string {
	if _, body, ok := strings.Cut(tex, `\begin{document}`); ok {
		tex, _, _ = strings.Cut(body, `\end{document}`)
	}
	tex = strings.TrimPrefix(strings.TrimSpace(tex), "{}")
	for _, pair := range [...][2]string{
		{"$$", "$$"}, {"$", "$"}, {`\[`, `\]`}, {`\(`, `\)`},
		{`\begin{equation}`, `\end{equation}`}, {`\begin{equation*}`, `\end{equation*}`},
	} {
		rest, opens := strings.CutPrefix(tex, pair[0])
		if inner, closes := strings.CutSuffix(rest, pair[1]); opens && closes {
			tex = strings.TrimSpace(inner)
		}
	}
	return tex
}

func (r *reader) formula(n *html.Node) {
	f, markup := formulaOf(n), ""
	if f.math != nil {
		markup = mathml.Dialect{}.Markup(f.math, dom.Is(within(n, "disp-formula", "inline-formula"), "disp-formula"))
	}
	r.Remember(attribute(f.math, "id"))
	r.Out.Math(f.tex(), markup)
}

// formulaContent writes what an inline or displayed formula holds. An image beside its maths only repeats it.
func (r *reader) formulaContent(n *html.Node) {
	hasMaths := dom.FindTag(n, "math", "tex-math") != nil
	if !hasMaths && dom.FindTag(n, "graphic", "inline-graphic") != nil {
		r.faults.picturedFormulas++
	}
	for c := range n.ChildNodes() {
		isLayout := dom.IsBlank(c) && (c.PrevSibling == nil || c.NextSibling == nil || dom.Is(c.NextSibling, "math", "tex-math"))
		if !dom.Is(c, "label") && (!hasMaths || (!isLayout && !dom.Is(c, "graphic", "inline-graphic"))) {
			r.write(c)
		}
	}
}

func equationNumber(n *html.Node) string {
	number := plain(child(n, "label"))
	if number == "" || strings.ContainsAny(number, "([ ") {
		return number
	}
	return "(" + number + ")"
}

// equationWithin writes a display that is part of a larger passage.
func (r *reader) equationWithin(n *html.Node) {
	r.Out.Open(segment.Span{Kind: segment.SpanBlock})
	r.formulaContent(n)
	r.Out.Write(" " + equationNumber(n))
	r.Out.Close()
}

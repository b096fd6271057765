package latexml

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/format/mathml"
)

// pictureKind tells the uses of SVG apart: LaTeXML draws a frame around text as it draws a diagram.
type pictureKind int

const (
	pictureDrawing pictureKind = iota
	// pictureBox is a frame around paragraphs, as tcolorbox draws one.
	pictureBox
	// pictureBadge is a frame around a word or a number.
	pictureBadge
)

const (
	// A frame takes few shapes, and its text fills most of its width.
	maxFrameShapes = 12
	minFrameFill   = 0.6
)

// svgValue admits numbers, colours, paths and transforms, and no address in any spelling.
var svgValue = regexp.MustCompile(`^(?:[\w\s#%.,+-]+|\b(?:matrix|translate|scale|rotate|skewX|skewY|rgb)\([\d\s%.,e+-]*\)|)*$`)

func pictureKindOf(svg *html.Node) pictureKind {
	shapes, widest, paragraphs := 0, 0.0, false
	dom.Visit(svg, func(n *html.Node) bool {
		if n.Data == "foreignObject" {
			if hasWords(n) {
				widest = max(widest, width(n))
				paragraphs = paragraphs || findClass(n, "ltx_minipage") != nil || findClass(n, "ltx_p") != nil
			}
			return false
		}
		if n.Type == html.ElementNode && n.Data != "g" {
			shapes++
		}
		return true
	})
	switch {
	case shapes > maxFrameShapes || widest == 0 || widest < minFrameFill*width(svg):
		return pictureDrawing
	case paragraphs:
		return pictureBox
	default:
		return pictureBadge
	}
}

func hasWords(n *html.Node) bool {
	return dom.Find(n, dom.IsWords) != nil || dom.FindTag(n, "img") != nil
}

func width(n *html.Node) float64 {
	value, _ := strconv.ParseFloat(strings.TrimRight(dom.Attribute(n, "width"), "ptx"), 64) // unreadable is zero
	return value
}

func (r *reader) picture(svg *html.Node) {
	kind := pictureKindOf(svg)
	if kind == pictureDrawing {
		r.drawing(svg)
		return
	}
	for _, words := range dom.FindTags(svg, "foreignObject") {
		if kind == pictureBox {
			r.Out.LineBreak()
		}
		r.Children(words)
	}
}

// drawing keeps a diagram as SVG, described by its labels.
func (r *reader) drawing(svg *html.Node) {
	var labels []string
	for _, label := range dom.FindTags(svg, "foreignObject", "text") {
		labels = append(labels, plain(label))
	}
	var markup strings.Builder
	writeSVG(&markup, svg)
	if markup.Len() > 0 {
		r.Out.Insert(segment.Span{Kind: segment.SpanDrawing, Markup: markup.String(), Alt: segment.Clean(strings.Join(labels, " "))})
	}
}

func writeSVG(out *strings.Builder, n *html.Node) {
	if n.Type == html.TextNode && (n.Parent.Data == "text" || n.Parent.Data == "tspan") {
		out.WriteString(html.EscapeString(n.Data))
	}
	if n.Type != html.ElementNode || n.Namespace != "svg" {
		return
	}
	switch n.Data {
	case "svg", "g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "tspan":
		mathml.OpenTag(out, n, isSVGAttribute)
		for child := range n.ChildNodes() {
			writeSVG(out, child)
		}
		mathml.CloseTag(out, n)
	case "foreignObject":
		mathml.OpenTag(out, n, isSVGAttribute)
		writeLabel(out, n)
		mathml.CloseTag(out, n)
	}
}

// writeLabel writes the words and formulas of a label in a drawing.
func writeLabel(out *strings.Builder, label *html.Node) {
	dom.Visit(label, func(n *html.Node) bool {
		switch partOf(n) {
		case partText:
			out.WriteString(html.EscapeString(n.Data))
		case partMath:
			out.WriteString(mathML(n))
		case partBreak:
			out.WriteString("<br>")
		case partHidden, partError, partNote:
		default:
			return true
		}
		return false
	})
}

func isSVGAttribute(name, value string) bool {
	switch name {
	case "d", "points":
		return !strings.Contains(value, "(")
	case "viewBox", "width", "height", "x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry", "transform", "overflow",
		"color", "fill", "fill-opacity", "fill-rule", "opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray",
		"stroke-dashoffset", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit", "text-anchor", "font-size":
		return svgValue.MatchString(value)
	default:
		return false
	}
}

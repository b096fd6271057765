package latexml

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

const (
	// minTitleSize is the size of \large, in percent.
	minTitleSize  = 120
	maxTitleLines = 4
)

// title makes the first passage.
func (r *reader) title(article *html.Node) {
	if heading := findClass(article, "ltx_title_document"); heading != nil {
		r.titleLines = []*html.Node{heading}
	} else {
		r.titleLines = largeOpeningLines(article)
	}
	for _, line := range r.titleLines {
		r.heading(line)
		r.Out.Write(" ")
	}
	// For a paper without \title, LaTeXML names the page after its first heading.
	if r.Out.Empty() && unspaced(r.site.title) != unspaced(plain(findClass(article, "ltx_title_section"))) {
		r.Out.Write(r.site.title)
	}
	r.Emit(segment.Passage{ID: "title", Kind: segment.KindTitle})
	r.Text.Facts.Title = r.Text.Title()
}

func unspaced(s string) string { return strings.ReplaceAll(s, " ", "") }

// largeOpeningLines finds a title that was set by hand: the first paragraphs, if they share one large size.
func largeOpeningLines(article *html.Node) []*html.Node {
	var lines []*html.Node
	size, ended := minTitleSize, false
	dom.Visit(article, func(n *html.Node) bool {
		p := partOf(n)
		if ended || p != partParagraph {
			ended = ended || p == partSection
			return !ended && p == partContainer
		}
		own := fontSize(dom.OnlyChild(n))
		if ended = own < size || len(lines) == maxTitleLines || (len(lines) > 0 && own > size); !ended {
			lines, size = append(lines, n), own
		}
		return false
	})
	return lines
}

// fontSize gives the size that n sets, in percent, or zero.
func fontSize(n *html.Node) int {
	_, value, _ := strings.Cut(dom.Attribute(n, "style"), "font-size:")
	value, _, _ = strings.Cut(value, "%")
	size, _ := strconv.Atoi(strings.TrimSpace(value)) // no size reads as zero
	return size
}

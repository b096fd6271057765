package latexml

import (
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/ident"
)

func (r *reader) link(n *html.Node) {
	href := strings.TrimSpace(dom.Attribute(n, "href"))
	page, fragment, _ := strings.Cut(href, "#")
	var span segment.Span
	switch {
	case fragment != "" && r.isOwnPage(n, page):
		span = segment.Span{Kind: segment.SpanCrossLink, Target: dom.Fragment("#" + fragment)}
	case segment.IsWebAddress(href):
		span = segment.Span{Kind: segment.SpanLink, Target: href}
	default:
		r.Remember(dom.Attribute(n, "id"))
		r.styled(n)
		return
	}
	r.Out.Open(span)
	r.styled(n)
	r.Out.Close()
}

// isOwnPage tells a link within the paper from one that its authors wrote. arXiv and browsers make both absolute.
func (r *reader) isOwnPage(link *html.Node, page string) bool {
	if page == "" || (hasClass(link, "ltx_ref") && !isAuthorsLink(link)) {
		return true
	}
	paper, ok := ident.ParseArxiv(page)
	return ok && paper.ID == r.site.paper.ID
}

func isAuthorsLink(link *html.Node) bool {
	return hasClass(link, "ltx_href") || hasClass(link, "ltx_url") || hasClass(link, "ltx_bib_external")
}

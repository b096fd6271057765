package latexml

import (
	"net/url"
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
		span = segment.Span{Kind: segment.SpanCrossLink, Target: fragment}
	case segment.IsWebAddress(href):
		span = segment.Span{Kind: segment.SpanLink, Target: href}
	default:
		r.owners.Remember(dom.Attribute(n, "id"))
		r.styled(n)
		return
	}
	r.out.Open(span)
	r.styled(n)
	r.out.Close()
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

// resolveLinks points each link within the paper at what holds its target, and drops those that lead nowhere.
func (r *reader) resolveLinks() {
	references := make(map[string]bool, len(r.text.References))
	for _, reference := range r.text.References {
		references[reference.ID] = true
	}
	notes := map[string]bool{}
	for i := range r.text.Passages {
		if p := &r.text.Passages[i]; p.Kind == segment.KindNote {
			notes[p.ID] = true
		}
	}
	leadsNowhere := func(span *segment.Span) bool {
		if span.Kind != segment.SpanCrossLink {
			return span.Kind == segment.SpanNoteMark && !notes[span.Target]
		}
		span.Target = r.ownerOf(span.Target)
		if references[span.Target] {
			span.Kind = segment.SpanReference
		}
		return span.Target == ""
	}
	r.text.DropSpans(leadsNowhere)
}

func (r *reader) ownerOf(fragment string) string {
	if id, err := url.PathUnescape(fragment); err == nil {
		fragment = id
	}
	return r.owners.ByID[fragment]
}

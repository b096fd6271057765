package jats

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
	"stemma/segment/ident"
)

const (
	// maxNoteMark is the most characters in a note's mark. A longer link to a note is part of the sentence.
	maxNoteMark = 4
	// maxLabel bounds the labels that are repeated, as each empty link repeats that of its target.
	maxLabel = 80
)

func (r *reader) link(n *html.Node) {
	address := addressOf(n)
	if address == "" {
		r.children(n)
		return
	}
	r.out.Open(segment.Span{Kind: segment.SpanLink, Target: address})
	if r.children(n); n.FirstChild == nil {
		r.out.Write(address)
	}
	r.out.Close()
}

// addressOf gives the web address that a link or an identifier leads to, if it leads to one.
func addressOf(n *html.Node) string {
	href := attribute(n, "href")
	if href == "" {
		href = plain(n)
	}
	if segment.IsWebAddress(href) {
		return href
	}
	if doi, ok := ident.ParseDOI(href); ok {
		return ident.DOIURL(doi)
	}
	return ""
}

func (r *reader) crossReference(n *html.Node) {
	if r.isCitation(n) {
		r.citation(n)
		return
	}
	id := firstTarget(n)
	target, text := r.elements[id], plain(n)
	isNote := dom.Is(target, "fn") && within(target, "table-wrap-foot") == nil
	switch {
	case isNote && utf8.RuneCountInString(text) <= maxNoteMark:
		r.markNote(target, text)
		return
	case isNote:
		r.queueNote(target)
	case dom.Is(target, "fn") || attribute(n, "ref-type") == "table-fn":
		// The note stands below its table, in the same passage.
		if dom.Is(n.Parent, "sup") {
			r.out.Write(cmp.Or(text, r.labelOf(target)))
		} else {
			r.superscript(cmp.Or(text, r.labelOf(target)))
		}
		return
	}
	r.callFloat(target)
	r.out.Open(segment.Span{Kind: segment.SpanCrossLink, Target: id})
	if r.children(n); text == "" {
		r.out.Write(r.labelOf(target))
	}
	r.out.Close()
}

// labelOf gives the words for a link that has none, which a publisher's site fills in. The sentence has "Fig." already.
func (r *reader) labelOf(target *html.Node) string {
	label, known := r.labels[target]
	if !known {
		label = runInLabel(child(target, "label"))
		label = segment.Shorten(label[strings.LastIndexByte(label, ' ')+1:], maxLabel)
		r.labels[target] = label
	}
	return label
}

// resolveLinks points each link within the article at what holds its target, and drops those that lead nowhere.
func (r *reader) resolveLinks() {
	places := map[string]bool{}
	for _, section := range r.text.Sections {
		places[section.ID] = true
	}
	for _, passage := range r.text.Passages {
		places[passage.ID] = true
	}
	leadsNowhere := func(span *segment.Span) bool {
		if span.Kind == segment.SpanCrossLink {
			span.Target = r.owners.ByID[span.Target]
		}
		return (span.Kind == segment.SpanCrossLink || span.Kind == segment.SpanNoteMark) && !places[span.Target]
	}
	r.text.DropSpans(leadsNowhere)
}

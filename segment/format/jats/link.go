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
		r.Children(n)
		return
	}
	r.Out.Open(segment.Span{Kind: segment.SpanLink, Target: address})
	if r.Children(n); n.FirstChild == nil {
		r.Out.Write(address)
	}
	r.Out.Close()
}

// addressOf gives the web address that a link or an identifier leads to, if it leads to one.
func addressOf(n *html.Node) string {
	href := cmp.Or(attribute(n, "href"), plain(n))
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
		r.queueNote(target, "")
	case dom.Is(target, "fn") || attribute(n, "ref-type") == "table-fn":
		// The note stands below its table, in the same passage.
		if dom.Is(n.Parent, "sup") {
			r.Out.Write(cmp.Or(text, r.labelOf(target)))
		} else {
			r.Out.WriteIn(segment.Span{Kind: segment.SpanSuperscript}, cmp.Or(text, r.labelOf(target)))
		}
		return
	}
	r.callFloat(target)
	r.Out.Open(segment.Span{Kind: segment.SpanCrossLink, Target: id})
	if r.Children(n); text == "" {
		r.Out.Write(r.labelOf(target))
	}
	r.Out.Close()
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

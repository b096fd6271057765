// Package jats divides JATS XML, in which journals and PubMed Central keep articles, and the NLM formats before it.
package jats

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// Version rises with every change that divides some document differently.
const Version = 2

// Divide gives the article's own text, without the reviews and replies that may follow it.
// The address, which may be empty, resolves images.
func Divide(ctx context.Context, data []byte, address string) (*segment.Text, error) {
	doc, err := parse(ctx, data)
	if err != nil {
		return nil, err
	}
	r := newReader(ctx, doc.article, address)
	front := child(doc.article, "front")
	r.text.Facts = factsOf(doc.article, address)
	r.readReferences(doc.article)
	groupCitations(doc.article, r.isCitation)

	r.front(child(front, "article-meta"))
	frontEnd := len(r.text.Passages)
	r.flow(child(doc.article, "body"), running)
	r.placeFloats()
	hasBody := len(r.text.Passages) > frontEnd
	r.uncitedFloats(doc.article)
	r.flow(child(doc.article, "back"), running)
	r.flow(front, running)
	r.placeFloats()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(r.text.Passages) == 0 {
		return nil, fmt.Errorf("%w: the XML holds no title, abstract or body", segment.ErrNoText)
	}
	r.resolveLinks()
	r.judge(doc, hasBody)
	return r.text, nil
}

// reader holds the state of one division.
type reader struct {
	text    *segment.Text
	base    *url.URL
	stopped func() bool
	faults  faults

	// elements are the document's elements by id.
	elements map[string]*html.Node
	owners   dom.Owners
	// labels keeps what labelOf has read.
	labels map[*html.Node]string
	ids    segment.IDs
	marks  marks

	section segment.Section
	out     segment.Builder
	// label waits for the first passage of a list item or a proof.
	label string
	// oneLine is set within a heading, where a line break is only layout.
	oneLine bool
	// columns are those of the OASIS table that is being written.
	columns map[string]int

	// noteIDs has each note that was called. Notes wait for the end of their passage, and floats for that of their paragraph.
	noteIDs map[*html.Node]string
	notes   []note
	floats  []*html.Node
	placing bool
	floated map[*html.Node]bool
}

func newReader(ctx context.Context, article *html.Node, address string) *reader {
	r := &reader{
		text:     segment.NewText(segment.FormatJATS, Version, segment.Facts{}),
		stopped:  func() bool { return ctx.Err() != nil },
		elements: map[string]*html.Node{}, owners: dom.Owners{ByID: map[string]string{}},
		labels: map[*html.Node]string{}, noteIDs: map[*html.Node]string{}, floated: map[*html.Node]bool{},
	}
	if segment.IsWebAddress(address) {
		r.base, _ = url.Parse(address) // a web address parses
	}
	for n := range article.Descendants() {
		if id := attribute(n, "id"); id != "" && r.elements[id] == nil {
			r.elements[id] = n
		}
	}
	return r
}

// emit ends the current passage, if it holds anything, and follows it with its notes.
func (r *reader) emit(p segment.Passage) {
	if r.finish(&p) {
		switch {
		case p.ID != "":
		case len(r.owners.Waiting) > 0:
			p.ID = r.owners.Waiting[0]
		case r.section.ID != "":
			p.ID = r.section.ID + ".p"
		}
		if p.Label == "" && (p.Kind == segment.KindListItem || p.Kind == segment.KindTheorem) {
			p.Label, r.label = r.label, ""
		}
		p.ID = r.ids.Claim(p.ID)
		r.add(p)
	}
	r.emitNotes()
}

// finish moves what was written into p, and reports whether that is anything.
func (r *reader) finish(p *segment.Passage) bool {
	p.Text, p.Spans = r.out.Finish()
	if p.Text == "" && p.Kind == segment.KindParagraph {
		p.Kind = segment.KindFigure
	}
	return p.Text != "" || slices.ContainsFunc(p.Spans, func(s segment.Span) bool { return s.Kind == segment.SpanImage })
}

func (r *reader) add(p segment.Passage) {
	p.Section = r.section.ID
	r.owners.Give(p.ID)
	r.text.Passages = append(r.text.Passages, p)
}

// Package prose divides ordinary HTML: a web page's article, and what Markdown and
// plain text are turned into. The three share it, so that they give the same Text.
package prose

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// Document is running text with what is known of it.
type Document struct {
	Format    segment.Format
	Segmenter int
	// Facts may lack the title, which a first h1 then gives.
	Facts segment.Facts
	// Body is the running text, and Apparatus what Lift took out of it or of the page around it.
	Body      *html.Node
	Apparatus Apparatus
	// Base is the address that links and images are relative to, or nil.
	Base *url.URL
	// About are the addresses of works that the document says it discusses. They become references.
	About []string
}

// Divide gives the document's text.
func Divide(ctx context.Context, document Document) (*segment.Text, error) {
	r := &reader{
		Document: document,
		text:     segment.NewText(document.Format, document.Segmenter, document.Facts),
		stopped:  func() bool { return ctx.Err() != nil },
		owners:   dom.Owners{ByID: map[string]string{}}, noteIDs: map[*html.Node]string{},
		works: map[string]int{}, labels: map[string]string{},
	}
	r.listReferences()
	r.title()
	r.flow(document.Body, setting{kind: segment.KindParagraph})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(r.text.Passages, segment.Passage.IsContent) {
		return nil, fmt.Errorf("%w: it holds no running text", segment.ErrNoText)
	}
	for _, address := range document.About {
		r.cite(address, "")
	}
	r.closeSections()
	r.resolveLinks()
	if abstract := abstractOf(r.text); abstract != "" {
		r.text.Facts.Abstract = abstract
	}
	if r.text.HasUnreadable() {
		r.text.Warnings = append(r.text.Warnings, "Some characters could not be read, and are shown as \ufffd. The document may not have been saved as UTF-8.")
	}
	return r.text, nil
}

// reader holds the state of one division.
type reader struct {
	Document
	text    *segment.Text
	stopped func() bool

	ids    segment.IDs
	owners dom.Owners

	titleHeading *html.Node
	// outline holds the sections around the current passage, the outermost first.
	outline []openSection

	// out builds the current passage, and called are the notes that wait for its end.
	out     segment.Builder
	called  []note
	noteIDs map[*html.Node]string
	// label waits for the first passage of a list item.
	label string
	// verbatim is set within code and links, where nothing is a citation mark.
	verbatim bool

	// works finds a reference's index by its identifier or address, and labels its id by its number or by author and year.
	works  map[string]int
	labels map[string]string
}

// emit ends the current passage, if it holds anything, and follows it with its notes.
func (r *reader) emit(p segment.Passage) {
	r.add(p)
	for len(r.called) > 0 {
		next := r.called[0]
		r.called = r.called[1:]
		r.children(next.content)
		r.add(segment.Passage{ID: next.id, Kind: segment.KindNote, Label: next.mark})
	}
}

func (r *reader) add(p segment.Passage) {
	p.Text, p.Spans = r.out.Finish()
	if p.Text == "" {
		if !slices.ContainsFunc(p.Spans, func(s segment.Span) bool { return s.Kind == segment.SpanImage }) {
			return
		}
		if p.Kind == segment.KindParagraph {
			p.Kind = segment.KindFigure
		}
	}
	if p.Kind == segment.KindListItem {
		p.Label, r.label = r.label, ""
	}
	p.Section = r.section().ID
	if p.ID == "" {
		p.ID = r.ids.Claim(strings.TrimPrefix(p.Section+".p", "."))
	}
	r.owners.Give(p.ID)
	r.text.Passages = append(r.text.Passages, p)
}

// resolveLinks points each link within the document at what holds its target, and drops those that lead nowhere.
func (r *reader) resolveLinks() {
	notes := map[string]bool{}
	for _, p := range r.text.Passages {
		notes[p.ID] = p.Kind == segment.KindNote
	}
	leadsNowhere := func(span *segment.Span) bool {
		if span.Kind != segment.SpanCrossLink {
			return span.Kind == segment.SpanNoteMark && !notes[span.Target]
		}
		span.Target = r.owners.ByID[span.Target]
		return span.Target == ""
	}
	r.text.DropSpans(leadsNowhere)
}

// abstractOf includes the parts of an abstract that has headings of its own.
func abstractOf(text *segment.Text) string {
	inAbstract := map[string]bool{}
	for _, s := range text.Sections {
		if s.Role == segment.RoleAbstract && (len(inAbstract) == 0 || inAbstract[s.Parent]) {
			inAbstract[s.ID] = true
		}
	}
	return text.RunningText(func(p segment.Passage) bool { return inAbstract[p.Section] })
}

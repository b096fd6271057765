// Package latexml divides the HTML that LaTeXML makes from TeX, as arXiv and ar5iv serve it.
package latexml

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// Version rises with every change that divides some page differently.
const Version = 3

// Page is a page to divide.
type Page struct {
	// Source is the page in UTF-8, and Document the same page parsed.
	Source   []byte
	Document *goquery.Document
	// URL is the address that the page was fetched from, if that is known.
	URL string
}

// Recognises reports whether LaTeXML made the document.
func Recognises(document *goquery.Document) bool {
	return findClass(document.Get(0), "ltx_document") != nil
}

// Divide gives the page's text, without the site around it.
func Divide(ctx context.Context, page Page) (*segment.Text, error) {
	article := findClass(page.Document.Get(0), "ltx_document")
	if article == nil {
		return nil, fmt.Errorf("%w: the page was not made by LaTeXML", segment.ErrUnsupported)
	}
	site := readSite(page, article)
	r := &reader{
		text:    segment.NewText(segment.FormatLaTeXML, Version, site.facts()),
		site:    site,
		base:    site.base(),
		owners:  dom.Owners{ByID: map[string]string{}},
		stopped: func() bool { return ctx.Err() != nil },
	}
	r.text.SavedFrom = site.savedFrom
	r.title(article)
	r.flow(article, setting{kind: segment.KindParagraph})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(r.text.Passages, segment.Passage.IsContent) {
		return nil, fmt.Errorf("%w: the page holds no paper, so its conversion from TeX or its download failed", segment.ErrNoText)
	}
	r.resolveLinks()
	r.text.Facts.Abstract = abstractOf(r.text)
	r.text.Warnings = r.faults.warnings(page.Source, r.text)
	r.text.Partial = r.faults.partial(page.Source, r.text)
	return r.text, nil
}

// reader holds the state of one division.
type reader struct {
	text    *segment.Text
	site    site
	base    *url.URL
	stopped func() bool
	faults  faults

	ids    segment.IDs
	owners dom.Owners

	// titleLines are the elements that the title was read from.
	titleLines []*html.Node

	section segment.Section
	// out builds the current passage, and notes are those that it has called.
	out   segment.Builder
	notes []note
	// label waits for the first passage of a list item or a proof.
	label string
	// oneLine is set within a heading, where a line break is only layout.
	oneLine            bool
	inListing, inTable bool
}

// emit ends the current passage, if it holds anything, and follows it with its notes.
// Where p has no id, the passage takes that of the outermost element that begins with it.
func (r *reader) emit(p segment.Passage) {
	p.Text, p.Spans = r.out.Finish()
	if p.Text != "" || slices.ContainsFunc(p.Spans, isPicture) {
		if p.Text == "" && p.Kind == segment.KindParagraph {
			p.Kind = segment.KindFigure
		}
		if p.Label == "" && (p.Kind == segment.KindListItem || p.Kind == segment.KindTheorem) {
			p.Label, r.label = r.label, ""
		}
		if p.Kind != segment.KindNote || p.ID == "" {
			p.ID = r.ids.Claim(r.wishedID(p.ID))
		}
		p.Section = r.section.ID
		r.owners.Give(p.ID)
		r.text.Passages = append(r.text.Passages, p)
	}
	r.emitNotes()
}

func (r *reader) wishedID(id string) string {
	switch {
	case id != "":
		return id
	case len(r.owners.Waiting) > 0:
		return r.owners.Waiting[0]
	case r.section.ID != "":
		return r.section.ID + ".p"
	default:
		return "p"
	}
}

func isPicture(s segment.Span) bool {
	return s.Kind == segment.SpanImage || s.Kind == segment.SpanDrawing
}

func abstractOf(text *segment.Text) string {
	at := slices.IndexFunc(text.Sections, func(s segment.Section) bool { return s.Role == segment.RoleAbstract })
	return text.RunningText(func(p segment.Passage) bool { return at >= 0 && p.Section == text.Sections[at].ID })
}

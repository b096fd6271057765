package jats

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

// front reads the title, the notes on the authors, the abstracts and the keywords.
func (r *reader) front(meta *html.Node) {
	titles := child(meta, "title-group")
	r.Heading(child(titles, "article-title"))
	if subtitle := child(titles, "subtitle"); plain(subtitle) != "" {
		r.Out.Write(beforeSubtitle(plain(child(titles, "article-title"))))
		r.Heading(subtitle)
	}
	r.Emit(segment.Passage{ID: "title", Kind: segment.KindTitle})
	r.Text.Facts.Title = segment.Clean(r.Text.Title())
	// Competing interests and funding are stated here.
	for _, n := range append(children(child(meta, "author-notes"), "fn"), dom.FindTags(meta, "funding-statement")...) {
		r.queueNote(n, "")
	}
	r.EmitNotes()

	abstracts := children(meta, "abstract", "trans-abstract")
	slices.SortStableFunc(abstracts, func(a, b *html.Node) int { return cmp.Compare(abstractRank(a), abstractRank(b)) })
	for _, abstract := range abstracts {
		if plain(abstract) == "" && dom.FindTag(abstract, "graphic") == nil {
			continue
		}
		from := len(r.Text.Sections)
		r.readSection(abstract, running)
		r.Text.Facts.Abstract = cmp.Or(r.Text.Facts.Abstract, r.abstractOf(r.Text.Sections[from:]))
	}
	r.keywords(child(meta, "kwd-group"))
}

func beforeSubtitle(title string) string {
	if title == "" || strings.ContainsAny(title[len(title)-1:], ":.?!") {
		return " "
	}
	return ": "
}

// abstractRank puts the main abstract first.
func abstractRank(n *html.Node) int {
	if dom.Is(n, "abstract") && !isSummary(attribute(n, "abstract-type")) {
		return 0
	}
	return 1
}

// abstractOf joins the abstract that was read last, given as its section and subsections. Their headings run in.
func (r *reader) abstractOf(sections []segment.Section) string {
	var parts []string
	headings := sections[1:]
	for at := sections[0].Start; at < len(r.Text.Passages); at++ {
		for ; len(headings) > 0 && headings[0].Start == at; headings = headings[1:] {
			parts = append(parts, strings.TrimRight(headings[0].Title, ".: ")+":")
		}
		if p := r.Text.Passages[at]; p.Kind != segment.KindNote && p.Kind != segment.KindFigure && p.Kind != segment.KindTable {
			parts = append(parts, p.Text)
		}
	}
	return segment.Clean(strings.Join(parts, " "))
}

func (r *reader) keywords(group *html.Node) {
	before := "Keywords: "
	for _, keyword := range children(group, "kwd") {
		r.Out.Write(before)
		r.Children(keyword)
		before = ", "
	}
	r.Emit(segment.Passage{ID: "keywords", Kind: segment.KindParagraph})
}

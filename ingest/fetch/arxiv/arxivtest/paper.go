package arxivtest

import (
	"bytes"
	"fmt"
	"html"
	"time"

	"stemma/segment/ident"
)

// Category is that of a paper that names none.
const Category = "cs.AI"

// Paper is one version of an invented paper.
type Paper struct {
	// ID has no version. Without one, the page does not say which paper it is.
	ID       string
	Version  int
	Title    string
	Authors  []string
	Abstract string
	// Paragraphs make up the paper's one section.
	Paragraphs []string
	// HTML is served in place of a page made from the fields.
	HTML []byte
	// NoHTML makes a paper that has no page.
	NoHTML bool
	// PDF is served at /pdf/ID. Without it the paper has none.
	PDF []byte
	// Submitted is when the first version was, if not on 1 March 2024.
	Submitted time.Time
	// Categories and Comment are given by the API.
	Categories []string
	Comment    string
	// Summary is the abstract that the API gives, if not a stock one.
	Summary string
	// JournalDOI is that of the article that the paper became.
	JournalDOI string
	// Withdrawn makes a version that has neither page nor PDF, and whose abstract page says why.
	Withdrawn bool
}

// Invent makes the first version of a short paper that states two findings.
func Invent(id string) Paper {
	return Paper{
		ID: id, Version: 1,
		Title:    "Shade and the Growth of Ferns " + id,
		Authors:  []string{"Ada Quill", "Tomás Reed"},
		Abstract: "We show that shade increases the growth of ferns by 12% over one season.",
		Paragraphs: []string{
			"The ferns stood in forty pots along a north wall, and were measured each Monday.",
			"We find that weekly watering reduces leaf loss by 30% compared with daily watering.",
		},
	}
}

// VersionedID gives the id with its version.
func (p Paper) VersionedID() string { return ident.Arxiv{ID: p.ID, Version: p.Version}.String() }

// Date is when the version came out: each a day after the one before.
func (p Paper) Date() time.Time { return p.firstDate().AddDate(0, 0, p.Version-1) }

func (p Paper) firstDate() time.Time {
	if p.Submitted.IsZero() {
		return time.Date(2024, time.March, 1, 12, 0, 0, 0, time.UTC)
	}
	return p.Submitted.UTC()
}

func (p Paper) categories() []string {
	if p.Categories == nil {
		return []string{Category}
	}
	return p.Categories
}

// Page gives the paper's HTML, in LaTeXML's markup.
func (p Paper) Page() []byte {
	if p.HTML != nil {
		return p.HTML
	}
	var page bytes.Buffer
	line := func(format, text string) { fmt.Fprintf(&page, format+"\n", html.EscapeString(text)) }
	line(`<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>%s</title></head>`, p.Title)
	page.WriteString(`<body><div class="ltx_page_main"><div class="ltx_page_content">`)
	if p.ID != "" {
		line(`<div id="watermark-tr">%s</div>`, fmt.Sprintf("arXiv:%s [%s] %s", p.VersionedID(), Category, p.Date().Format("02 Jan 2006")))
	}
	line(`<article class="ltx_document"><h1 class="ltx_title ltx_title_document">%s</h1><div class="ltx_authors">`, p.Title)
	for _, name := range p.Authors {
		line(`<span class="ltx_creator ltx_role_author"><span class="ltx_personname">%s</span></span>`, name)
	}
	line(`</div><div class="ltx_abstract"><h6 class="ltx_title ltx_title_abstract">Abstract</h6><p class="ltx_p">%s</p></div>`, p.Abstract)
	page.WriteString(`<section class="ltx_section" id="S1"><h2 class="ltx_title ltx_title_section"><span class="ltx_tag ltx_tag_section">1 </span>Results</h2>`)
	for i, paragraph := range p.Paragraphs {
		line(fmt.Sprintf(`<div class="ltx_para" id="S1.p%d">`, i+1)+`<p class="ltx_p">%s</p></div>`, paragraph)
	}
	page.WriteString("</section></article></div><footer class=\"ltx_page_footer\"></footer></div></body></html>\n")
	return page.Bytes()
}

func (p Paper) abstractPage() []byte {
	notice := ""
	if p.Withdrawn {
		notice = `<span class="error">This paper has been withdrawn by its submitter</span>`
	}
	return fmt.Appendf(nil, `<!DOCTYPE html><html><body><div id="abs">%s<h1 class="title">%s</h1><p class="comments">%s</p></div></body></html>`,
		notice, html.EscapeString(p.Title), html.EscapeString(p.Comment))
}

package webpage

import (
	"cmp"
	"regexp"
	"strings"

	"stemma/segment"
	"stemma/segment/format/prose"
	"stemma/segment/ident"
	"stemma/segment/licence"
)

var (
	category = regexp.MustCompile(`\(([a-z-]+(?:\.[\w-]+)?)\)`)
	// The dateline reads "Submitted on 1 May 2020 (v1), last revised 2 Jun 2020 (this version, v2)", and may go on to a later version.
	thisVersion = regexp.MustCompile(`(\d{1,2} \w{3} \d{4})(?: \(this version|\]$)`)
)

// arxivFacts reads arXiv's abstract page. Other sites copy its tags, but not its body.
func (p *page) arxivFacts() (segment.Facts, bool) {
	paper, ok := ident.ParseArxiv(p.first("citation_arxiv_id"))
	abstract := wordsOf(p.Find("#abs blockquote.abstract"))
	if !ok || abstract == "" {
		return segment.Facts{}, false
	}
	for _, named := range []string{p.Find(".arxividv a").AttrOr("href", ""), p.first("og:url"), p.served} {
		if other, _ := ident.ParseArxiv(named); other.ID == paper.ID {
			paper.Version = cmp.Or(paper.Version, other.Version)
		}
	}
	record := p.record()
	facts := segment.Facts{
		Kind: segment.WorkPreprint, Title: record.title, Authors: record.authors, Publisher: "arXiv", Published: record.date,
		ArxivID: paper.ID, Version: paper.Version, DOI: paper.DOI(), JournalDOI: record.doi, URL: paper.URL(),
		Abstract: strings.TrimSpace(strings.TrimPrefix(abstract, "Abstract:")),
		Licence:  licence.Name(segment.Clean(p.Find(".abs-license a").AttrOr("href", ""))),
	}
	if strings.Contains(facts.Licence, "nonexclusive-distrib") {
		facts.Licence = "arXiv.org perpetual non-exclusive license"
	}
	if match := thisVersion.FindStringSubmatch(wordsOf(p.Find(".dateline"))); match != nil {
		facts.VersionDate = prose.Date(match[1])
	}
	for _, match := range category.FindAllStringSubmatch(wordsOf(p.Find("td.subjects")), -1) {
		facts.Categories = append(facts.Categories, match[1])
	}
	return facts, true
}

func (p *page) isWithdrawn() bool {
	return strings.Contains(wordsOf(p.Find("#abs .error")), "withdrawn")
}

func (p *page) arxivFullTexts(facts segment.Facts) []string {
	if p.isWithdrawn() {
		return nil
	}
	paper := ident.Arxiv{ID: facts.ArxivID, Version: facts.Version}.String()
	var addresses []string
	if p.Find("#latexml-download-link").Length() > 0 {
		addresses = append(addresses, "https://arxiv.org/html/"+paper)
	}
	return append(addresses, "https://arxiv.org/pdf/"+paper)
}

func (p *page) arxivWarnings(facts segment.Facts) []string {
	if p.isWithdrawn() {
		return []string{"This is arXiv's abstract page, which says that the paper has been withdrawn."}
	}
	return []string{"This is arXiv's abstract page, and holds only the abstract. Add " + facts.ArxivID + " to fetch the whole paper."}
}

package jats

import (
	"path"
	"strings"

	"stemma/segment"
)

// namedEntities bounds how many unknown entities a warning names.
const namedEntities = 3

// faults count what the document holds but the text cannot show.
type faults struct {
	missingImages, picturedFormulas, lostCitations int
}

// judge says what the text lacks, and where the whole of it may be had.
func (r *reader) judge(doc document, hasBody bool) {
	text, f := r.Text, r.faults
	lostBibliography := f.lostCitations > 0 && len(text.References) == 0
	unknown := doc.unknownEntities[:min(len(doc.unknownEntities), namedEntities)]
	text.WarnIf(doc.cutOff, "The XML stops midway, so the end of the article is missing. Fetch or save it again.")
	text.WarnIf(!hasBody && !doc.cutOff, "The XML has no body, so the article's text is missing. Publishers often release only the title and abstract in this form.")
	text.WarnIf(lostBibliography && !doc.cutOff, "The XML has citations but no bibliography.")
	text.WarnIf(f.lostCitations > 0 && !lostBibliography, "Some citations name a reference that the XML lacks (%d in all).", f.lostCitations)
	text.WarnIf(f.picturedFormulas > 0, "Some formulas are given only as images, and are missing from the text (%d in all).", f.picturedFormulas)
	text.WarnIf(f.missingImages > 0, "The XML names images without saying where they are (%d in all). Their captions are kept.", f.missingImages)
	text.WarnIf(len(unknown) > 0, "Entities such as %s are defined outside the file, and are shown as they were written.", strings.Join(unknown, ", "))

	if text.Partial = doc.cutOff || !hasBody || lostBibliography; !text.Partial {
		return
	}
	for _, link := range children(child(child(doc.article, "front"), "article-meta"), "self-uri") {
		href := attribute(link, "href")
		if segment.IsWebAddress(href) && (strings.Contains(attribute(link, "content-type"), "pdf") || path.Ext(href) == ".pdf") {
			text.FullTexts = append(text.FullTexts, href)
		}
	}
}

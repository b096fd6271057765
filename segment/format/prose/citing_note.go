package prose

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/format/dom"
)

var (
	// sourceNumber is a link's words where a chatbot cites by it.
	sourceNumber = regexp.MustCompile(`^\[?\d{1,3}\]?$`)
	// pointer is all that a note says around its citations, if it only cites.
	pointer  = regexp.MustCompile(`(?i)^(?:[\s\pP\d]|\b(?:see|also|cf|e\.g|and|sources?|pp?|at|ch|chapter|section|table|figure)\b)*$`)
	sameWork = regexp.MustCompile(`(?i)^(?:see )?ibid\b[\s\pP\dp]*$`)
)

// worksOfNote gives the references of a note that does nothing but cite. It is the sentence that calls such a note that cites them.
func (r *reader) worksOfNote(content *html.Node) []string {
	ids, known := r.noteWorks[content]
	if !known {
		ids = r.readNote(content)
		r.noteWorks[content], r.lastNoteWorks = ids, ids
	}
	return ids
}

func (r *reader) readNote(content *html.Node) (ids []string) {
	whole := entry{text: Words(content)}
	if sameWork.MatchString(whole.text) {
		return r.lastNoteWorks
	}
	var rest strings.Builder
	visit(content, func(n *html.Node) bool {
		cited, href := r.citedBy(n, AttrCites), dom.Attribute(n, "href")
		switch {
		case len(cited) > 0:
			ids = append(ids, cited...)
		case segment.IsWebAddress(href):
			whole.links = append(whole.links, href)
		case n.Type == html.TextNode:
			rest.WriteString(n.Data)
		default:
			return !isPermalink(n)
		}
		return false
	})
	onlyPoints := pointer.MatchString(identifier.ReplaceAllString(segment.Clean(rest.String()), ""))
	whole.text = strings.TrimPrefix(strings.TrimPrefix(whole.text, "See also "), "See ")
	switch {
	case onlyPoints:
		for _, written := range identifier.FindAllString(segment.Clean(rest.String()), -1) {
			whole.links = append(whole.links, addressOf(withoutPunctuation(written)))
		}
		for _, link := range whole.links {
			if id := r.citeSource(link, ""); id != "" {
				ids = append(ids, id)
			}
		}
		return ids
	case len(ids) > 0:
		return nil
	}
	for part := range strings.SplitSeq(whole.text, "; ") {
		if !(entry{text: part}).isWholeEntry() || len(whole.links) > 0 {
			return r.noteEntries(whole)
		}
	}
	for part := range strings.SplitSeq(whole.text, "; ") {
		ids = append(ids, r.noteEntries(entry{text: part})...)
	}
	return ids
}

// isWholeEntry tells a note that is a reference from a remark that mentions one.
func (e entry) isWholeEntry() bool {
	reference := e.draftReference(nil)
	hasID := reference.DOI != "" || reference.ArxivID != ""
	return e.isWrittenAsOne() && (hasID || reference.Title != "" && e.looksCited()) ||
		reference.Title != "" && reference.Year > 0 && len(reference.Authors) > 0 && strings.Contains(reference.Authors[0], " ")
}

// noteEntries lists a note's entry, unless the work is there already.
func (r *reader) noteEntries(e entry) []string {
	if !e.isWholeEntry() {
		return nil
	}
	reference := e.draftReference(nil)
	keys := []string{reference.ArxivID, reference.DOI, reference.Text}
	for _, key := range keys {
		if at, known := r.works[key]; known && (key == reference.Text || strings.EqualFold(r.Text.References[at].Title, reference.Title)) {
			return []string{r.Text.References[at].ID}
		}
	}
	return []string{r.addReference(reference, keys)}
}

// givesSource reports whether a link is set as chatbots set their sources: as a number, or alone in brackets.
func givesSource(link *html.Node, words string) bool {
	before, after := link.PrevSibling, link.NextSibling
	return sourceNumber.MatchString(words) ||
		dom.IsText(before) && dom.IsText(after) && strings.HasSuffix(before.Data, "(") && strings.HasPrefix(after.Data, ")")
}

// citeSource is cite for an address that a draft gives as a source, which counts even if it is no paper's.
func (r *reader) citeSource(address, words string) string {
	if id := r.cite(address, words); id != "" || !segment.IsWebAddress(address) || workAt(address).isPaper {
		return id
	}
	return r.addReference(segment.Reference{Text: segment.Clean(address), URL: address}, workAt(address).keys())
}

// citeByNote writes a note's call as a citation mark.
func (r *reader) citeByNote(call *html.Node, ids []string) {
	r.Out.Open(segment.Span{Kind: segment.SpanSuperscript})
	r.Out.Open(segment.Span{Kind: segment.SpanCitation})
	r.Out.WriteIn(segment.Span{Kind: segment.SpanReference, Target: ids[0]}, "["+strings.Trim(Words(call), "[]().")+"]")
	r.imply(ids[1:])
	r.Out.Close()
	r.Out.Close()
}

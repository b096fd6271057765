package prose

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"stemma/segment"
	"stemma/segment/bibliography"
	"stemma/segment/format/dom"
)

const (
	family   = `(?:(?:van|von|de|der|den|del|di|da|du|la|le) )*\p{Lu}[\pL'’-]+(?: \p{Lu}[\pL'’-]+)?`
	initials = `\p{Lu}\.(?:[ -]?\p{Lu}\.)*`
)

var (
	// entryStart matches names as only an entry opens with them: "Quill, A.", "Quill AB,", "A. Quill," or "Quill et al. (2021).".
	entryStart = regexp.MustCompile(`^(?:` + family + `, ` + initials + `|` + family + ` \p{Lu}{1,3}[,.] |` + initials + ` ` + family + `(?:[,.]| and | et al)|` +
		family + `(?:,? et al\.?|,? (?:and|&) ` + family + `)?,? \(?(?:19|20)\d\d[a-z]?\)?(?:[.:]|,? ["“])|` + family + `, ` + family + `(?:, et al\.|\.) (?:["“]|\d{4}\.))`)
	numberMark = regexp.MustCompile(`\[\d{1,3}[\],–-]`)
	undated    = regexp.MustCompile(`(?i)\((?:in press|n\.\s?d\.|forthcoming|submitted|under review|in prep(?:aration|\.)?)\)`)
	// sourceNumber is a link's words where a chatbot cites by it.
	sourceNumber = regexp.MustCompile(`^\[?\d{1,3}\]?$`)
	// pointer is all that a note says around its citations, if it only cites.
	pointer  = regexp.MustCompile(`(?i)^(?:[\s\pP\d]|\b(?:see|also|cf|e\.g|and|sources?|pp?|at|ch|chapter|section|table|figure)\b)*$`)
	sameWork = regexp.MustCompile(`(?i)^(?:see )?ibid\b[\s\pP\dp]*$`)
)

func (e entry) isWrittenAsOne() bool { return entryStart.MatchString(e.text) }

// LiftDraft is Lift for what a person typed or pasted, whose reference list may lack a heading.
func LiftDraft(root *html.Node) Apparatus {
	entries := liftEntries(root, func(e entry) bool { return e.looksCited() || e.isWrittenAsOne() })
	notes := liftNotes(root)
	if body := dom.FindTag(root, "body"); len(entries) == 0 && body != nil {
		entries = liftUnheaded(body)
	}
	return Apparatus{entries: entries, notes: notes}
}

// liftUnheaded takes the last run of blocks that can only be references: they open as entries do, or bear the numbers that the text cites.
func liftUnheaded(body *html.Node) (entries []entry) {
	var blocks, holders []*html.Node
	firstMark := -1
	for n := range body.ChildNodes() {
		if words := Words(n); words != "" {
			if at := numberMark.FindAllStringIndex(words, 1); firstMark < 0 && at != nil && at[0][0] > 0 {
				firstMark = len(blocks)
			}
			blocks = append(blocks, n)
		}
	}
	for i, n := range slices.Backward(blocks) {
		found := unheadedEntries(n, 0 <= firstMark && firstMark < i)
		if len(found) == 0 && len(holders) > 0 {
			break
		} else if len(found) > 0 {
			slices.Reverse(found)
			entries, holders = append(entries, found...), append(holders, n)
		}
	}
	slices.Reverse(entries)
	if len(entries) == 1 && entries[0].label == "" && holders[0] != blocks[len(blocks)-1] {
		return nil // Notes on a paper open by naming it.
	}
	// A list that is all of the document stays as its text too.
	if slices.ContainsFunc(blocks[:len(blocks)-len(holders)], func(n *html.Node) bool { return headingLevel(n) == 0 }) {
		for _, holder := range holders {
			detach(holder)
		}
	}
	return entries
}

// unheadedEntries gives a block's entries, if most are sure to be such.
func unheadedEntries(n *html.Node, afterMarks bool) []entry {
	const longestEntry = 600
	if !dom.Is(n, "p", "ol", "ul") {
		return nil
	}
	entries := entriesIn(n)
	if len(entries) > 0 && RoleOf(entries[0].text) == segment.RoleReferences {
		entries = entries[1:]
	}
	sure := 0
	for _, e := range entries {
		isCalled := afterMarks && e.label != "" && !numberMark.MatchString(e.text)
		if e.looksCited() && len(e.text) <= longestEntry && (isCalled || e.isWrittenAsOne() && e.draftReference(nil).Title != "") {
			sure++
		}
	}
	if sure*2 <= len(entries) {
		return nil
	}
	return entries
}

func (e entry) reference(previous []string) segment.Reference {
	return bibliography.Parse(bibliography.Entry{Parts: []string{e.text}, Links: e.links, Label: e.label, Previous: previous})
}

// draftReference also reads an entry that has no year yet, whose title would be taken to be "(in press)".
func (e entry) draftReference(previous []string) segment.Reference {
	at := undated.FindStringIndex(e.text)
	if at == nil {
		return e.reference(previous)
	}
	written := e.text
	e.text = written[:at[0]] + "(2000)" + written[at[1]:]
	reference := e.reference(previous)
	reference.Text, reference.Year = segment.Clean(written), 0
	return reference
}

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

package citing

import (
	"regexp"
	"slices"

	"stemma/segment"
	"stemma/segment/english"
)

// Sentence is a range of one of a text's passages.
type Sentence struct {
	Passage segment.Passage
	english.Range
}

// Opening is the empty mark that stands for a work which was named before the sentence.
func (s Sentence) Opening() english.Range { return english.Range{Start: s.Start, End: s.Start} }

// anotherWork is how prose turns to a different study without citing it.
var anotherWork = regexp.MustCompile(`(?i)\b(?:another|other|previous|prior|earlier|separate|second|different|\d{4}) (?:\w+ )?(?:stud(?:y|ies)|papers?|research|trials?|teams?|work)\b`)

// scholarly matches the address of a paper.
var scholarly = regexp.MustCompile(`(?i)arxiv\.org/|doi\.org/|/doi/|pubmed|/articles?/`)

// Following lists the sentences that go on to tell what a work found, from a place in the first passage
// until the text turns to another work, or until stop says so.
func Following(passages []segment.Passage, from int, stop func(Sentence) bool) (found []Sentence) {
	for i, p := range passages {
		if p.Kind != segment.KindParagraph && p.Kind != segment.KindListItem && p.Kind != segment.KindQuote {
			continue
		}
		text := []rune(p.Text)
		for _, r := range english.Sentences(p) {
			switch s := (Sentence{p, r}); {
			case i == 0 && r.Start < from:
			case stop(s) || s.Cites() || anotherWork.MatchString(string(text[r.Start:r.End])):
				return found
			case Continues(p, r):
				found = append(found, s)
			}
		}
	}
	return found
}

// Cites reports whether the sentence holds a citation mark, or a link to a paper.
func (s Sentence) Cites() bool {
	return slices.ContainsFunc(s.Passage.Spans, func(span segment.Span) bool {
		return s.Start <= span.Start && span.Start < s.End && (span.Kind == segment.SpanCitation || span.Kind == segment.SpanLink && scholarly.MatchString(span.Target))
	})
}

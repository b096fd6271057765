// Package vectors says which sentences of a text get a vector, and keeps their vectors as a derived blob that all processes share.
package vectors

import (
	"slices"
	"strings"
	"unicode"

	"stemma/segment"
	"stemma/segment/english"
)

// splitterVersion must grow when Sentences gives other sentences. It is raised by hand, since every vector is then made again.
const splitterVersion = 1

// fewestWords leaves out run-in headings and stray lines, which lie near every short query.
const fewestWords = 3

// Sentence is a place in a text, with its words.
type Sentence struct {
	// Passage is the id of the passage at Index in Text.Passages.
	Passage string
	Index   int
	// Range counts code points of the passage's text.
	english.Range
	Words string
}

// Sentences lists, in reading order, the sentences of a text's title, prose, list items, notes and captions.
// Cells, equations and listings have none, since the models cannot read them.
func Sentences(text *segment.Text) (all []Sentence) {
	for i, passage := range text.Passages {
		runes := []rune(passage.Text)
		for _, at := range rangesOf(passage, len(runes)) {
			if words := string(runes[at.Start:at.End]); passage.Kind == segment.KindTitle || hasWords(words) {
				all = append(all, Sentence{Passage: passage.ID, Index: i, Range: at, Words: words})
			}
		}
	}
	return all
}

func rangesOf(p segment.Passage, length int) []english.Range {
	if p.Text == "" || p.Kind == segment.KindEquation {
		return nil
	} else if p.Kind == segment.KindTitle {
		return []english.Range{{End: length}}
	}
	captions := covered(p, length, segment.SpanCaption)
	unreadable := covered(p, length, segment.SpanTable, segment.SpanPreformatted)
	onlyCaption := p.Kind == segment.KindTable || p.Kind == segment.KindListing || p.Kind == segment.KindFigure && slices.Contains(captions, true)
	return slices.DeleteFunc(english.Sentences(p), func(at english.Range) bool {
		return !captions[at.Start] && (onlyCaption || unreadable[at.Start])
	})
}

// covered marks the code points that lie in a span of one of the kinds.
func covered(p segment.Passage, length int, kinds ...segment.SpanKind) []bool {
	marks := make([]bool, length)
	for _, span := range p.Spans {
		if slices.Contains(kinds, span.Kind) {
			for at := span.Start; at < span.End; at++ {
				marks[at] = true
			}
		}
	}
	return marks
}

// hasWords counts an ideograph as a word, since such scripts have no spaces.
func hasWords(sentence string) bool {
	count := 0
	for field := range strings.FieldsSeq(sentence) {
		if strings.ContainsFunc(field, unicode.IsLetter) {
			count++
		}
	}
	return count >= fewestWords || strings.ContainsFunc(sentence, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

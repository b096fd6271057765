package english

import (
	"slices"
	"strings"
	"unicode"

	"stemma/segment"
)

// Range is a part of a passage's text, in code points. End is exclusive.
type Range struct{ Start, End int }

// Sentences returns a passage's sentences in order, without the white space between them.
// It never splits inside maths, code or a citation mark, and always at the edge of a cell or other block.
func Sentences(p segment.Passage) []Range {
	s := newSplitter(p)
	var sentences []Range
	for start := s.skipSpace(0); start < len(s.text); {
		end := s.sentenceEnd(start)
		next := s.skipSpace(end)
		for unicode.IsSpace(s.text[end-1]) {
			end--
		}
		sentences = append(sentences, Range{start, end})
		start = next
	}
	return sentences
}

// spanMark is what the spans say of one position.
type spanMark uint8

const (
	// inside is set on every code point of an unsplittable span but the first.
	inside spanMark = 1 << iota
	inMath
	// inCallout covers citation marks and superscripts, which may follow a full stop.
	inCallout
	blockEdge
)

var leadingAbbreviations, abbreviations, openers = Set("sentence", "leading"), Set("sentence", "abbreviation"), Set("sentence", "opener")

type splitter struct {
	text []rune
	// marks has one more entry than text.
	marks []spanMark
}

func newSplitter(p segment.Passage) splitter {
	text := []rune(p.Text)
	s := splitter{text: text, marks: make([]spanMark, len(text)+1)}
	for _, span := range p.Spans {
		switch span.Kind {
		case segment.SpanMath:
			s.cover(span, inMath)
		case segment.SpanCitation, segment.SpanSuperscript:
			s.cover(span, inCallout)
		case segment.SpanCode:
			s.cover(span, 0)
		case segment.SpanBlock, segment.SpanPreformatted, segment.SpanCaption, segment.SpanCell, segment.SpanHeaderCell:
			s.marks[span.Start] |= blockEdge
			s.marks[span.End] |= blockEdge
		default:
		}
	}
	return s
}

func (s splitter) cover(span segment.Span, with spanMark) {
	for at := span.Start; at < span.End; at++ {
		s.marks[at] |= with
		with |= inside
	}
}

func (s splitter) has(at int, m spanMark) bool { return s.marks[at]&m != 0 }

func (s splitter) skipSpace(at int) int {
	for at < len(s.text) && unicode.IsSpace(s.text[at]) {
		at++
	}
	return at
}

func (s splitter) sentenceEnd(start int) int {
	for at := start; at < len(s.text); at++ {
		if s.has(at+1, inside) {
			continue
		}
		if s.has(at+1, blockEdge) {
			return at + 1
		}
		switch s.text[at] {
		case '。', '？', '！':
			return s.skipClosers(at + 1)
		case '.', '?', '!':
			if end := s.skipClosers(at + 1); s.ends(start, at, end) {
				return end
			}
		}
	}
	return len(s.text)
}

// skipClosers passes the quote marks, brackets and callouts that cling to a stop.
func (s splitter) skipClosers(at int) int {
	for at < len(s.text) && (s.has(at, inCallout|inside) || !s.has(at, inMath) && strings.ContainsRune(`"'”’»)]`, s.text[at])) {
		at++
	}
	return at
}

// ends reports whether the sentence from start, with a stop at stop and closers up to end, is over.
func (s splitter) ends(start, stop, end int) bool {
	next := s.skipSpace(end)
	if next == end || next == len(s.text) || !s.canStart(next) {
		return false
	}
	if s.text[stop] != '.' || s.has(stop, inMath) {
		return s.text[stop] == '.' || !s.has(stop, inMath)
	}
	if isNumbering(s.text[start:stop]) {
		return false
	}
	word := s.wordBefore(stop)
	folded := strings.ToLower(string(word))
	return !leadingAbbreviations[folded] && (!abbreviations[folded] && !isInitials(word) || opens(s.text[next:]))
}

// canStart refuses a word in lower case, but not a name such as "mRNA" or "p53".
func (s splitter) canStart(at int) bool {
	if s.has(at, inMath|inCallout) || !unicode.IsLower(s.text[at]) {
		return true
	}
	for ; at < len(s.text) && isWordPart(s.text[at]); at++ {
		if unicode.IsUpper(s.text[at]) || unicode.IsDigit(s.text[at]) {
			return true
		}
	}
	return false
}

func (s splitter) wordBefore(stop int) []rune {
	from := stop
	for from > 0 && isWordPart(s.text[from-1]) && !s.has(from-1, inMath) {
		from--
	}
	return s.text[from:stop]
}

func isWordPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' || r == '°'
}

// isNumbering matches the "2" of "2. Train the model."
func isNumbering(text []rune) bool {
	return len(text) <= 2 && !slices.ContainsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}

// isInitials matches "J", "U.S" and "Ph.D", but not "example.org" or "3.5".
func isInitials(word []rune) bool {
	if len(word) == 1 {
		return unicode.IsUpper(word[0])
	}
	return len(word) > 2 && word[len(word)-2] == '.' && unicode.IsLetter(word[0]) && unicode.IsLetter(word[len(word)-1])
}

// opens reports whether text starts with a word that only the start of a sentence gives a capital.
func opens(text []rune) bool {
	end := 0
	for end < len(text) && unicode.IsLetter(text[end]) {
		end++
	}
	isInitial := end == 1 && end < len(text) && text[end] == '.'
	return end > 0 && !isInitial && unicode.IsUpper(text[0]) && openers[strings.ToLower(string(text[:end]))]
}

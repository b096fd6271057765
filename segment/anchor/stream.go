package anchor

import (
	"strings"
	"unicode"

	"stemma/segment/english"
)

// stream is a text or a quote, reduced to the letters, digits and signs that carry its meaning.
// Whatever a copy may lack, such as a citation mark, stays in it and has a detour around it.
// It cannot be made of english.Tokens, since a copy loses and gains the very breaks that part tokens: "ef- fect", "x^{2}" as "x2".
type stream struct {
	units   []unit
	detours map[int][]detour
}

// unit is one folded character, and where it came from.
type unit struct {
	r     rune
	marks mark
	// start and end count code points in the passage. Both are negative in a heading or a label.
	passage, start, end int32
}

type mark uint16

const (
	opensWord   mark = 1 << iota
	mayJoin          // The break before it may be lost in a copy, as in "1,000" and "10^{3}".
	opensClause      // Punctuation stands before it.
	optional         // A hyphen, or the zero of "0.5".
	hasDetour
	afterCut // The quote leaves something out before it.
	atCall   // A note or a reference is called before it, which a copy may show as a bare number.
	aside    // It is part of a citation mark, or of a formula's second spelling.
	capital
	symbol // It is a letter of a unit or a variable, whose case matters.
	styled // It is written as a ligature, with an accent or in an alphabet of maths.
)

func (u unit) is(m mark) bool { return u.marks&m != 0 }

func (u unit) isDigit() bool { return u.r >= '0' && u.r <= '9' }

// detour leads from one unit to another without reading those between.
type detour struct {
	kind detourKind
	to   int
	// middle parts a subscript from a superscript, in a swap.
	middle int
}

type detourKind uint8

const (
	noDetour detourKind = iota
	// skipExtra passes a heading, a figure, a note, or a formula's second spelling.
	skipExtra
	skipCitation
	// skipDoubtful passes what may be absent from the other side, but not differ there:
	// the "2" of "gemma2", an author's name, an unknown TeX command.
	skipDoubtful
	repeatFormula
	swapScripts
	skipCut
)

func newStream() *stream { return &stream{detours: map[int][]detour{}} }

// close ends the stream with a unit that matches nothing, so that every position has marks.
func (s *stream) close(marks mark) {
	s.units = append(s.units, unit{r: -1, marks: marks | opensWord | opensClause, passage: -1})
	for from := range s.detours {
		s.units[from].marks |= hasDetour
	}
}

func (s *stream) len() int { return len(s.units) - 1 }

func (s *stream) addDetour(from int, d detour) {
	if from != d.to {
		s.detours[from] = append(s.detours[from], d)
	}
}

func (s *stream) setAside(from, to int, kind detourKind) {
	s.addDetour(from, detour{kind: kind, to: to})
	for i := from; i < to; i++ {
		s.units[i].marks |= aside
	}
}

func (s *stream) wordStart(at int) int {
	for at > 0 && !s.units[at].is(opensWord) {
		at--
	}
	return at
}

func (s *stream) wordEnd(at int) int {
	for at < s.len() {
		if at++; s.units[at].is(opensWord) {
			break
		}
	}
	return at
}

func (s *stream) spell(from, to int) string {
	var b strings.Builder
	for _, u := range s.units[from:to] {
		b.WriteRune(u.r)
	}
	return b.String()
}

// negates reports whether the word that starts at a unit is a negation, the "t" of "isn't" included.
func (s *stream) negates(at int) bool {
	end := s.wordEnd(at)
	word := s.spell(at, end)
	if word == "t" && at > 2 && s.units[at-1].r == 'n' && !s.units[at-1].is(opensWord) && s.units[at].is(mayJoin) {
		word = "not"
	}
	return english.Negates(word, s.spell(end, s.wordEnd(end)))
}

func sameUnits(a, b []unit) bool {
	for i := range a {
		if i >= len(b) || a[i].r != b[i].r {
			return false
		}
	}
	return true
}

// standsAlone reports whether a letter is of a script that puts no spaces between words.
func standsAlone(r rune) bool {
	return r >= 0xE00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
}

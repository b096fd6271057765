package anchor

import (
	"strings"
	"unicode"

	"stemma/segment/english"
)

// longestSymbol is the length of the longest unit, with its prefix: "mmol".
const longestSymbol = 5

// findSymbols marks the letters whose case is part of their meaning: those of units and variables.
func (f *folder) findSymbols() {
	formulas := f.formulas
	var to int
	for from := f.first; from < len(f.units); from = to {
		for to = from + 1; to < len(f.units) && !f.units[to].is(opensWord); {
			to++
		}
		if to-from > longestSymbol || !unicode.IsLetter(f.units[from].r) || !f.isSymbol(from, to) {
			continue
		}
		for i := from; i < to; i++ {
			// A litre is written both ways.
			if f.units[i].r != 'l' {
				f.units[i].marks |= symbol
			}
		}
	}
	f.formulas = formulas
}

func (f *folder) isSymbol(from, to int) bool {
	word, first := f.spell(from, to), f.units[from]
	if to-from > 1 {
		startsGreek := unicode.Is(unicode.Greek, first.r) && !unicode.Is(unicode.Greek, f.units[from+1].r)
		return startsGreek || casedSymbols[word] || english.IsUnitSymbol(word)
	}
	afterNumber := from > f.first && f.units[from-1].isDigit() && !first.is(opensClause)
	beforeRelation := to < len(f.units) && strings.ContainsRune("=<>≤≥≈", f.units[to].r)
	return unicode.Is(unicode.Greek, first.r) || !eitherCase[word] && (afterNumber && english.IsUnitSymbol(word) || beforeRelation) || f.within(int(first.start))
}

// casing is how the case of a quote departs from the text's.
type casing uint8

const (
	wordRecased casing = 1 << iota
	symbolRecased
)

func casingOf(q, t unit) casing {
	switch {
	case q.is(capital) == t.is(capital):
		return 0
	case q.is(symbol) || t.is(symbol):
		return symbolRecased
	default:
		return wordRecased
	}
}

// alters reports whether a symbol became another. A quote that was put in one case as a whole says nothing of its symbols.
func (c casing) alters(quote *stream) bool {
	return c&symbolRecased != 0 && (c&wordRecased == 0 || quote.mixesCase())
}

func (s *stream) mixesCase() bool {
	var large, small bool
	for _, u := range s.units {
		// Styled letters of maths have no other case to be put in.
		if u.r >= 'a' && u.r <= 'z' && !u.is(styled) {
			large, small = large || u.is(capital), small || !u.is(capital)
		}
	}
	return large && small
}

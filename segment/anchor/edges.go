package anchor

import (
	"strings"
	"unicode"

	"stemma/segment/english"
)

// hidesNegation reports whether leaving out some units drops a negation that governs the words
// after them: one in their last two words, or in a short cut, with no punctuation after it.
func (s *stream) hidesNegation(from, to int) bool {
	const reach, shortCut = 2, 5
	found := 0
	for words := 1; to > from; words++ {
		if words > shortCut || found == 0 && s.units[to].is(opensClause) {
			return false
		}
		if to = s.wordStart(to - 1); found == 0 && s.negates(to) {
			found = words
		}
		if found > 0 && found <= reach {
			return true
		}
	}
	return found > 0
}

// splitsSign reports whether starting at a word loses its minus sign, its thousands or its "non-".
func (s *stream) splitsSign(at int) bool {
	if at == 0 || s.units[at].is(opensClause) {
		return false
	}
	u, before := s.units[at], s.units[at-1]
	switch {
	case before.r != '-':
		return u.isDigit() && before.isDigit() && u.is(mayJoin)
	case !before.is(optional):
		return true
	default:
		return at > 1 && before.end == u.start && english.IsNegatingPrefix(s.spell(s.wordStart(at-2), at-1))
	}
}

// misleadsAtStart reports whether a place starts inside a number, or just after a negation that
// the quote's own context does not have.
func (s *stream) misleadsAtStart(at int, prefix *stream) bool {
	const shortestStem = 4
	if start := s.wordStart(at); start < at {
		head := s.spell(start, at)
		if s.units[at].isDigit() || s.units[at].r == '.' {
			return head != "0" || s.units[at].r != '.'
		}
		return english.IsNegatingPrefix(head) && s.wordEnd(at)-at >= shortestStem
	}
	if s.splitsSign(at) {
		return true
	}
	if at == 0 || s.units[at].is(opensClause) {
		return false
	}
	before := s.wordStart(at - 1)
	return s.negates(before) && !strings.HasSuffix(prefix.spell(0, prefix.len()), s.spell(before, at))
}

// misleadsAtEnd reports whether a place ends inside a number, or short of a negation. A quote
// that ends with a full stop claims to be whole, and is held to more.
func (s *stream) misleadsAtEnd(at int, whole bool) bool {
	u, last := s.units[at], s.units[at-1]
	if u.is(opensWord) {
		if u.isDigit() && last.isDigit() && u.is(mayJoin) && !u.is(aside) {
			return true
		}
		return !u.is(opensClause) && s.negates(at) && (u.is(mayJoin) || whole)
	}
	if !unicode.IsLetter(u.r) {
		return true
	}
	end := s.wordEnd(at)
	rest := s.spell(at, end)
	return whole || len(rest) > 1 && english.IsNegatingSuffix(rest) || rest == "n" && s.negates(end)
}

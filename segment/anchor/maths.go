package anchor

import (
	"regexp"
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stemma/segment/english"
)

const (
	longestArgument = 200
	longestDouble   = 120
)

// spokenMaths is what a converter writes for screen readers, which a copy picks up with the formula.
var spokenMaths = regexp.MustCompile(`^(?:su(?:b|per)script|(?:start|end)_(?:POST|FLOAT)?[A-Z]+|(?:italic|roman|bold|caligraphic|blackboard)_)`)

// command reads a TeX command as the symbol that it prints.
func (f *folder) command() {
	f.pending |= opensWord | mayJoin
	if f.take(`\not=`) {
		f.character('≠')
		return
	}
	if f.take(`\not\in`) {
		f.character('∉')
		return
	}
	end := len(f.raw)
	if f.inFormula() {
		end = f.formulas[0].End
	}
	for f.next < end && isCommandLetter(f.raw[f.next]) {
		f.next++
	}
	f.next = f.at + 1 + commandLength(f.raw[f.at+1:f.next])
	name := norm.NFKC.String(string(f.raw[f.at+1 : f.next]))
	symbol, known := texSymbols[name]
	switch {
	case name == "" && f.peek(f.next) == '\\':
		f.next++
	case hiddenArguments[name]:
		f.next = f.groupEnd(f.next, false)
	case name == "vec":
		f.arrowAt = f.groupEnd(f.next, false)
	case known:
		for _, r := range symbol {
			f.character(r)
		}
	default:
		from := len(f.units)
		for _, r := range name {
			f.character(r)
		}
		f.addDetour(from, detour{kind: skipDoubtful, to: len(f.units)})
	}
	f.pending |= opensWord
}

func isCommandLetter(r rune) bool {
	return r < unicode.MaxASCII && unicode.IsLetter(r) || r >= 'ﬀ' && r <= 'ﬆ'
}

// commandLength parts a command from the letters after it, which run together in TeX without
// delimiters: "\mus", "A\toB".
func commandLength(letters []rune) int {
	const longestName, longestUnit = 20, 2
	for n := min(len(letters), longestName); n > 1; n-- {
		_, known := texSymbols[string(letters[:n])]
		if known && (len(letters)-n <= longestUnit || unicode.IsUpper(letters[n])) {
			return n
		}
	}
	return len(letters)
}

// groupEnd gives the offset after the braces that open at an offset. Without braces, the group is
// one character if bare is set, and otherwise empty.
func (f *folder) groupEnd(open int, bare bool) int {
	if f.peek(open) != '{' {
		if bare {
			return open + 1
		}
		return open
	}
	for at, depth := open, 0; at < min(len(f.raw), open+longestArgument); at++ {
		switch f.raw[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return open
}

// findScripts lets a subscript and a superscript come in either order, as they do on a printed page.
func (f *folder) findScripts(at int) {
	middle := f.groupEnd(at+1, true)
	if other := f.peek(middle); other != f.raw[at] && (other == '^' || other == '_') {
		f.addDetour(f.unitFrom(at), detour{kind: swapScripts, middle: f.unitFrom(middle), to: f.unitFrom(f.groupEnd(middle+1, true))})
	}
}

// findDoubles finds formulas that stand twice in a row, once as drawn and once as TeX.
func (f *folder) findDoubles() {
	for from := f.first; from < len(f.units); from++ {
		if !f.units[from].is(opensWord) {
			continue
		}
		f.findSpoken(from)
		hasSign := false
		for middle := from + 1; middle-from <= longestDouble && 2*middle-from <= len(f.units); middle++ {
			hasSign = hasSign || f.units[middle-1].isSign()
			if f.units[middle].r == f.units[from].r && f.isDouble(from, middle, hasSign) {
				f.setAside(from, middle, skipExtra)
				from = middle - 1
				break
			}
		}
	}
}

func (f *folder) findSpoken(from int) {
	if r := f.units[from].r; !f.isQuote || !slices.Contains([]rune("seirbc"), r) {
		return
	}
	at := int(f.units[from].start)
	if spoken := spokenMaths.FindString(string(f.raw[at:min(len(f.raw), at+24)])); spoken != "" {
		f.addDetour(from, detour{kind: skipExtra, to: f.unitFrom(at + len(spoken))})
	}
}

func (u unit) isSign() bool { return (u.r > 'z' || u.r < 'a') && !u.isDigit() && !u.is(optional) }

func (f *folder) isDouble(from, middle int, hasSign bool) bool {
	first, to := f.units[from:middle], 2*middle-from
	if !sameUnits(first, f.units[middle:]) || to < len(f.units) && !f.units[to].is(opensWord) && f.units[to].isDigit() {
		return false
	}
	// Without a break, "55" and "II" would pass for "5" and "I", and "2.52.5" is no number at all.
	parted := f.units[middle].is(opensWord) && !f.units[middle].is(opensClause)
	if len(first) == 1 && (first[0].is(optional) || first[0].isDigit() && f.units[middle].is(mayJoin)) {
		return false
	}
	if !parted {
		return hasSign && !f.units[middle].is(opensClause) && (len(first) > 1 || !unicode.IsLetter(first[0].r) || unicode.Is(unicode.Greek, first[0].r))
	}
	if hasSign {
		return true
	}
	if to < len(f.units) && !f.units[to].is(opensWord) {
		return false // "not notably"
	}
	if first[0].isDigit() && len(first) == 3 && f.peek(int(f.units[middle].start)-1) == ',' {
		return false // 100,100
	}
	written := f.raw[first[0].start:f.units[to-1].end]
	return (len(first) <= 3 || slices.ContainsFunc(written, suggestsMaths)) && !english.Negates(f.spell(from, middle), "")
}

func suggestsMaths(r rune) bool { return r == '\\' || r == '_' || r == '^' || unicode.IsDigit(r) }

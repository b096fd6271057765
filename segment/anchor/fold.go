package anchor

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"stemma/segment"
)

// folder appends one passage, or one quote, to a stream.
type folder struct {
	*stream
	raw     []rune
	passage int32
	// first is the passage's first unit.
	first int
	// formulas are the maths spans that are not yet passed.
	formulas []segment.Span
	// at and next bound the code points that are being read.
	at, next int
	// pending holds the marks of the next unit.
	pending mark
	// arrowAt is where a vector ends, whose arrow a copy may show after it.
	arrowAt int
	isQuote bool
}

// foldQuote reduces a string that has no markup.
func foldQuote(raw []rune) *stream {
	f := folder{stream: newStream(), raw: raw, isQuote: true}
	f.fold()
	f.findSymbols()
	f.findMarks()
	f.findDoubles()
	f.close(0)
	return f.stream
}

func (f *folder) fold() {
	f.first, f.pending = len(f.units), f.pending|opensWord|opensClause
	for f.at = 0; f.at < len(f.raw); f.at = f.next {
		f.next = f.at + 1
		switch r := f.raw[f.at]; {
		case r >= 'a' && r <= 'z':
			f.emit(r, 0)
		case r == ' ':
			f.pending |= opensWord
		case r == '\\':
			f.command()
		case !f.cut() && !f.digraph():
			f.character(r)
		}
		if f.next == f.arrowAt {
			f.sign('→', optional)
		}
	}
}

// peek gives the code point at an offset, or a space beyond either end.
func (f *folder) peek(at int) rune {
	if at < 0 || at >= len(f.raw) {
		return ' '
	}
	return f.raw[at]
}

// take reads on past some characters if they come next.
func (f *folder) take(s string) bool {
	at := f.at
	for _, r := range s {
		if at >= len(f.raw) || f.raw[at] != r {
			return false
		}
		at++
	}
	f.next = at
	return true
}

func (f *folder) cut() bool {
	if !f.take("…") && !f.take("...") && !f.take(". . .") && !f.take("⋯") {
		return false
	}
	for f.peek(f.next) == '.' {
		f.next++
	}
	f.pending |= opensWord
	if f.isQuote && len(f.units) > 0 {
		f.pending |= afterCut
	}
	return true
}

// digraph reads a sign that is typed as several characters.
func (f *folder) digraph() bool {
	switch {
	case f.take("<="):
		f.character('≤')
	case f.take(">="):
		f.character('≥')
	case f.take("!="):
		f.character('≠')
	case f.take("+/-"), f.take("+/−"), f.take("+-"):
		f.character('±')
	case f.take("->"):
		f.character('→')
	case f.take("<<"):
		f.character('≪')
	case f.take(">>"):
		f.character('≫')
	default:
		return false
	}
	return true
}

// character folds case, accents, ligatures and the styled alphabets of maths.
func (f *folder) character(r rune) {
	if r < utf8.RuneSelf {
		f.plain(r)
		return
	}
	if isRaised(r) != isRaised(f.peek(f.at-1)) {
		f.pending |= opensWord | mayJoin
	}
	if letters := plainSpelling(r); letters != "" {
		for _, part := range letters {
			f.plain(part)
		}
		return
	}
	for _, part := range norm.NFKD.String(string(r)) {
		f.plain(part)
	}
}

func isRaised(r rune) bool { return r == '¹' || r == '²' || r == '³' || r >= '⁰' && r <= '₎' }

// plainSpelling covers the look-alikes that Unicode does not decompose.
func plainSpelling(r rune) string {
	for _, spelling := range [...]struct{ of, is string }{
		{"ßẞ", "ss"}, {"æÆ", "ae"}, {"œŒ", "oe"}, {"øØ", "o"}, {"łŁ", "l"}, {"ı", "i"}, {"ς", "σ"}, {"∑", "Σ"}, {"∏", "Π"}, {"∆", "Δ"},
		{"×", "x"}, {"⩽≦", "≤"}, {"⩾≧", "≥"}, {"∼", "~"}, {"∘◦", "°"}, {"⟶", "→"}, {"⟵", "←"}, {"⟹", "⇒"}, {"≔", "="}, {"ʼ´", "'"},
	} {
		if strings.ContainsRune(spelling.of, r) {
			return spelling.is
		}
	}
	return ""
}

func (f *folder) plain(r rune) {
	switch {
	case r == '0' && f.peek(f.next) == '.' && unicode.IsDigit(f.peek(f.next+1)) && !unicode.IsDigit(f.peek(f.at-1)):
		f.emit(r, optional)
	case unicode.IsDigit(r), unicode.IsLetter(r) && !strings.ContainsRune("ˆˇ", r):
		f.emit(unicode.ToLower(r), caseOf(r, f.peek(f.at)))
	case r == '.' && unicode.IsDigit(f.peek(f.next)):
		f.point()
	case r == '−' || unicode.Is(unicode.Pd, r):
		f.dash(r)
	case r == '~' || r == '√':
		f.sign(r, optional)
	case isSign(r):
		f.sign(r, 0)
	case unicode.IsMark(r) && r >= 0x900 && r < 0x1AB0, r == '\u3099', r == '\u309A':
		f.emit(r, 0) // These marks are vowels and voicing, not accents.
	case unicode.IsMark(r), unicode.Is(unicode.Cf, r), r == '\x02', r == '\uFFFE':
	default:
		f.gap(r)
	}
}

// caseOf gives the marks that keep what folding takes from a letter, which may be a part of the one that is written.
func caseOf(letter, written rune) (marks mark) {
	if unicode.IsUpper(letter) {
		marks = capital
	}
	if written >= utf8.RuneSelf {
		marks |= styled
	}
	return marks
}

func isSign(r rune) bool {
	const negatingStroke = '\u0338'
	return r == '%' || r == '‰' || r == negatingStroke ||
		unicode.IsSymbol(r) && !unicode.Is(unicode.Sk, r) && !strings.ContainsRune("$|∣∥⋅∙∗⋆∖⁄∕⋯⋮⋱\uFFFD", r)
}

func (f *folder) sign(r rune, marks mark) {
	f.pending |= opensWord
	f.emit(r, marks)
	f.pending |= opensWord
}

// point reads a full stop before a digit: a decimal point, unless it ends a word.
func (f *folder) point() {
	if before := f.peek(f.at - 1); unicode.IsLetter(before) || strings.ContainsRune(")]%”’\"", before) {
		f.sign('.', optional)
	} else {
		f.emit('.', 0)
	}
}

// dash keeps a minus sign, and makes any other dash optional.
func (f *folder) dash(r rune) {
	before, after := f.peek(f.at-1), f.peek(f.next)
	leads := unicode.IsSpace(before) || strings.ContainsRune("([{=<>≤≥≈^$", before)
	number := unicode.IsDigit(after) || after == '.' && unicode.IsDigit(f.peek(f.next+1))
	if r == '−' && (!unicode.IsLetter(after) || !unicode.IsLetter(f.peek(f.next+1))) && !unicode.IsDigit(before) ||
		r == '-' && f.inFormula() && !unicode.IsLetter(before) && !unicode.IsDigit(before) && before != '-' && after != '-' ||
		r != '—' && leads && (number || before == '=') {
		f.sign('-', 0)
	} else {
		f.sign('-', optional)
	}
}

func (f *folder) inFormula() bool {
	for len(f.formulas) > 0 && f.formulas[0].End <= f.at {
		f.formulas = f.formulas[1:]
	}
	return len(f.formulas) > 0 && f.formulas[0].Start <= f.at
}

// gap reads a space or a punctuation mark.
func (f *folder) gap(r rune) {
	f.pending |= opensWord
	switch {
	case strings.ContainsRune("^_{}'’", r), (r == ',' || unicode.IsSpace(r)) && f.partsThousands():
		f.pending |= mayJoin
	case strings.ContainsRune(".,;:!?()", r):
		f.pending |= opensClause
	}
}

func (f *folder) partsThousands() bool {
	digits := 0
	for digits < 4 && unicode.IsDigit(f.peek(f.next+digits)) {
		digits++
	}
	return digits == 3 && unicode.IsDigit(f.peek(f.at-1))
}

func (f *folder) emit(r rune, marks mark) {
	u := unit{r: r, marks: f.pending | marks, passage: f.passage, start: int32(f.at), end: int32(f.next)}
	if n := len(f.units); n > 0 {
		last := f.units[n-1]
		if (last.isDigit() || last.r == '.') != (u.isDigit() || r == '.') || standsAlone(r) || standsAlone(last.r) {
			u.marks |= opensWord
		}
	}
	f.units, f.pending = append(f.units, u), 0
}

// unitFrom gives the first unit of the passage that starts at or after an offset.
func (f *folder) unitFrom(offset int) int {
	own := f.units[f.first:]
	return f.first + sort.Search(len(own), func(i int) bool { return int(own[i].start) >= offset })
}

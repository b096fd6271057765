package anchor

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stemma/segment/english"
)

const (
	longestCitation = 600
	surname         = `\p{Lu}[\p{L}\p{M}'’-]+`
	year            = `(?:1[6-9]|20)\d\d[a-z]?`
	numbers         = `[1-9]\d{0,2}(?:\s*[-–—−,;]+\s*[1-9]\d{0,2})*`
)

var (
	// numbered is what stands in "[3, 5–7]", "[Kha+24]", "[^2]" and "[sic]".
	numbered = regexp.MustCompile(`^\s*(?:\^?` + numbers + `(?:,\s*(?:pp?\.|\p{Lu}\p{Ll}+\.?)\s*[\d.–-]+)?|(?:\p{Lu}[\p{L}+]{1,5}\d\d[a-z]?[,;\s]*)+|sic|[a-z]|citation needed|emphasis \w+)\s*$`)
	// roundNumbered is what stands in "(3, 5)".
	roundNumbered = regexp.MustCompile(`^` + numbers + `$`)
	authorYear    = regexp.MustCompile(`(\p{Lu}[\p{L}\p{M}\d'’.-]*)(?:\s*et\s*al\s*\.?)?[\s,]*[(\[]?\s*(?:` + year + `\b|n\.d\.)`)
	yearsAlone    = regexp.MustCompile(`^\s*` + year + `(?:\s*[,;]\s*(?:` + year + `|[a-z]))*\s*$`)
	authors       = regexp.MustCompile(surname + `(?:\s+et\s+al\s*\.?|\s+(?:and|&)\s+` + surname + `)?,?\s*$`)
	// measurement is what a citation mark does not hold.
	measurement = regexp.MustCompile(`[%=<>≤≥]|(?:^|[\s(])\d+\.\d`)
)

// findMarks finds citation and footnote marks by their look.
func (f *folder) findMarks() {
	for at := 0; at < len(f.raw); at++ {
		switch r := f.raw[at]; {
		case r == '(' || r == '[':
			f.findCitation(at)
		case r == '^' || r == '_':
			f.findScripts(at)
			if r == '^' {
				f.findRaised(at, f.groupEnd(at+1, true))
			}
		case unicode.IsDigit(r) || isRaised(r):
			at = f.findCall(at) - 1
		}
	}
}

func (f *folder) findCitation(open int) {
	end := f.closing(open)
	if end < 0 || f.within(open) {
		return
	}
	inner, before := string(f.raw[open+1:end]), string(f.raw[max(0, open-60):open])
	from, to := f.unitFrom(open), f.unitFrom(end)
	square := f.raw[open] == '['
	switch {
	case square && numbered.MatchString(inner):
		if !opensInterval(before) && !unicode.IsLetter(f.peek(end+1)) || f.peek(open-1) == ' ' && len(inner) > 1 && !opensInterval(before) {
			f.setAside(from, to, skipCitation)
			f.findAuthors(open, before, to, true)
		}
	case !strings.ContainsAny(inner, "123456789"):
	case yearsAlone.MatchString(inner):
		if f.findAuthors(open, before, to, false) {
			f.setAside(from, to, skipCitation)
		}
	case roundNumbered.MatchString(inner):
		// "(3)" is as often a count or an equation, so it must stand for a mark that is known to be one.
		if f.isQuote && from < len(f.units) {
			f.units[from].marks |= atCall
		}
	case citesAuthor(inner):
		f.setAside(from, to, skipCitation)
	}
}

// within reports whether an offset lies in a formula.
func (f *folder) within(offset int) bool {
	f.at = offset
	return f.inFormula()
}

// closing gives the offset of the bracket that closes the one at open, or -1.
func (f *folder) closing(open int) int {
	for at, depth := open, 0; at < min(len(f.raw), open+longestCitation); at++ {
		switch f.raw[at] {
		case '(', '[':
			depth++
		case ')', ']':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return -1
}

func opensInterval(before string) bool {
	words := strings.Fields(strings.ToLower(before))
	if n := len(words); n > 1 && (words[n-1] == "of" || words[n-1] == "is") {
		words = words[:n-1]
	}
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	return intervalWords[last] || strings.HasSuffix(last, "=") || strings.HasSuffix(last, "∈") || strings.HasSuffix(last, `\in`)
}

func citesAuthor(inner string) bool {
	match := authorYear.FindStringSubmatch(inner)
	return match != nil && !dateWords[strings.ToLower(strings.TrimSuffix(match[1], "."))] &&
		!measurement.MatchString(inner) && !denies(inner)
}

// findAuthors finds the names before a mark, as in "Khan et al. (2024)". Before a number, any
// capitalised word could pass for a name, so "et al." must vouch for it.
func (f *folder) findAuthors(open int, before string, to int, needsEtAl bool) bool {
	if needsEtAl && !strings.Contains(before[max(0, len(before)-8):], " al") {
		return false
	}
	names := authors.FindString(before)
	if names == "" {
		return false
	}
	f.addDetour(f.unitFrom(open-len([]rune(names))), detour{kind: skipDoubtful, to: to})
	return true
}

// findCall reads the number that starts at an offset, and gives its end. It is a footnote or
// citation mark if it hangs on the end of a word or a clause.
func (f *folder) findCall(start int) (end int) {
	raised := isRaised(f.raw[start])
	digit := func(at int) bool { return isRaised(f.peek(at)) == raised && (raised || unicode.IsDigit(f.peek(at))) }
	for end = start + 1; digit(end) || strings.ContainsRune(",–-˒", f.peek(end)) && digit(end+1); {
		end++
	}
	switch after := f.peek(end); {
	case raised:
		f.findRaised(start, end)
	case unicode.IsLetter(after) || after == '%' || after == '.' && unicode.IsDigit(f.peek(end+1)) || f.within(start):
	case f.endsClause(start) && roundNumbered.MatchString(string(f.raw[start:end])):
		f.setAside(f.unitFrom(start), f.unitFrom(end), skipDoubtful)
	case end-start <= 2 && f.endsWord(start, unicode.IsLower):
		f.addDetour(f.unitFrom(start), detour{kind: skipDoubtful, to: f.unitFrom(end)})
	}
	return end
}

// findRaised takes raised digits for a mark, unless they may be a power, as in "m²" and "10³".
func (f *folder) findRaised(start, end int) {
	from, to := f.unitFrom(start), f.unitFrom(end)
	if slices.ContainsFunc(f.units[from:to], func(u unit) bool { return !u.isDigit() && u.r != '-' }) || f.within(start) {
		return
	}
	if f.peek(start-1) == '$' || f.peek(start-1) == ' ' {
		start--
	}
	if strings.ContainsRune(".,;:?!%”’\"", f.peek(start-1)) || f.endsClause(start) || f.endsWord(start, unicode.IsLetter) {
		f.setAside(from, to, skipCitation)
	}
}

// endsWord reports whether a word of three or more such letters ends at an offset.
func (f *folder) endsWord(end int, letter func(rune) bool) bool {
	start := end
	for letter(f.peek(start - 1)) {
		start--
	}
	return end-start >= 3 && !unicode.IsLetter(f.peek(start-1)) && f.peek(start-1) != '\\'
}

// endsClause reports whether a word and its closing punctuation end at an offset.
func (f *folder) endsClause(end int) bool {
	at := end
	for end-at < 3 && strings.ContainsRune(".,;?!)]”’\"", f.peek(at-1)) {
		at--
	}
	return at < end && (f.endsWord(at, unicode.IsLetter) || end-at > 1)
}

// denies goes by the words as they are written, since "No" and "Lack" are also authors.
func denies(text string) bool {
	return slices.ContainsFunc(english.Tokens(text), func(t english.Token) bool { return english.Negates(t.Text, "") })
}

// Package names tells people's names from the words around them, in bylines and bibliographies.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"stemma/segment/english"
)

var organisations, particles = english.Set("names", "organisation"), english.Set("names", "particle")

const (
	maxWords = 6
	// maxShortName is the most characters in a Chinese, Japanese or Korean name written without a space.
	maxShortName = 5
)

// IsCapitalised reports whether s is written as a name is, a person's or not: a few capitalised words, with particles such as "van".
func IsCapitalised(s string) bool {
	words, capitals := 0, 0
	for word := range strings.FieldsSeq(s) {
		words++
		switch {
		case strings.ContainsFunc(word, foreignToNames):
			return false
		case strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) && !unicode.IsLower(r) }):
			capitals++
		case !particles[word]:
			return false
		}
	}
	return capitals > 0 && words <= maxWords
}

func foreignToNames(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune(".-‐'’`´()", r)
}

// IsPerson reports whether s looks like a person's whole name, and not an organisation's.
func IsPerson(s string) bool {
	if !IsCapitalised(s) {
		return false
	}
	words := strings.FieldsFunc(s, func(r rune) bool { return r == ' ' || r == '.' })
	if len(words) == 1 {
		first, _ := utf8.DecodeRuneInString(s)
		return unicode.In(first, unicode.Han, unicode.Hangul) && utf8.RuneCountInString(s) <= maxShortName
	}
	for _, word := range words {
		// Ai is a family name, and AI is not.
		if word != "Ai" && organisations[strings.ToLower(word)] {
			return false
		}
	}
	return true
}

// IsInitials reports whether s is only initials, such as "J.", "J. C.-Y." or "Ph.".
func IsInitials(s string) bool {
	letters := 0
	for part := range strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune(" .-‐", r) }) {
		first, size := utf8.DecodeRuneInString(part)
		switch {
		case unicode.IsUpper(first) && size == len(part):
			letters++
		case letters > 0 && (size == len(part) || particles[part]):
		case (part == "Ph" || part == "Th" || part == "Ch") && strings.Contains(s, part+"."):
			letters++
		default:
			return false
		}
	}
	return letters > 0
}

// IsSuffix reports whether s is what follows a name after a comma, such as "Jr.".
func IsSuffix(s string) bool {
	s = strings.TrimSuffix(s, ".")
	return s == "Jr" || s == "Sr" || s == "II" || s == "III"
}

package ident

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	quotes = "\"'`*“”„‘’«»"
	stops  = ".,;:!?。、"

	openers, closers = "([{<", ")]}>"
)

// Unwrap takes invisible characters out of an identifier or a link, and a sentence's punctuation
// from around it. A closing bracket stays if it was opened within, as in 10.1000/abc(1).
func Unwrap(s string) string {
	s = strings.TrimLeftFunc(strings.Map(visible, s), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(quotes+openers, r)
	})
	var unopened [len(closers)]int
	for i := range unopened {
		unopened[i] = strings.Count(s, closers[i:i+1]) - strings.Count(s, openers[i:i+1])
	}
	for s != "" {
		last, size := utf8.DecodeLastRuneInString(s)
		if i := strings.IndexRune(closers, last); i >= 0 && unopened[i] > 0 {
			unopened[i]--
		} else if !unicode.IsSpace(last) && !strings.ContainsRune(quotes+stops, last) {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}

func visible(r rune) rune {
	if r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) {
		return -1
	}
	return r
}

// plain also undoes what typesetting does to an identifier: ligatures, wide forms and dashes.
func plain(s string) string {
	return Unwrap(strings.Map(func(r rune) rune {
		if '‐' <= r && r <= '–' || r == '−' {
			return '-'
		}
		return r
	}, norm.NFKC.String(s)))
}

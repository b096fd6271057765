package references

import (
	_ "embed" // for the word lists
	"slices"
	"strings"
	"unicode"

	"stemma/ingest/citations"
	"stemma/segment/english"
	"stemma/segment/tex"
)

//go:embed words.txt
var wordLists string

var (
	slightWords, decisiveWords, noticeWords = wordSet("slight"), wordSet("decisive"), wordSet("notice")
	fillerWords, preprintWords, bookWords   = wordSet("filler"), wordSet("preprint"), wordSet("book")
	remarkWords                             = wordSet("remark")
)

func wordSet(name string) map[string]bool {
	set := map[string]bool{}
	for _, line := range english.Lines(wordLists) {
		if line[0] == name {
			for _, word := range line[1:] {
				set[word] = true
			}
		}
	}
	return set
}

// wordsOf gives the words of a title, a name or an entry, without TeX, case or accents.
func wordsOf(s string) []string {
	words := citations.TitleWords(strings.NewReplacer("{", "", "}", "").Replace(tex.Readable(s)))
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

func lettersOf(s string) string { return strings.Join(wordsOf(s), "") }

func hasAny(words []string, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(word string) bool { return set[word] })
}

func hasDigit(s string) bool { return strings.ContainsFunc(s, unicode.IsDigit) }

// speltAlike allows a long word one letter more, less or other, as a slip or another country's spelling gives.
func speltAlike(a, b string) bool {
	const long = 6
	if len(a) < len(b) {
		a, b = b, a
	}
	if a == b || len(a) < long || len(a)-len(b) > 1 || a[0] != b[0] || hasDigit(a+b) {
		return a == b
	}
	at := 0
	for at < len(b) && a[at] == b[at] {
		at++
	}
	return a[at+1:] == b[at+1-(len(a)-len(b)):]
}

package wordlist

import (
	"fmt"
	"strings"
)

// Phrases tells which lists a word or phrase is in. S is a set of lists, with a bit for each.
type Phrases[S ~uint64] map[string]S

// ReadPhrases reads a file whose lines each name a list and add entries to it. "_" joins the words
// of a phrase, and "+" after a word adds its regular forms. It panics on a list that has no bit.
func ReadPhrases[S ~uint64](file string, lists map[string]S) Phrases[S] {
	phrases := Phrases[S]{}
	for _, fields := range Lines(file) {
		list, known := lists[fields[0]]
		if !known {
			panic(fmt.Sprintf("no word list is called %q", fields[0]))
		}
		for _, entry := range fields[1:] {
			head, tail, inflects := strings.Cut(entry, "+")
			phrases[head+tail] |= list
			if root := strings.TrimSuffix(head, "e"); inflects {
				for _, form := range []string{head + "s", root + "es", root + "ed", root + "ing"} {
					phrases[form+tail] |= list
				}
			}
		}
	}
	return phrases
}

const longestPhrase = 4

// At finds the longest entry with which some lower-case words begin. Without one, the length is 1.
func (p Phrases[S]) At(words []string) (lists S, length int) {
	lists, length = p[words[0]], 1
	// Built in place, since this runs for every word of every text.
	phrase := append(make([]byte, 0, 128), words[0]...)
	for i, word := range words[1:min(len(words), longestPhrase)] {
		phrase = append(append(phrase, '_'), word...)
		if longer, found := p[string(phrase)]; found {
			lists, length = longer, i+2
		}
	}
	return lists, length
}

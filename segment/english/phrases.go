package english

import "fmt"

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
			for _, form := range Forms(entry) {
				phrases[form] |= list
			}
		}
	}
	return phrases
}

const longestPhrase = 4

// At finds the longest entry with which some lower-case words begin. Without one, the length is 1.
func (p Phrases[S]) At(words []string) (lists S, length int) {
	lists, length = Longest(p, words)
	return lists, max(length, 1)
}

// Longest finds the longest key of a table with which some words begin. Without one, the length is 0.
// A key's words are joined with "_".
func Longest[T any](table map[string]T, words []string) (value T, length int) {
	// Built in place, since this runs for every word of every text.
	phrase := make([]byte, 0, 128)
	for i, word := range words[:min(len(words), longestPhrase)] {
		phrase = append(phrase, word...)
		if longer, found := table[string(phrase)]; found {
			value, length = longer, i+1
		}
		phrase = append(phrase, '_')
	}
	return value, length
}

package evidence

import (
	_ "embed"

	"stemma/segment/english"
)

//go:embed words.txt
var wordFile string

// kinds is a set of the lists in words.txt.
type kinds uint8

const (
	empty kinds = 1 << iota
	announces
	compares
	method
	background
	summing
	aside
	reporting
)

var listed = readLists(wordFile)

func readLists(file string) map[string]kinds {
	names := map[string]kinds{
		"empty": empty, "announces": announces, "compares": compares, "method": method, "background": background,
		"summing": summing, "aside": aside, "reporting": reporting,
	}
	lists := map[string]kinds{}
	for _, fields := range english.Lines(file) {
		for _, entry := range fields[1:] {
			lists[entry] |= names[fields[0]]
		}
	}
	return lists
}

func kindsIn(words []string) (found kinds) {
	for i, word := range words {
		if found |= listed[word]; i > 0 {
			found |= listed[words[i-1]+"_"+word]
		}
	}
	return found
}

// terms numbers a claim's terms. A word gives two: its stem, and its first letters, which join "diabetes" and "diabetic".
type terms struct {
	index  map[string]int
	byWord map[string][]int
}

const prefixLength = 4

func prefixOf(word string) string { return word[:min(len(word), prefixLength)] + "*" }

func termsOf(claim string) terms {
	t := terms{index: map[string]int{}, byWord: map[string][]int{}}
	for _, word := range english.Words(claim) {
		for _, term := range []string{english.Stem(word), prefixOf(word)} {
			if _, known := t.index[term]; !known && listed[word]&empty == 0 {
				t.index[term] = len(t.index)
			}
		}
	}
	return t
}

// in gives the numbers of the claim's terms that a word has.
func (t terms) in(word string) []int {
	found, known := t.byWord[word]
	if known {
		return found
	}
	for _, term := range []string{english.Stem(word), prefixOf(word)} {
		if i, wanted := t.index[term]; wanted && listed[word]&empty == 0 {
			found = append(found, i)
		}
	}
	t.byWord[word] = found
	return found
}

package evidence

import (
	"stemma/segment/english"
)

// kinds is a set of the word lists of "evidence".
type kinds uint64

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

var listed = english.ReadPhrases("evidence", map[string]kinds{
	"empty": empty, "announces": announces, "compares": compares, "method": method, "background": background,
	"summing": summing, "aside": aside, "reporting": reporting,
})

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

func keysOf(word string) []string { return []string{english.Stem(word), english.Prefix(word, 4) + "*"} }

func termsOf(claim string) terms {
	t := terms{index: map[string]int{}, byWord: map[string][]int{}}
	for _, word := range english.Words(claim) {
		for _, term := range keysOf(word) {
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
	for _, term := range keysOf(word) {
		if i, wanted := t.index[term]; wanted && listed[word]&empty == 0 {
			found = append(found, i)
		}
	}
	t.byWord[word] = found
	return found
}

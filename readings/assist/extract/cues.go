package extract

import (
	"slices"
	"strconv"
	"strings"

	"stemma/segment/english"
)

// groups is a set of the word lists of "extract", one bit for each.
type groups uint64

func (g groups) has(name string) bool { return g&cues.named[name] != 0 }

type phrase struct {
	words []string
	// open says that the last word may have any ending.
	open, atStart bool
	group         groups
}

type cueBook struct {
	named   map[string]groups
	weights []float64
	// phrases are listed under the start of their first word.
	phrases map[string][]phrase
}

var cues, emptyWords = readCues(), english.Set("extract", "empty")

func start(word string) string { return english.Prefix(word, 4) }

func readCues() cueBook {
	book, weights := cueBook{named: map[string]groups{}, phrases: map[string][]phrase{}}, map[string]float64{}
	for _, entry := range english.List("extract", "weight") {
		name, number, _ := strings.Cut(entry, "=")
		weights[name], _ = strconv.ParseFloat(number, 64) // The list is part of the program.
	}
	for _, fields := range english.Lists("extract") {
		name := fields[0]
		if name == "weight" || name == "empty" {
			continue
		}
		if book.named[name] == 0 {
			book.named[name], book.weights = 1<<len(book.weights), append(book.weights, weights[name])
		}
		for _, written := range fields[1:] {
			p := phrase{words: english.Words(written), open: strings.HasSuffix(written, "*"), atStart: written[0] == '^', group: book.named[name]}
			book.phrases[start(p.words[0])] = append(book.phrases[start(p.words[0])], p)
		}
	}
	return book
}

// groupsIn gives the groups that have a phrase among some words.
func (b cueBook) groupsIn(words []string) (found groups) {
	for i, word := range words {
		for _, p := range b.phrases[start(word)] {
			if (i == 0 || !p.atStart) && p.opens(words[i:]) {
				found |= p.group
			}
		}
	}
	return found
}

// groupsAfterWe reads "we also find" and "we empirically confirm" as if they had no adverb.
func (b cueBook) groupsAfterWe(words []string) (found groups) {
	for i := 0; i+2 < len(words); i++ {
		if adverb := words[i+1]; words[i] == "we" && (adverb == "also" || adverb == "further" || strings.HasSuffix(adverb, "ly")) {
			found |= b.groupsIn(slices.Concat(words[i:i+1], words[i+2:min(i+4, len(words))]))
		}
	}
	return found
}

func (p phrase) opens(words []string) bool {
	last := len(p.words) - 1
	return last < len(words) && (words[last] == p.words[last] || p.open && strings.HasPrefix(words[last], p.words[last])) &&
		slices.Equal(words[:last], p.words[:last])
}

func (b cueBook) weigh(found groups) (sum float64) {
	for i, weight := range b.weights {
		if found&(1<<i) != 0 {
			sum += weight
		}
	}
	return sum
}

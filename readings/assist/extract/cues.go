package extract

import (
	"stemma/segment/english"

	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

//go:embed cues.txt
var cuesFile string

// groups is a set of the headings of cues.txt, one bit for each.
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
	empty   map[string]bool
	leadIn  *regexp.Regexp
}

var cues = readCues(cuesFile)

func start(word string) string { return word[:min(len(word), 4)] }

func readCues(file string) cueBook {
	book := cueBook{named: map[string]groups{}, phrases: map[string][]phrase{}, empty: map[string]bool{}}
	var heading string
	var leadIns []string
	for line := range strings.Lines(file) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			name, number, _ := strings.Cut(strings.Trim(line, "[]"), ": ")
			weight, _ := strconv.ParseFloat(number, 64) // a heading without a number weighs nothing
			heading, book.named[name] = name, 1<<len(book.weights)
			book.weights = append(book.weights, weight)
		case heading == "lead-in":
			leadIns = append(leadIns, line)
		case heading == "empty":
			for _, word := range english.Words(line) {
				book.empty[word] = true
			}
		default:
			for written := range strings.SplitSeq(line, ", ") {
				p := phrase{words: english.Words(written), open: strings.HasSuffix(written, "*"), atStart: written[0] == '^', group: book.named[heading]}
				book.phrases[start(p.words[0])] = append(book.phrases[start(p.words[0])], p)
			}
		}
	}
	book.leadIn = regexp.MustCompile(`(?i)^(?:(?:` + strings.Join(leadIns, "|") + `)\s+)+`)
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

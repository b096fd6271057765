package drift

import (
	_ "embed"
	"strconv"
	"strings"

	"stemma/internal/segment/wordlist"
)

//go:embed words.txt
var wordFile string

var vocabulary = readVocabulary(wordlist.Negation + wordFile)

// class is a set of the lists that a word is in.
type class uint64

const (
	filler class = 1 << iota
	auxiliary
	determiner
	approximate
	above
	below
	label
	turn
	negation
	noDenial
	hedge
	frame
	diminisher
	intensifier
	correlation
	cause
	effect
	limit
	universal
	animal
	human
	condition
	subordinator
	setting
	comparator
	goal
	up
	down
	better
	worse
	contest
	numberWord
	share
	multiple
	scale
	percent
	points
	times
	proof
	sizeable
	great
	little
	sized
	subgroup
	mass
	duration
	length
	// The rest come from the text, and no list.
	numeral
	punctuation
	name
	// ability is the "can" of "can cause".
	ability

	dimension = mass | duration | length
	direction = up | down | better | worse
	// topical are the classes whose words still say what a sentence is about.
	topical = noDenial | animal | human | label | name | points | times | scale | great | little | sized | subgroup | dimension
)

var classes = map[string]class{
	"filler": filler, "plain": filler, "auxiliary": auxiliary, "determiner": determiner, "approximate": approximate,
	"above": above, "below": below, "label": label, "turn": turn, "negation": negation, "no-denial": noDenial,
	"hedge": hedge, "frame": frame, "diminisher": diminisher, "intensifier": intensifier, "correlation": correlation,
	"cause": cause, "effect": effect, "limit": limit, "universal": universal, "animal": animal, "human": human,
	"condition": condition, "condition-clause": condition | subordinator,
	"setting": setting, "comparator": comparator, "goal": goal, "up": up, "down": down,
	"better": better, "worse": worse, "contest": contest, "number": numberWord, "share": share, "multiple": multiple,
	"scale": scale, "percent": percent, "points": points, "times": times,
	"proof": proof, "sizeable": sizeable, "great": great, "little": little, "sized": sized, "subgroup": subgroup, "mass": mass, "duration": duration, "length": length,
}

const longestPhrase = 4

type entry struct {
	class class
	value float64
}

type lists struct {
	// phrases are keyed by their words, joined with "_".
	phrases map[string]entry
	// synonyms and ills are keyed by stem. denied gives the word that a word denies.
	synonyms, denied map[string]string
	ills             map[string]bool
	denyingPrefixes  []string
}

func readVocabulary(file string) lists {
	v := lists{phrases: map[string]entry{}, synonyms: map[string]string{}, denied: map[string]string{}, ills: map[string]bool{}}
	for _, fields := range wordlist.Lines(file) {
		for _, word := range fields[1:] {
			switch list := fields[0]; list {
			case "same":
				v.synonyms[wordlist.Stem(word)] = wordlist.Stem(fields[1])
			case "opposite":
				if word != fields[1] {
					v.denied[word] = fields[1]
				}
			case "ill":
				v.ills[wordlist.Stem(word)] = true
			case "negating-prefix":
				v.denyingPrefixes = append(v.denyingPrefixes, word)
			case "negating-suffix":
			default:
				v.add(classes[list], word)
			}
		}
	}
	return v
}

func (v lists) add(to class, word string) {
	word, written, _ := strings.Cut(word, "=")
	value, _ := strconv.ParseFloat(written, 64) // Zero where the entry has no value.
	for _, form := range formsOf(word) {
		known := v.phrases[form]
		v.phrases[form] = entry{known.class | to, max(known.value, value)}
	}
}

func formsOf(word string) []string {
	verb, inflects := strings.CutSuffix(word, "+")
	if !inflects {
		return []string{word}
	}
	root := strings.TrimSuffix(verb, "e")
	return []string{verb, verb + "s", root + "es", root + "ed", root + "ing"}
}

func stemOf(word string) string {
	stem := wordlist.Stem(word)
	if synonym, ok := vocabulary.synonyms[stem]; ok {
		return synonym
	}
	return stem
}

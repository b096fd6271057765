package drift

import (
	"stemma/segment/english"
)

var vocabulary = readVocabulary()

// class is a set of the lists that a word is in.
type class uint64

const (
	filler class = 1 << iota
	auxiliary
	determiner
	turn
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
	proof
	sizeable
	great
	little
	sized
	subgroup
	// The rest come from the text, and no list.
	negation
	// numeral is a whole quantity, in digits or in words, and bound is the "more than" before it.
	numeral
	bound
	// sign is a symbol, or a mark that parts no clauses.
	sign
	punctuation
	name
	// ability is the "can" of "can cause".
	ability

	direction = up | down | better | worse
	// topical are the classes whose words still say what a sentence is about.
	topical = noDenial | animal | human | name | great | little | sized | subgroup
)

var classes = map[string]class{
	"filler": filler, "plain": filler, "auxiliary": auxiliary, "determiner": determiner, "turn": turn, "no-denial": noDenial,
	"hedge": hedge, "frame": frame, "diminisher": diminisher, "intensifier": intensifier, "correlation": correlation,
	"cause": cause, "effect": effect, "limit": limit, "universal": universal, "animal": animal, "human": human,
	"condition": condition, "condition-clause": condition | subordinator,
	"setting": setting, "comparator": comparator, "goal": goal, "up": up, "down": down,
	"better": better, "worse": worse, "contest": contest,
	"proof": proof, "sizeable": sizeable, "great": great, "little": little, "sized": sized, "subgroup": subgroup,
	"same": 0, "opposite": 0, "ill": 0, "time-span": 0,
}

type lists struct {
	// phrases are keyed by their words, joined with "_".
	phrases map[string]class
	// synonyms and ills are keyed by stem. denied gives the word that a word denies.
	synonyms, denied map[string]string
	ills             map[string]bool
}

func readVocabulary() lists {
	v := lists{phrases: english.ReadPhrases("drift", classes), synonyms: map[string]string{}, denied: map[string]string{}, ills: map[string]bool{}}
	for _, fields := range english.Lists("drift") {
		for _, word := range fields[1:] {
			switch fields[0] {
			case "same":
				v.synonyms[english.Stem(word)] = english.Stem(fields[1])
			case "opposite":
				if word != fields[1] {
					v.denied[word] = fields[1]
				}
			case "ill":
				v.ills[english.Stem(word)] = true
			}
		}
	}
	return v
}

func stemOf(word string) string {
	stem := english.Stem(word)
	if synonym, ok := vocabulary.synonyms[stem]; ok {
		return synonym
	}
	return stem
}

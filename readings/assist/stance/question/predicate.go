package question

import (
	"strings"

	"stemma/segment/english"
)

var lightVerbs, linking = english.Set("question", "light"), english.Set("question", "linking")

// surePredicate is the score from which a predicate is plain even where no "is" announces one.
const surePredicate = 3

// predicate finds where the subject ends in what follows "is". It gives 0 if there is only one word.
func (w words) predicate() (at int, score float64) {
	if w.at(0).is(pronoun) && len(w) > 1 {
		return 1, surePredicate
	}
	at, score = w.best(func(i int) float64 {
		start := w.back(i, adverb|degree)
		before := w[start-1]
		if before.is(unfinished|be|relative) && (start != 1 || !before.is(determiner)) || before.isPossessive() {
			return 0
		}
		score := w.opensPredicate(i, start < i)
		if w[:start].has(subordinator) || strings.HasSuffix(before.text, ",") {
			score *= 0.3
		}
		return score
	})
	return w.back(at, adverb|degree), score
}

// opensPredicate scores a word as the first of a predicate, apart from its adverbs.
func (w words) opensPredicate(i int, hasAdverb bool) float64 {
	this, before, after := w[i], w[i-1], w.at(i+1)
	// An adjective that no noun follows is said of the subject.
	closes := after.is(preposition|conjunction|subordinator|edge|adverb) || after.key == "enough" || strings.HasSuffix(this.text, ",")
	isAdjective := this.is(adjective|comparative) || this.endsIn("able", "ible", "ful", "less", "ous", "ive", "-effective")
	followsVerb := before.endsIn("ing") && (w.at(i-2).isPlural() || lightVerbs[before.key])
	switch {
	case this.is(article) && (before.isParticiple() || before.is(adjective|adverb)), followsVerb && (this.is(article) || isAdjective):
		return 2
	case this.is(article):
		return 14
	case isAdjective && (closes || after.is(article)), this.endsIn("er") && after.key == "than":
		return 8
	case this.isParticiple() && (after.is(edge) || linking[this.key]):
		return 6
	case this.isParticiple() && (closes || after.is(article)):
		return 4.5
	case this.key == "at" && (after.key == "risk" || w.at(i+2).key == "risk"):
		return 5
	case this.endsIn("ing") && (after.is(article|determiner|comparative|degree) || before.isPlural() || w.isVerbing(i) && closes):
		return 3.5
	case hasAdverb && !this.is(adverb|degree):
		return 3.5
	case closes && this.endsIn("al", "ic", "ent", "ant", "ary", "ory") && !this.endsIn("ment"):
		return 2.5
	case before.isPlural() && !this.is(preposition|conjunction|relative), isAdjective:
		return 2
	case closes && !this.is(preposition|conjunction):
		return 1
	}
	return 0.1
}

// isVerbing reports whether a word is the -ing form of a listed verb.
func (w words) isVerbing(i int) bool {
	root := strings.TrimSuffix(w[i].key, "ing")
	return (vocabulary[root]|vocabulary[root+"e"])&(verb|nounVerb) != 0
}

// participle finds the verb in what follows "has". It gives 0 if "has" is itself the verb.
func (w words) participle() int {
	at, _ := w.best(func(i int) float64 {
		switch {
		case !w[i].isParticiple() || strings.Contains(w[i].key, "-") || w[w.back(i, adverb)-1].is(unfinished):
			return 0
		case w[i].key == "been":
			return 4
		case w.at(i + 1).is(article | determiner | edge):
			return 2
		}
		return 1
	})
	return w.back(at, adverb)
}

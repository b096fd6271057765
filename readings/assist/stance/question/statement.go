package question

import (
	"slices"
	"strings"
)

// uninverted puts the helping verb back after its subject, or folds "does" into the main verb.
func (w words) uninverted() words {
	helper, rest := newWord(w.helper().key), w[1:].withoutAny()
	var at int
	switch {
	case helper.is(be):
		at, _ = rest.predicate()
	case helper.is(have):
		if at = rest.participle(); at == 0 {
			at, _ = rest.predicate()
		}
	default:
		main := rest.mainVerb(helper.key)
		at = rest.back(main, adverb)
		if helper.is(do) && main > 0 && rest[at:main].find("not") < 0 {
			switch helper.key {
			case "does":
				return rest.inflected(main, thirdPerson)
			case "did":
				return rest.inflected(main, past)
			}
			return rest
		}
	}
	if at == 0 {
		at = len(rest) - 1
	}
	return slices.Concat(rest[:at], words{helper}, rest[at:])
}

// withoutAny changes the words that only questions and denials use: "has any effect" becomes "has some effect".
func (w words) withoutAny() (kept words) {
	for i, this := range w {
		switch {
		case (this.key == "ever" || this.key == "really" || this.key == "actually") && len(w) > 3:
			continue
		case this.key == "any" && w.at(i+1).is(comparative|adjective) && w.at(i+2).is(preposition|edge):
			continue
		case this.key == "any" && !w.at(i-1).is(preposition):
			this = newWord("some")
		}
		kept = append(kept, this)
	}
	return kept
}

var pluralHelpers = map[string]string{"is": "are", "was": "were", "does": "do", "has": "have"}

// agreeingWith changes the verb of "Delays: does it matter?" to suit the topic.
func (w words) agreeingWith(topic words) words {
	if helper := pluralHelpers[w[0].key]; helper != "" && w[1].key == "it" && w.at(3).key != "to" && topic.arePlural() {
		return slices.Concat(split(helper+" they"), w[2:])
	}
	return w
}

// about puts the topic in the place of the pronoun that stands for it, or else before the statement.
func (w words) about(topic words) words {
	if len(topic) == 0 {
		return w
	}
	inside := split(WithoutCapital(topic.String()))
	for i, this := range w {
		// The "it" of "it is safe to wait" stands for nothing.
		isEmpty := this.key == "it" && w.at(i+1).is(be) && (w.at(i+3).key == "to" && w.at(i+4).is(verb|nounVerb) || w.at(i+3).key == "that" || w.at(i+2).key == "time")
		refers := this.key == "it" || i == 0 && (this.key == "they" || (this.key == "this" || this.key == "these") && w.at(1).is(auxiliary))
		if refers && !isEmpty && (i == 0 || !w[:i].has(subordinator|relative)) {
			return slices.Concat(w[:i], inside, w[i+1:])
		}
	}
	if topic.hasFiniteVerb() && topic.has(auxiliary) {
		return w
	}
	if topic.has(preposition) {
		return slices.Concat(split("Regarding "+inside.String()+","), w)
	}
	return slices.Concat(split("In "+inside.String()+","), w)
}

// asFragment makes a statement of a question that opens with no verb.
func (w words) asFragment(topic words) words {
	switch at, score := w.predicate(); {
	case w.has(auxiliary) || len(topic) == 0 && w.hasFiniteVerb():
		return w.about(topic)
	case len(topic) > 0:
		return topic.completed(split(WithoutCapital(w.String())))
	case score >= surePredicate:
		return w[:at].completed(w[at:])
	}
	return split(WithoutCapital(w.String())).existing()
}

// completed joins a subject and what is said of it with "is".
func (w words) completed(said words) words {
	head := said
	if end := said.index(preposition); end > 0 {
		head = said[:end]
	}
	last := head[len(head)-1]
	switch {
	case last.key == "room" || last.key == "evidence" || last.key == "need":
		return said.existing().about(w)
	case last.key == "role" && said[0].is(article):
		return w.joined("has", "have", said)
	case !said[0].is(article|determiner|preposition) && !last.is(adjective|comparative) && !last.isPlural() && !last.isParticiple() && last.key != "time":
		if strings.ContainsAny(said[0].key[:min(1, len(said[0].key))], "aeio") {
			return w.joined("is an", "are an", said)
		}
		return w.joined("is a", "are a", said)
	}
	return w.joined("is", "are", said)
}

func (w words) joined(one, many string, said words) words {
	if w.arePlural() {
		one = many
	}
	return slices.Concat(w, split(one), said)
}

func (w words) existing() words {
	if w.arePlural() {
		return slices.Concat(split("there are"), w)
	}
	return slices.Concat(split("there is"), w)
}

// hasFiniteVerb reports whether the words are a sentence as they stand, as "coffee causes cancer" is.
func (w words) hasFiniteVerb() bool { return w.finiteVerb() > 0 }

// finiteVerb gives the place of the first word that seems to be a sentence's verb, or 0.
func (w words) finiteVerb() int {
	for i := 1; i < len(w); i++ {
		if w[i].is(auxiliary) {
			return i
		}
		if w[i-1].is(unfinished) || w.at(i+1).key == "of" {
			continue
		}
		hasObject := !w.at(i + 1).is(edge | preposition | conjunction)
		if w[i].is(verb) || w[i].is(nounVerb) && w[i-1].isPlural() || w[i].isParticiple() && hasObject {
			return i
		}
		for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}} {
			root, cut := strings.CutSuffix(w[i].key, ending[0])
			if c := vocabulary[root+ending[1]]; cut && (c&verb != 0 || c&nounVerb != 0 && (hasObject || w.at(i+1).key == "to" || len(w) == 2)) {
				return i
			}
		}
	}
	return 0
}

package question

import (
	"regexp"
	"slices"
	"strings"

	"stemma/segment/english"
)

var pasts, participles = readIrregularVerbs()

func readIrregularVerbs() (pasts map[string]string, participles map[string]bool) {
	pasts, participles = map[string]string{}, map[string]bool{}
	for _, entry := range english.List("question", "irregular") {
		forms := strings.Split(entry, "_")
		pasts[forms[0]], participles[forms[2]] = forms[1], true
	}
	return pasts, participles
}

func (w word) isParticiple() bool {
	return participles[w.key] || w.endsIn("ed") && !w.endsIn("eed")
}

var (
	consonantAndY = regexp.MustCompile(`[^aeiou]y$`)
	takesEs       = regexp.MustCompile(`(s|x|z|ch|sh|o)$`)
	doublesItsEnd = regexp.MustCompile(`^[^aeiou]+[aeiou][bdgmnpt]$`)
)

func thirdPerson(verb string) string {
	switch {
	case verb == "have":
		return "has"
	case consonantAndY.MatchString(verb):
		return verb[:len(verb)-1] + "ies"
	case takesEs.MatchString(verb):
		return verb + "es"
	}
	return verb + "s"
}

func past(verb string) string {
	switch {
	case pasts[verb] != "":
		return pasts[verb]
	case consonantAndY.MatchString(verb):
		return verb[:len(verb)-1] + "ied"
	case doublesItsEnd.MatchString(verb):
		return verb + verb[len(verb)-1:] + "ed"
	}
	return strings.TrimSuffix(verb, "e") + "ed"
}

// mainVerb finds the verb in what follows "does" or "can". It gives 0 if there is none.
func (w words) mainVerb(helper string) int {
	at, _ := w.best(func(i int) float64 {
		this, before, after := w[i], w.at(w.back(i, adverb)-1), w.at(i+1)
		if before.is(unfinished|modal) || before.isPossessive() || before.is(determiner) && i > 1 || strings.HasSuffix(before.text, ",") && !w[:i-1].hasComma() {
			return 0
		}
		score := 0.3
		switch {
		case this.is(verb):
			score = 6
		case this.is(nounVerb):
			score = 3
		case this.class != 0 || this.isPlural() || this.endsIn("ing", "ed", "tion", "ity", "ment") || english.IsShortForm(this.text):
			return 0
		case this.endsIn("ize", "ise", "ify", "ate", "en"):
			score = 1.5
		}
		for _, hint := range []struct {
			holds  bool
			factor float64
		}{
			{before.is(pronoun) && i <= 2, 4},
			{before.is(relative) && i > 1, 0.2},
			{w[i-1].is(adverb), 1.5},
			{after.is(article | determiner | pronoun), 1.6},
			{after.key == "of", 0.1},
			{after.is(verb) && this.key != "help", 0.3},
			{this.is(changing) && after.is(outcome), 1.7},
			{before.is(changing) && i > 1 && this.is(outcome), 0.2},
			{before.key == "help" && i > 1, 0.3},
			{helper == "does" && before.isPlural() && !w[:i].has(preposition|conjunction), 0.3},
			{after.is(nounVerb) && !this.is(verb) && !before.isPlural() && (i == 1 || i+2 < len(w) || after.key == "work"), 0.6},
			{helper == "do" && before.isPlural(), 1.6},
			{helper == "do" && !slices.ContainsFunc(w[:i], word.isPlural) && !w[:i].has(conjunction|pronoun), 0.5},
			{w[:i].has(subordinator), 0.4},
			{before.endsIn("ic", "ical", "ive", "ous", "ed"), 0.5},
		} {
			if hint.holds {
				score *= hint.factor
			}
		}
		return score
	})
	return at
}

func (w words) hasComma() bool { return strings.Contains(w.String(), ",") }

// inflected changes the verb at a place, and those that "and" joins to it.
func (w words) inflected(at int, form func(string) string) words {
	w = slices.Clone(w)
	for i := at; i < len(w); i++ {
		if i > at && (w[i].is(subordinator|relative|modal) || w[i].key == "to" && w.at(i+1).is(verb)) {
			break
		}
		joined := w.at(w.back(i, adverb)-1).is(conjunction) && (w[i].is(verb) || w[i].is(nounVerb) && (i == at+2 || w.at(i+1).is(article|determiner)))
		if i == at || joined {
			w[i].text = strings.Replace(strings.ToLower(w[i].text), w[i].key, form(w[i].key), 1)
		}
	}
	return w
}

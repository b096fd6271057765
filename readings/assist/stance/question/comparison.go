package question

import (
	"slices"
	"strings"
	"unicode"

	"stemma/segment/english"
)

// Comparison is a statement that ranks one thing above or below another.
type Comparison struct {
	First, Other string
	// Plain has "outperforms" for "beats". Papers write that, and the models know it far better.
	Plain string
	// Converse is Plain with the sides swapped. It is empty where both can be true, as with "can outperform".
	Converse string
}

// rankingVerbs gives the plain form of each verb that ranks its subject against its object.
var rankingVerbs = map[string]string{
	"beat": "outperform", "beats": "outperforms",
	"outdo": "outperform", "outdoes": "outperforms", "outdid": "outperformed",
	"outperform": "outperform", "outperforms": "outperforms", "outperformed": "outperformed",
	"surpass": "surpass", "surpasses": "surpasses", "surpassed": "surpassed",
	"underperform": "underperform", "underperforms": "underperforms", "underperformed": "underperformed",
}

// Compare finds the two sides of a statement such as "Tea beats coffee in the morning", if it has them.
func Compare(statement string) (Comparison, bool) {
	if english.HasNegation(statement) || Parse(statement).Form != Statement {
		return Comparison{}, false
	}
	lead, w := words(nil), split(strings.TrimRight(statement, ". "))
	if comma := slices.IndexFunc(w, word.hasComma); comma >= 0 && w[0].is(preposition) {
		lead, w = w[:comma+1], w[comma+1:]
	}
	verb, pivot := w.ranking()
	if verb <= 0 {
		return Comparison{}, false
	}
	if plain := rankingVerbs[w[pivot].key]; plain != "" {
		w[pivot] = newWord(plain)
	}
	end := pivot + 2
	for end < len(w) && (!w[end].is(preposition|subordinator) || w[end].key == "of") && !w[end-1].hasComma() {
		end++
	}
	verb = w.back(verb, adverb|auxiliary)
	first, relation, other := w[:verb], w[verb:pivot+1], w[pivot+1:end]
	c := Comparison{First: first.String(), Other: strings.TrimSuffix(other.String(), ","), Plain: slices.Concat(lead, w).String() + "."}
	if !relation.has(modal) {
		c.Converse = withCapital(slices.Concat(lead, split(c.Other), relation, split(WithoutCapital(c.First)), w[end:]).String()) + "."
	}
	return c, true
}

// ranking gives the places of a comparison's verb, and of the word before its other side. They are 0 if there is none.
func (w words) ranking() (verb, pivot int) {
	for i := 1; i < len(w)-1; i++ {
		after := w[i+1]
		// "Than in May", "than expected" and "than 5 hours" name no rival.
		if after.is(preposition|subordinator|auxiliary) || after.isParticiple() && w.at(i+2).is(edge|preposition) || strings.TrimFunc(after.key, unicode.IsDigit) == "" {
			continue
		}
		switch before := w[i-1].key; {
		case w[i].key == "than" && before != "rather" && before != "other", w[i].key == "to" && (before == "superior" || before == "inferior"):
			return w[:i].finiteVerb(), i
		// In "binaural beats reduce anxiety" it is a noun.
		case rankingVerbs[w[i].key] != "" && (!strings.HasPrefix(w[i].key, "beat") || !w[i:].hasFiniteVerb() && !after.is(comparative)):
			return i, i
		}
	}
	return 0, 0
}

func (w word) hasComma() bool { return strings.HasSuffix(w.text, ",") }

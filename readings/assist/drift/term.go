package drift

import (
	"slices"
	"strings"
	"unicode"

	"stemma/segment/english"
)

// The lists of what may differ between a text and a faithful restatement.
var (
	sameTerms, converses = readEquivalents()

	silentWords     = english.Set("harmless", "silent")
	openers         = english.Set("harmless", "opener")
	formsOfBe       = english.Set("common", "be")
	formsOfDo       = english.Set("common", "do")
	speakers        = english.Set("harmless", "speaker")
	reportVerbs     = english.Set("harmless", "report")
	doubtfulReports = english.Set("harmless", "doubtful-report")
	prepositions    = english.Set("harmless", "preposition")
	conjunctions    = english.Set("harmless", "conjunction")
	participles     = english.Set("harmless", "participle")
	referringWords  = english.Set("harmless", "refers")
	pronouns        = english.Set("harmless", "pronoun")
	pointers        = english.Set("harmless", "pointer")
)

func readEquivalents() (same map[string][]string, converse map[string]string) {
	same, converse = map[string][]string{}, map[string]string{}
	for _, fields := range english.Lists("harmless") {
		switch fields[0] {
		case "same":
			for _, form := range english.Forms(fields[2:]...) {
				same[form] = strings.Split(fields[1], "_")
			}
		case "converse":
			converse[fields[1]], converse[fields[2]] = fields[2], fields[1]
		}
	}
	return same, converse
}

// term is a token with its meaning: two terms with one key say the same.
type term struct {
	token
	key string
	// article is "a" or "the" where one stands before it, since "a cause" is not "the cause".
	article string
	// afterBe marks the last word of "is not safe", and passive that of "were attacked".
	afterBe, passive bool
	// particular marks the words after an article, whose number matters: "the patient" is not "patients".
	particular bool
}

func (t term) joins() bool { return prepositions[t.key] || conjunctions[t.key] || t.key == "," }

// isPlain reports whether a term can be part of a thing's name.
func (t term) isPlain() bool {
	return t.key != "" && !t.joins() && !t.passive && t.class&^(topical|filler|determiner) == 0
}

// terms are what a sentence says, in order. Nothing is left out of them but what is listed as harmless.
type terms []term

func (s terms) at(i int) term {
	if i < 0 || i >= len(s) {
		return term{}
	}
	return s[i]
}

func (s terms) index(key string) int {
	return slices.IndexFunc(s, func(t term) bool { return t.key == key })
}

func (s terms) tokens() words {
	w := make(words, len(s))
	for i, t := range s {
		w[i] = t.token
	}
	return w
}

func (s terms) has(c class) bool { return slices.ContainsFunc(s, func(t term) bool { return t.is(c) }) }

// plainFrom returns the end of the run of plain terms that starts at i.
func (s terms) plainFrom(i int) int {
	for s.at(i).isPlain() {
		i++
	}
	return i
}

func termsOf(sentence words) (s terms) {
	w, doubted := slices.Clone(sentence).inContext().withoutReport()
	if doubted {
		s = terms{{token: sentence[0], key: "may"}}
	}
	texts, article, afterBe := w.texts(), "", false
	twoTenses := w.holds("is", "are", "do", "does") && w.holds("was", "were", "did")
	for i := 0; i < len(w); i++ {
		t := w[i]
		keys, length := english.Longest(sameTerms, texts[i:])
		switch {
		case t.amount != nil, t.is(bound), isCased(t) && (t.text != "a" || t.class == name):
			keys = []string{keyOf(t)}
		case t.text == "could" && !t.is(hedge), t.text == "may" && !t.is(hedge):
			keys = []string{t.text + "/"}
		case t.text == "-" && w.at(i-1).is(numeral) && w.at(i+1).is(numeral) && w[i-1].End == t.Start:
			keys = []string{"to"}
		case length > 0:
			t, i = w[i:i+length].joined(t.class), i+length-1
		case t.text == "a" || t.text == "an" || t.text == "the":
			article = strings.TrimSuffix(t.text, "n")
			continue
		case silentWords[t.text], w.isPerfect(i), !twoTenses && (formsOfBe[t.text] || formsOfDo[t.text]):
			afterBe = afterBe || formsOfBe[t.text]
			continue
		case t.is(ability) && w.at(i+1).text != "not":
			keys = []string{"may"}
		default:
			keys = []string{keyOf(t)}
		}
		for _, key := range keys {
			next := term{token: t, key: key, article: article, afterBe: afterBe, passive: afterBe && isParticiple(t.text) && key != "than" || key == "caused"}
			s, article = s.with(next), ""
		}
		afterBe = afterBe && (t.is(negation) || strings.HasSuffix(t.text, "ly"))
	}
	return s
}

// with adds a term, whose key may depend on the one before.
func (s terms) with(t term) terms {
	before := s.at(len(s) - 1)
	t.particular = t.isPlain() && (t.article != "" || before.particular)
	comparatives := map[string]string{"increase": "higher", "decrease": "lower"}
	changes := map[string]string{"higher": "increase", "more": "increase", "lower": "decrease", "less": "decrease"}
	switch {
	case t.key == "caused":
		t.key = "cause"
	case t.key == "not":
		t.class |= negation
	case t.key == "may" && before.key == "may", t.key == "of" && before.amount != nil && before.amount.IsPercentage():
		return s
	case t.key == "lower" && slices.Contains([]string{"may", "can", "not", "will"}, before.key) && t.is(effect):
		t.key = "decrease"
	case comparatives[t.key] != "" && strings.HasSuffix(t.text, "ed") && (t.article != "" || before.key == "linked"):
		t.key = comparatives[t.key]
	case changes[t.key] != "" && before.key == "cause" && !before.passive:
		// "Leads to fewer errors" is "reduces errors".
		t.key, t.article, t.class, s = changes[t.key], "", t.class|effect, s[:len(s)-1]
	}
	return append(s, t)
}

// isCased finds the words whose capitals are part of them: "WHO", "mSv", "vitamin A".
func isCased(t token) bool {
	letters := []rune(t.written)
	return len(letters) > 0 && (t.is(name) || slices.ContainsFunc(letters[1:], unicode.IsUpper))
}

func keyOf(t token) string {
	_, isConverse := converses[t.text]
	switch {
	case t.amount != nil:
		return "#"
	case t.is(bound):
		return "#bound"
	case t.is(name):
		return t.text + "/name"
	case isCased(t) && !strings.Contains(t.text, "_"):
		return strings.TrimRight(t.written, "s'’")
	case t.text == "has" || t.text == "had":
		return "have"
	case isConverse, t.is(sign | punctuation | auxiliary | negation), strings.Contains(t.text, "_"),
		prepositions[t.text], conjunctions[t.text]:
		return t.text
	}
	return english.Lemma(t.text)
}

func isParticiple(word string) bool {
	return strings.HasSuffix(word, "ed") || participles[word]
}

// isPerfect finds the "has" of "has been" or "has risen". That of "has reduced vision" may be a verb in its own right,
// and "had been" tells of something that is over.
func (w words) isPerfect(i int) bool {
	next := w.at(i + 1).text
	if next == "not" {
		next = w.at(i + 2).text
	}
	return w[i:i+1].holds("has", "have") && slices.Contains([]string{"been", "risen", "fallen"}, next)
}

// withoutReport takes "However, we find that" from the start. Doubted says that the results only suggest the rest.
func (w words) withoutReport() (rest words, doubted bool) {
	for {
		_, length := english.Longest(openers, w[:min(len(w), 4)].texts())
		// "Overall survival" and "however small" open nothing.
		if length == 0 || w.at(length).text != "," && w.at(length).text != "we" {
			break
		}
		if w = w[length:]; w[0].text == "," {
			w = w[1:]
		}
	}
	if w.at(0).text == "there" && w.at(1).is(auxiliary) {
		return w[1:], false
	}
	verb := 0
	for speakers[w.at(verb).text] || w.at(verb+1).text == "et" {
		verb++
	}
	reports, doubts := reportVerbs[w.at(verb).text], doubtfulReports[w.at(verb).text]
	switch {
	case verb > 0 && (reports || doubts) && w.at(verb+1).text == "that":
		return w[verb+2:], doubts
	case verb > 0 && reports && w[verb+1:min(verb+2, len(w))].holds("no", "a", "an"):
		return w[verb+1:], false
	}
	return w, false
}

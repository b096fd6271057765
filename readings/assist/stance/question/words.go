package question

import (
	"slices"
	"strings"
	"unicode"

	"stemma/segment/english"
)

// class is a set of the lists that a word is in.
type class uint64

const (
	be class = 1 << iota
	do
	have
	modal
	open
	article
	determiner
	pronoun
	preposition
	conjunction
	relative
	subordinator
	adverb
	degree
	notAdverb
	plural
	singular
	verb
	nounVerb
	adjective
	comparative
	label
	changing
	outcome
	// The rest come from the text, and no list.
	edge
	bracketed

	auxiliary = be | do | have | modal
	// unfinished are the words with which no subject ends.
	unfinished = article | preposition | conjunction | subordinator | edge
)

var vocabulary = english.ReadPhrases("question", map[string]class{
	"be": be, "do": do, "have": have, "modal": modal, "open": open, "article": article, "determiner": determiner,
	"pronoun": pronoun, "preposition": preposition, "conjunction": conjunction, "relative": relative,
	"subordinator": subordinator, "adverb": adverb, "degree": degree, "not-adverb": notAdverb, "plural": plural,
	"singular": singular, "verb": verb, "noun-verb": nounVerb, "adjective": adjective, "comparative": comparative, "label": label,
	"changing": changing, "outcome": outcome,
	"irregular": 0, "opposites": 0, "tag": 0, "real": 0, "frame": 0, "light": 0, "linking": 0,
})

// word is what stands between two spaces, so that joining words gives back what the user typed.
type word struct {
	text string
	// key is in lower case, without the marks around it.
	key   string
	class class
}

func newWord(text string) word {
	bare := strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	w := word{text: text, key: strings.ReplaceAll(strings.ToLower(bare), "’", "'")}
	// WHO and US are names.
	if !english.IsShortForm(bare) {
		w.class = vocabulary[w.key]
	}
	if w.endsIn("ly") && !w.is(notAdverb) {
		w.class |= adverb
	}
	return w
}

func (w word) is(c class) bool { return w.class&c != 0 }

// endsIn reports whether the word is an ending with at least two letters before it.
func (w word) endsIn(endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool {
		return len(w.key) >= len(ending)+2 && strings.HasSuffix(w.key, ending)
	})
}

func (w word) isPlural() bool {
	return w.is(plural) || w.endsIn("s") && !w.endsIn("ss", "us", "is", "'s") && !w.is(singular)
}

func (w word) isPossessive() bool { return w.endsIn("'s") || strings.HasSuffix(w.text, "s'") }

type words []word

func split(text string) (all words) {
	depth := 0
	for _, field := range strings.Fields(text) {
		w := newWord(field)
		if depth > 0 || strings.HasPrefix(field, "(") {
			w.class = bracketed
		}
		depth = max(0, depth+strings.Count(field, "(")-strings.Count(field, ")"))
		all = append(all, w)
	}
	return all
}

func (w words) String() string {
	texts := make([]string, len(w))
	for i := range w {
		texts[i] = w[i].text
	}
	return strings.Join(texts, " ")
}

// at gives an edge for a place beyond either end.
func (w words) at(i int) word {
	if i < 0 || i >= len(w) {
		return word{class: edge}
	}
	return w[i]
}

func (w words) index(c class) int { return slices.IndexFunc(w, func(w word) bool { return w.is(c) }) }

func (w words) has(c class) bool { return w.index(c) >= 0 }

func (w words) find(key string) int {
	return slices.IndexFunc(w, func(w word) bool { return w.key == key })
}

// phrase joins the keys as the lists do.
func (w words) phrase() string {
	keys := make([]string, len(w))
	for i := range w {
		keys[i] = w[i].key
	}
	return strings.Join(keys, "_")
}

// back steps from i over the words of a class that stand before it, and leaves at least the first word.
func (w words) back(i int, c class) int {
	for i > 1 && w[i-1].is(c) {
		i--
	}
	return i
}

// best gives the place after the first word that scores highest, the earliest of equals, and its score.
func (w words) best(score func(i int) float64) (at int, most float64) {
	const costOfDistance = 0.04
	for i := 1; i < len(w); i++ {
		if s := score(i); s > 0 && !w[i].is(bracketed) {
			if s /= 1 + costOfDistance*float64(i); s > most {
				at, most = i, s
			}
		}
	}
	return at, most
}

// arePlural reports whether a noun phrase takes a plural verb.
func (w words) arePlural() bool {
	if w.at(0).endsIn("ing") && len(w) > 3 {
		return false // "Prompting doctors about risks" is one thing.
	}
	if end := w.index(preposition | bracketed); end > 0 {
		w = w[:end]
	}
	return w.at(len(w)-1).isPlural() || w.find("and") > 0
}

func withCapital(text string) string { return withFirstLetter(text, strings.ToUpper) }

// WithoutCapital fits a sentence into another. An abbreviation at its start stays as it is.
func WithoutCapital(text string) string { return withFirstLetter(text, strings.ToLower) }

// withFirstLetter changes the case of the first letter, unless the first word is spelled like p53 or mRNA.
func withFirstLetter(text string, change func(string) string) string {
	first, _, _ := strings.Cut(text, " ")
	if first == "" || english.IsShortForm(first) || strings.ContainsFunc(first, unicode.IsDigit) || first[0] > unicode.MaxASCII {
		return text
	}
	return change(text[:1]) + text[1:]
}

// inSentenceCase undoes the capitals of a title, or of text that is all capitals.
func inSentenceCase(text string) string {
	fields := strings.Fields(text)
	if len(fields) >= 3 && text == strings.ToUpper(text) {
		return strings.ToLower(text)
	}
	long, capitals := 0, 0
	for _, field := range fields[min(1, len(fields)):] {
		if len(field) > 3 && !english.IsShortForm(field) && !newWord(field).is(preposition) {
			if long++; unicode.IsUpper(rune(field[0])) {
				capitals++
			}
		}
	}
	isCommon := func(field string) bool {
		return unicode.IsUpper(rune(field[0])) && newWord(field).is(verb|nounVerb|adjective|comparative|degree)
	}
	if long == 0 || capitals < long || long < 4 && !slices.ContainsFunc(fields[1:], isCommon) {
		return text
	}
	for i, field := range fields {
		if strings.ContainsFunc(field, unicode.IsDigit) {
			continue
		}
		parts := strings.Split(field, "-")
		for j, part := range parts {
			// The letter of "vitamin D" is a name.
			if len(part) > 1 || part == "A" && i > 0 && newWord(fields[i-1]).is(auxiliary|preposition) {
				parts[j] = WithoutCapital(part)
			}
		}
		fields[i] = strings.Join(parts, "-")
	}
	return strings.Join(fields, " ")
}

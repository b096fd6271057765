// Package general words a finding as any paper might: without its paper's voice, numbers, datasets and own names.
// Two papers' sentences seldom match each other, while each may match such a wording.
package general

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stemma/readings/assist/glossary"
	"stemma/segment/english"
)

// A proposition has this many words.
const fewestWords, mostWords = 3, 40

// Wording gives the main proposition of a claim's wording, or "" if it has none that stands without its paper.
// The glossary may be nil.
func Wording(wording string, names *glossary.Glossary) string {
	all := Propositions(wording, names)
	if len(all) == 0 {
		return ""
	}
	return all[max(0, slices.IndexFunc(all, func(p string) bool { _, found := EffectOf(p); return found }))]
}

// Propositions gives the general wording of each thing that a sentence asserts, in order.
// A negation or a hedge stays with its proposition.
func Propositions(sentence string, names *glossary.Glossary) (all []string) {
	for _, clause := range clausesOf(withoutAsides(sentence)) {
		clause = withoutNames(withoutParticulars(clause), names)
		words := strings.Fields(clause)
		if len(words) >= fewestWords && len(words) <= mostWords && !leans.MatchString(clause) {
			all = append(all, asSentence(strings.Join(words, " ")))
		}
	}
	return all
}

// leans matches a clause that points outside itself, or from which a formula cannot be dropped.
var leans = regexp.MustCompile(`(?i)^(?:this|these|that|those|it|its|they|their|such|which|and|or|to|if|whether|thus|maybe)\b|\b(?:we|our|the (?:latter|former))\b|\\`)

func asSentence(clause string) string {
	clause = strings.Trim(clause, " ,;:.") + "."
	word, _, _ := strings.Cut(clause, " ")
	first, size := utf8.DecodeRuneInString(clause)
	if english.IsShortForm(word) || !unicode.Is(unicode.Latin, first) {
		return clause
	}
	return string(unicode.ToUpper(first)) + clause[size:]
}

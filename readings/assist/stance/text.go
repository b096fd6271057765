package stance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stemma/readings/assist/extract/role"
	"stemma/readings/assist/glossary"
	"stemma/readings/assist/model"
	"stemma/readings/assist/stance/question"
	"stemma/segment"
	"stemma/segment/english"
)

const (
	// LongestClaim is the most code points that a claim may have.
	LongestClaim = 1000
	// mostRanked is how many of a long text's sentences the ranker reads.
	mostRanked = 60
	// longestSentence, in code points, is where text without full stops is divided.
	longestSentence = 1000
)

// Answer is where a piece of prose stands on a claim.
type Answer struct {
	Judgement
	// Statement is the claim as it was judged. It is empty for a question that yes or no cannot answer.
	Statement string
	// Quotes are the sentences that it went by, exactly as the text has them, the best first. It is never nil.
	Quotes []string
	// Notes tell a person what limited the judgement.
	Notes []string
}

// OfText judges a statement or a yes/no question by a piece of plain prose. The reader may be nil.
func OfText(ctx context.Context, reader model.Reader, claim, text string) (Answer, error) {
	if len(english.Words(claim)) == 0 {
		return Answer{}, errors.New(`"claim" is missing or empty`)
	} else if utf8.RuneCountInString(claim) > LongestClaim {
		return Answer{}, fmt.Errorf(`"claim" is longer than the limit of %d characters`, LongestClaim)
	}
	asked := question.Parse(claim)
	a := Answer{Judgement: Judgement{Stance: Unsure}, Statement: asked.Statement, Quotes: []string{}}
	switch {
	case strings.TrimSpace(text) == "":
		a.Stance, a.Confidence = Silent, 1
		return a.noting(true, "The text is empty."), nil
	case IsForeign(claim):
		return a.noting(true, "The claim does not seem to be in English, the only language that is judged."), nil
	case IsForeign(text):
		return a.noting(true, "The text does not seem to be in English, the only language that is judged."), nil
	}
	query, names := cmp.Or(asked.Statement, claim), glossary.OfAbbreviations(text)
	all := Candidates(text)
	candidates := closestInWords(query, all, names)
	var err error
	if a.Judgement, err = Judge(ctx, reader, query, candidates, names); err != nil {
		return Answer{}, err
	}
	if asked.Statement == "" && a.Stance != Silent {
		a.Stance, a.Confidence, a.Vetoes = Unsure, 0, nil
	}
	for _, place := range a.Used {
		a.Quotes = append(a.Quotes, candidates[place].Text)
	}
	for _, veto := range a.Vetoes {
		a = a.noting(a.Stance == Unsure, veto.Reason)
	}
	return a.noting(asked.Statement == "", "Yes or no cannot answer this question. Give one answer to it as the claim.").
		noting(a.ByWords, "Judged by words alone, without the local models.").
		noting(len(candidates) < len(all), fmt.Sprintf("Of %d sentences, the %d closest to the claim in their words were read.", len(all), len(candidates))).
		noting(a.Cut, "The quotes were too long for the model, which read only a part of them."), nil
}

func (a Answer) noting(holds bool, note string) Answer {
	if holds {
		a.Notes = append(a.Notes, note)
	}
	return a
}

var blankLine = regexp.MustCompile(`\n\s*\n`)

// Candidates divides plain prose into sentences, and tells how far each reads as one of its conclusions.
func Candidates(text string) []Candidate {
	var texts []string
	for _, paragraph := range blankLine.Split(text, -1) {
		letters := []rune(paragraph)
		for _, r := range english.Sentences(segment.Passage{Text: paragraph}) {
			texts = append(texts, inPieces(letters[r.Start:r.End])...)
		}
	}
	candidates := make([]Candidate, len(texts))
	if len(texts) > mostRanked {
		// The order of its sentences tells their roles only in something as short as an abstract.
		for i, text := range texts {
			candidates[i] = Candidate{text, role.Trained().Reports(text)}
		}
	} else if len(texts) > 0 {
		for i, chances := range role.Trained().Roles(texts) {
			candidates[i] = Candidate{texts[i], chances[role.Finding] + 0.7*chances[role.Detail] + 0.1*chances[role.Background]}
		}
	}
	return candidates
}

// inPieces divides an overlong sentence at spaces.
func inPieces(sentence []rune) (pieces []string) {
	for len(sentence) > longestSentence {
		end := longestSentence
		for end > longestSentence/2 && !unicode.IsSpace(sentence[end]) {
			end--
		}
		pieces, sentence = append(pieces, strings.TrimSpace(string(sentence[:end]))), sentence[end:]
	}
	return append(pieces, strings.TrimSpace(string(sentence)))
}

// closestInWords keeps as many candidates as the ranker reads: those with most of the query's rarer words.
func closestInWords(query string, all []Candidate, names *glossary.Glossary) []Candidate {
	if len(all) <= mostRanked {
		return all
	}
	holders, spellOut := map[string][]int{}, names.Speller(query)
	for _, word := range english.Words(query) {
		holders[english.Stem(word)] = nil
	}
	scores, places := make([]float64, len(all)), make([]int, len(all))
	for i, c := range all {
		scores[i], places[i] = c.Finding, i
		for _, word := range english.Words(spellOut(c.Text)) {
			stem := english.Stem(word)
			if held, wanted := holders[stem]; wanted && (len(held) == 0 || held[len(held)-1] != i) {
				holders[stem] = append(held, i)
			}
		}
	}
	for _, word := range english.Words(query) {
		held := holders[english.Stem(word)]
		for _, i := range held {
			scores[i] += math.Log(1 + float64(len(all))/float64(len(held)))
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	kept := make([]Candidate, mostRanked)
	for i, place := range slices.Sorted(slices.Values(places[:mostRanked])) {
		kept[i] = all[place]
	}
	return kept
}

// IsForeign reports whether a text is mostly in another script, or has more small words of other languages than of English.
func IsForeign(text string) bool {
	var latin, otherScript, native, foreign int
	for _, r := range text {
		if unicode.Is(unicode.Latin, r) {
			latin++
		} else if unicode.IsLetter(r) {
			otherScript++
		}
	}
	for run := range english.Runs(text) {
		if english.IsShortForm(run.Text) {
			continue
		}
		if lists := cueLists[strings.ToLower(run.Text)]; lists&englishWord != 0 {
			native++
		} else if lists&foreignWord != 0 {
			foreign++
		}
	}
	return otherScript > latin || foreign >= 2 && foreign > 2*native
}

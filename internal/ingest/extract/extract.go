// Package extract picks out the sentences in which a paper states its own findings.
package extract

import (
	"cmp"
	"slices"
	"strings"

	"stemma/internal/segment"
	"stemma/internal/segment/sentence"
)

// Name is the origin of the claims that this package finds.
const Name = "cue extractor"

// Claim is one finding, and the sentence that states it.
type Claim struct {
	// Wording has maths as TeX between \( and \).
	Wording string
	// Quote is the text of the passage with the id Passage, from Start to End in code points.
	Quote      string
	Passage    string
	Start, End int
}

const (
	// Sentences that score clearScore are taken up to maxClaims, and those that score faintScore up to minClaims.
	clearScore, maxClaims = 5, 15
	faintScore, minClaims = 3, 5

	minWords, maxWords = 6, 80
	// Two sentences that share this part of the shorter one's words say the same.
	sameWords = 0.7
)

type candidate struct {
	Claim
	score, order int
}

// Claims returns a text's findings in reading order. A finding that is repeated is given once.
func Claims(text *segment.Text) []Claim {
	found := candidates(text)
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	var chosen []candidate
	for _, next := range found {
		if len(chosen) == maxClaims || len(chosen) >= minClaims && next.score < clearScore {
			break
		}
		if !slices.ContainsFunc(chosen, next.repeats) {
			chosen = append(chosen, next)
		}
	}
	slices.SortFunc(chosen, func(a, b candidate) int { return cmp.Compare(a.order, b.order) })
	claims := make([]Claim, len(chosen))
	for i, c := range chosen {
		claims[i] = c.Claim
	}
	return claims
}

func candidates(text *segment.Text) []candidate {
	places := placesOf(text.Sections)
	var found []candidate
	for _, passage := range text.Passages {
		where := places[passage.Section]
		if where == aside || passage.Kind != segment.KindParagraph && passage.Kind != segment.KindListItem {
			continue
		}
		runes := []rune(passage.Text)
		for _, r := range sentence.Split(passage) {
			quote := string(runes[r.Start:r.End])
			if score := scoreOf(quote, where, cites(passage, r)); score >= faintScore {
				claim := Claim{Wording: wording(runes, passage.Spans, r), Quote: quote, Passage: passage.ID, Start: r.Start, End: r.End}
				found = append(found, candidate{Claim: claim, score: score, order: len(found)})
			}
		}
	}
	return found
}

func scoreOf(quote string, where place, cites bool) int {
	if length := strings.Count(quote, " ") + 1; length < minWords || length > maxWords || !isStatement(quote) {
		return 0
	}
	groups := cues.groupsIn(quote)
	announced := has(groups, "announces")
	if !announced && !has(groups, "infers") && !has(groups, "compares") {
		return 0
	}
	score := where.bonus()
	for _, g := range groups {
		score += g.weight
	}
	if strings.Contains(quote, "%") {
		score++
	}
	if cites && !announced {
		score -= 3
	}
	return score
}

// isStatement refuses questions, and sentences that run on into a list or a displayed formula.
func isStatement(quote string) bool {
	return strings.HasSuffix(strings.TrimRight(quote, `"'”’)[]0123456789,–`), ".")
}

func cites(passage segment.Passage, r sentence.Range) bool {
	return slices.ContainsFunc(passage.Spans, func(span segment.Span) bool {
		return span.Kind == segment.SpanCitation && span.Start >= r.Start && span.End <= r.End
	})
}

func (c candidate) repeats(other candidate) bool {
	these, those := distinctWords(c.Wording), distinctWords(other.Wording)
	shared := 0
	for _, word := range these {
		if _, ok := slices.BinarySearch(those, word); ok {
			shared++
		}
	}
	return float64(shared) >= sameWords*float64(min(len(these), len(those)))
}

func distinctWords(text string) []string {
	all := words(text)
	slices.Sort(all)
	return slices.Compact(all)
}

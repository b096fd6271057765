package evidence

import (
	"maps"
	"math"
	"regexp"
	"slices"

	"stemma/segment"
	"stemma/segment/english"
)

// The weights of words and phrasing were fitted to SciFact's training claims. That set has only abstracts,
// so the weights of numbers, sections and exhibits were set by reading papers.
const (
	overlapWeight    = 3.5
	statisticsWeight = 0.9
	latenessWeight   = 1.3
	numberWeight     = 2
	exhibitWeight    = 0.5
	// leastOverlap is the share of the best piece's overlap below which a piece is on another subject.
	leastOverlap = 0.15
)

var (
	phrasingWeights = [...]struct {
		kind   kinds
		weight float64
	}{{announces, 0.4}, {compares, 0.5}, {method, -1.1}, {background, -0.5}}
	// The abstract, the introduction and the conclusion say a claim again. Its grounds are in the results.
	partWeights = [...]float64{inBody: 0, inAbstract: -4, inSummary: -2, inAside: -2.5, inAppendix: -1, inResults: 0.5}
	statistics  = regexp.MustCompile(`\d ?\\?%|\b[pP] ?[<=]|\bCI\b|\d\.\d`)
)

// score gives a reason and a score to each piece that is on the claim's subject.
func score(pieces []*piece, claim terms) {
	words := make([][]string, len(pieces))
	abstractLength, inAbstractSoFar := 0, 0
	for i, p := range pieces {
		if words[i] = english.Words(p.text); p.part == inAbstract {
			abstractLength++
		}
	}
	overlaps := overlapsOf(words, claim)
	best := math.SmallestNonzeroFloat64
	for i, p := range pieces {
		if !p.barred {
			best = max(best, overlaps[i])
		}
	}
	for i, p := range pieces {
		if p.part == inAbstract {
			p.score += latenessWeight * float64(inAbstractSoFar) / float64(abstractLength)
			inAbstractSoFar++
		}
		if overlap := overlaps[i] / best; !p.barred && overlap >= leastOverlap {
			p.Reason, p.score = SameTerms, p.score+overlapWeight*overlap+p.promise(kindsIn(words[i]))
		}
	}
}

// promise is how likely a piece is to report a result, whatever its subject.
func (p *piece) promise(phrasing kinds) (points float64) {
	if p.Passage.Kind != segment.KindTable {
		for _, cue := range phrasingWeights {
			if phrasing&cue.kind != 0 {
				points += cue.weight
			}
		}
	}
	if statistics.MatchString(p.text) {
		points += statisticsWeight
	}
	if isExhibit(p.Passage) {
		// An exhibit floats, so its section says little of it.
		return points + exhibitWeight + max(partWeights[p.part], partWeights[inAppendix])
	}
	return points + partWeights[p.part]
}

// overlapsOf is BM25, with the text's pieces as its documents.
func overlapsOf(pieces [][]string, claim terms) []float64 {
	const saturation, lengthShare = 1.2, 0.25
	counts, holders, total := make([]map[int]float64, len(pieces)), make([]float64, len(claim.index)), 0
	for i, words := range pieces {
		counts[i], total = map[int]float64{}, total+len(words)
		for _, word := range words {
			for _, term := range claim.in(word) {
				if counts[i][term]++; counts[i][term] == 1 {
					holders[term]++
				}
			}
		}
	}
	n := float64(len(pieces))
	overlaps := make([]float64, len(pieces))
	for i, words := range pieces {
		// A table is long for its cells, which should dilute its caption only so far.
		length := min(12, float64(len(words))*n/float64(total))
		for _, term := range slices.Sorted(maps.Keys(counts[i])) {
			rarity, count := math.Log(1+(n-holders[term]+0.5)/(holders[term]+0.5)), counts[i][term]
			overlaps[i] += rarity * count / (count + saturation*(1-lengthShare+lengthShare*length))
		}
	}
	return overlaps
}

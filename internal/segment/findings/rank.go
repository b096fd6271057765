package findings

import (
	"cmp"
	"math"
	"slices"

	"stemma/internal/segment"
)

// index scores a work's statements by BM25.
type index struct {
	postings map[string][]posting
	lengths  []int
	mean     float64
}

type posting struct{ statement, count int }

func newIndex(statements []*statement, termsOf func([]string) []string) index {
	x := index{postings: map[string][]posting{}}
	for i, s := range statements {
		terms := termsOf(s.terms)
		for _, term := range terms {
			if list := x.postings[term]; len(list) > 0 && list[len(list)-1].statement == i {
				list[len(list)-1].count++
			} else {
				x.postings[term] = append(list, posting{i, 1})
			}
		}
		x.lengths = append(x.lengths, len(terms))
		x.mean += float64(len(terms)) / float64(len(statements))
	}
	return x
}

func distinct(terms []string) []string { return slices.Compact(slices.Sorted(slices.Values(terms))) }

func pairsOf(terms []string) (pairs []string) {
	for i := 1; i < len(terms); i++ {
		pairs = append(pairs, terms[i-1]+" "+terms[i])
	}
	return pairs
}

func (x index) rarity(term string) float64 {
	n := float64(len(x.postings[term]))
	return math.Log(1 + (float64(len(x.lengths))-n+0.5)/(n+0.5))
}

// scores are scaled so that the best is just under 1, and less where even the best shares little.
func (x index) scores(terms []string) []float64 {
	const saturation, lengthWeight, faint = 0.9, 0.6, 3
	scores, best := make([]float64, len(x.lengths)), 0.0
	for _, term := range distinct(terms) {
		rarity := x.rarity(term)
		for _, p := range x.postings[term] {
			count, length := float64(p.count), float64(x.lengths[p.statement])/x.mean
			scores[p.statement] += rarity * count * (saturation + 1) / (count + saturation*(1-lengthWeight+lengthWeight*length))
			best = max(best, scores[p.statement])
		}
	}
	for i := range scores {
		scores[i] /= best + faint
	}
	return scores
}

// The weights of the ranking were fitted on every other topic of CL-SciSumm.
const (
	termWeight, pairWeight, rootWeight, sharedWeight, neighbourWeight = 1.5, 1.15, 1.2, 1.6, 2.2
	titleWeight, abstractWeight, openingWeight, weWeight, lateWeight  = 0.8, 2.2, 0.3, 0.6, -0.8
)

// rootsOf keeps the first letters of each term, in which "tagger" and "tagging" meet.
func rootsOf(terms []string) []string {
	roots := make([]string, len(terms))
	for i, term := range terms {
		letters := []rune(term)
		roots[i] = string(letters[:min(4, len(letters))])
	}
	return roots
}

// weighPriors favours what the title and the abstract speak of, since that is what others cite a work for.
func (w *Work) weighPriors(title string) {
	var summary []string
	for _, s := range w.statements {
		if s.is(abstract) {
			summary = append(summary, s.terms...)
		}
	}
	likeTitle, likeAbstract := w.terms.scores(phrasingOf(title).terms), w.terms.scores(summary)
	for i, s := range w.statements {
		s.prior = titleWeight*likeTitle[i] + lateWeight*float64(i)/float64(len(w.statements))
		if !s.is(abstract) {
			s.prior += abstractWeight * likeAbstract[i]
		}
		if s.is(abstract | opening) {
			s.prior += openingWeight
		}
		if s.is(we) {
			s.prior += weWeight
		}
	}
}

// rank orders the work's statements by how likely it is that a citing sentence with these terms draws on them.
func (w *Work) rank(terms []string) []*statement {
	const reach = 2
	byTerm, byPair, byRoot := w.terms.scores(terms), w.pairs.scores(pairsOf(terms)), w.roots.scores(rootsOf(terms))
	shared, most := make([]float64, len(w.statements)), 1.0
	for _, term := range distinct(terms) {
		for _, p := range w.terms.postings[term] {
			shared[p.statement]++
			most = max(most, shared[p.statement])
		}
	}
	scores := make(map[*statement]float64, len(w.statements))
	for i, s := range w.statements {
		around := -byTerm[i]
		for _, score := range byTerm[max(0, i-reach):min(len(byTerm), i+reach+1)] {
			around += score
		}
		scores[s] = s.prior + termWeight*byTerm[i] + pairWeight*byPair[i] + rootWeight*byRoot[i] + sharedWeight*shared[i]/most + neighbourWeight*around/(2*reach)
	}
	return slices.SortedStableFunc(slices.Values(w.statements), func(a, b *statement) int { return cmp.Compare(scores[b], scores[a]) })
}

// Rank lists the sentences in which the work speaks for itself, first those that some citing words most likely draw on.
func (w *Work) Rank(words string) []segment.Anchor { return placesOf(w.rank(phrasingOf(words).terms)) }

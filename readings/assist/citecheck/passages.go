package citecheck

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"stemma/graph/vectors"
	"stemma/segment"
	"stemma/segment/english"
)

// candidate is a statement, and how near it is to one claim.
type candidate struct {
	*statement
	// byWords is BM25 from 0 to 1, cosine compares the vectors, and relevance is the reranker's logit.
	byWords, cosine, relevance float64
	score                      float64
	// premise is the statement as the models read it.
	premise string
}

const (
	// shown is how many passages stand beside a citing sentence, and reranked how many are read to pick them.
	shown, reranked = 3, 30
	// A cosine counts this much beside BM25. After the reranker has read them, both count for less beside its logit.
	cosineWeight, wordsLater, cosineLater, relevanceWeight = 2.0, 0.4, 0.5, 0.06
	// Works are cited for their findings, most of all as their abstracts and conclusions put them, and seldom for what they tell of others.
	summaryLift, findingLift, borrowedLift = 0.3, 0.12, -0.1
)

func (s *statement) lift() float64 {
	switch {
	case s.borrowed, s.row:
		return borrowedLift
	case s.is(abstract | closing):
		return summaryLift
	case s.readsAsFinding():
		return findingLift
	}
	return 0
}

// byWords scores all of the work for some terms.
func (w *Work) byWords(terms []string) []*candidate {
	const pairShare, rootShare = 0.2, 0.3
	byTerm, byPair, byRoot := indexOf(w.all, terms, termsOf).scores(), indexOf(w.all, terms, pairsOf).scores(), indexOf(w.all, terms, rootsOf).scores()
	all := make([]*candidate, len(w.all))
	for i, s := range w.all {
		score := (1-pairShare-rootShare)*byTerm[i] + pairShare*byPair[i] + rootShare*byRoot[i]
		all[i] = &candidate{statement: s, byWords: score, score: score + s.lift()}
	}
	return all
}

// best sorts the candidates, and keeps the first. A sentence that the work repeats counts once, and so does a table.
func best(all []*candidate, most int) (kept []*candidate) {
	slices.SortStableFunc(all, func(a, b *candidate) int { return cmp.Compare(b.score, a.score) })
	for _, c := range all {
		repeats := func(k *candidate) bool {
			return k.row && c.row && k.passage == c.passage || english.Letters(k.words) == english.Letters(c.words)
		}
		if len(kept) == most {
			break
		} else if !slices.ContainsFunc(kept, repeats) {
			kept = append(kept, c)
		}
	}
	return kept
}

// byMeaning gives the statements that bear most on a claim, the best first.
func (w *Work) byMeaning(ctx context.Context, claim string, meaning Meaning) ([]*candidate, error) {
	embedded, err := meaning.Models.Embed(ctx, []string{claim})
	if err != nil {
		return nil, err
	} else if len(embedded) != 1 || len(embedded[0]) != vectors.Dimensions {
		return nil, fmt.Errorf("the model gave no vector of %d values", vectors.Dimensions)
	}
	type place struct {
		passage string
		start   int
	}
	cosines, ofPassage := map[place]float64{}, map[string]float64{}
	for i, cosine := range meaning.Vectors.Cosines(embedded[0]) {
		s := meaning.Vectors.Sentences[i]
		cosines[place{s.Passage, s.Start}], ofPassage[s.Passage] = float64(cosine), max(ofPassage[s.Passage], float64(cosine))
	}
	all := w.byWords(phrasingOf(claim).terms)
	for _, c := range all {
		if c.cosine = cosines[place{c.place.Passage, c.place.Start}]; c.row {
			c.cosine = ofPassage[c.place.Passage] // A row has no vector, but its caption has.
		}
		c.score += cosineWeight * c.cosine
	}
	found := best(all, reranked)
	premises, premiseOf := make([]string, len(found)), w.premises(claim)
	for i, c := range found {
		c.premise = premiseOf(c.statement)
		premises[i] = c.premise
	}
	logits, err := meaning.Models.Rank(ctx, claim, premises)
	if err != nil {
		return nil, err
	}
	for i, c := range found {
		c.relevance = float64(logits[i])
		c.score = wordsLater*c.byWords + cosineLater*c.cosine + relevanceWeight*c.relevance + c.lift()
	}
	return best(found, reranked), nil
}

func shownOf(found []*candidate) (places []segment.Anchor) {
	for _, c := range found[:min(len(found), shown)] {
		places = append(places, c.place)
	}
	return places
}

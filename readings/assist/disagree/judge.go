package disagree

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"stemma/readings/assist/model"
)

// mostTries is how many pairs of sentences are read for one point.
const mostTries = 3

// byMeaning has the nearest pairs judged.
func byMeaning(ctx context.Context, reader model.Reader, pairs []Disagreement, papers []Paper, progress func(done, of int)) (found []Disagreement, err error) {
	if pairs, err = nearest(ctx, reader, pairs); err != nil {
		return nil, err
	}
	tries := map[point]int{}
	pairs = slices.DeleteFunc(pairs, func(d Disagreement) bool {
		tries[d.point(papers)]++
		return tries[d.point(papers)] > mostTries
	})
	pairs = pairs[:min(len(pairs), MostJudged)]
	settled := map[point]bool{}
	for i, d := range pairs {
		if at := d.point(papers); !settled[at] {
			if settled[at], err = holds(ctx, reader, d); err != nil {
				return nil, err
			} else if settled[at] {
				found = append(found, d)
			}
		}
		if progress != nil {
			progress(i+1, len(pairs))
		}
	}
	return found, nil
}

// nearest sorts the pairs by the cosine of their wordings, and drops those that lie far apart.
func nearest(ctx context.Context, embedder model.Embedder, pairs []Disagreement) ([]Disagreement, error) {
	var wordings []string
	for _, d := range pairs {
		wordings = append(wordings, d.Affirms.Wording, d.Denies.Wording)
	}
	if wordings = slices.Compact(slices.Sorted(slices.Values(wordings))); len(wordings) == 0 {
		// Even with nothing to compare, the caller must learn whether the models are there.
		_, err := embedder.Embed(ctx, []string{"ready"})
		return nil, err
	}
	vectors, err := embedder.Embed(ctx, wordings)
	if err != nil {
		return nil, err
	}
	for i, d := range pairs {
		a, _ := slices.BinarySearch(wordings, d.Affirms.Wording)
		b, _ := slices.BinarySearch(wordings, d.Denies.Wording)
		for k, value := range vectors[a] {
			pairs[i].nearness += value * vectors[b][k]
		}
	}
	slices.SortStableFunc(pairs, func(a, b Disagreement) int { return cmp.Compare(b.nearness, a.nearness) })
	return slices.DeleteFunc(pairs, func(d Disagreement) bool { return d.nearness < leastCosine }), nil
}

// hedge makes any two results compatible to the model, though a reader sees that "can harm" speaks against "helps".
var hedge = regexp.MustCompile(`\b(?:can|may|might|could|sometimes|often|\w+ or even) `)

// holds asks whether each sentence says what its general wording does, and whether the second denies the first's.
func holds(ctx context.Context, entailer model.Entailer, d Disagreement) (bool, error) {
	answers, err := entailer.Entail(ctx, []model.Pair{
		{Premise: d.Affirms.spelled, Hypothesis: d.Wording},
		{Premise: d.Denies.spelled, Hypothesis: d.Denies.Wording},
		{Premise: hedge.ReplaceAllString(d.Denies.Wording, ""), Hypothesis: hedge.ReplaceAllString(d.Wording, "")},
	})
	if err != nil {
		return false, err
	}
	return answers[0].Entail >= leastChance && answers[1].Entail >= leastChance && answers[2].Contradict >= leastChance, nil
}

package search

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"stemma/cmd/measure/dataset"
	"stemma/search"
)

// fittedHits is enough that other weights would bring few others into the first ten sources.
const fittedHits = 100

// fit asks once, and orders the hits again under each set of weights. The reranker has read only the
// first hits under the present weights, so after a large change it is worth a second run.
func (l library) fit(ctx context.Context, claims []dataset.Claim, path string) (err error) {
	found := make([][]hit, len(claims))
	for i, claim := range claims {
		if found[i], err = l.ask(ctx, search.Query{Words: claim.Claim, Limit: fittedHits}); err != nil {
			return err
		}
	}
	var best search.Weights
	bestScore := 0.0
	for _, logit := range []float64{0, 0.02, 0.04, 0.06, 0.09, 0.13, 0.2, 0.3} {
		bestHere := 0.0
		for _, nearest := range []float64{1, 2, 3, 4, 6, 8, 12} {
			for _, second := range []float64{0, 1, 2, 3, 4, 6, 8} {
				weights, score := search.Weights{Nearest: nearest, Second: second, Logit: logit}, 0.0
				for i, claim := range claims {
					score += ndcg(reorder(found[i], weights), claim.Cited) / float64(len(claims))
				}
				if bestHere = max(bestHere, score); score > bestScore {
					best, bestScore = weights, score
				}
			}
		}
		fmt.Printf("with the logit at %.2f: nDCG@%d %.4f\n", logit, depth, bestHere)
	}
	fmt.Printf("best: %+v, %.4f\n", best, bestScore)
	encoded, err := json.Marshal(best)
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(encoded, '\n'), 0o600)
}

// reorder keeps whole matches first, and then those that were reranked, as search does.
func reorder(hits []hit, weights search.Weights) []hit {
	tier := func(h hit) int {
		switch {
		case !h.Partial:
			return 0
		case h.Signals.Reranked:
			return 1
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(hits), func(a, b hit) int {
		return cmp.Or(tier(a)-tier(b), cmp.Compare(weights.Score(b.Signals), weights.Score(a.Signals)))
	})
}

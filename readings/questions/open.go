package questions

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings/view"
)

const passagesOfAWork, mostClaimsRanked = 2, 24

// bestPassages gives the sentences that best answer an open question. No one work fills the list.
func bestPassages(papers []*paper, limit int) []Passage {
	type found struct {
		in *paper
		*sentence
	}
	var all []found
	for _, p := range papers {
		for _, s := range p.own[:min(len(p.own), passagesOfAWork)] {
			all = append(all, found{p, s})
		}
	}
	slices.SortStableFunc(all, func(a, b found) int { return cmp.Compare(b.priority(), a.priority()) })
	return view.Each(all[:min(len(all), limit)], func(f found) Passage { return f.in.passage(f.sentence) })
}

// bestClaims gives those of some papers' own claims that bear on the query, the best first.
func (s Service) bestClaims(ctx context.Context, q query, papers []*paper, limit int) ([]view.ClaimSummary, error) {
	var keys []graph.Key
	for _, p := range papers {
		all, err := graph.InstancesBySource.All(ctx, s.Graph, string(p.source.Key))
		if err != nil {
			return nil, err
		}
		for _, instance := range all {
			if instance.Standing != graph.Dismissed && instance.Voice == graph.Own && !instance.Follows() {
				keys = append(keys, instance.Claim)
			}
		}
	}
	lookup, err := view.LoadLookup(ctx, s.Library, keys)
	if err != nil {
		return nil, err
	}
	// They are scored as they are shown, so that the order tells nothing of words that a licence hides.
	var claims []view.ClaimSummary
	scores := map[graph.Key]float64{}
	for _, key := range keys {
		claim := lookup.StandingClaim(key)
		if claim == nil || claim.NeedsContext || claim.Standing == graph.Dismissed {
			continue
		}
		if _, listed := scores[claim.ID]; !listed {
			claims, scores[claim.ID] = append(claims, *claim), q.coverage(claim.Wording)
		}
	}
	bestFirst := func(a, b view.ClaimSummary) int { return cmp.Compare(scores[b.ID], scores[a.ID]) }
	slices.SortStableFunc(claims, bestFirst)
	claims = claims[:min(len(claims), mostClaimsRanked)]
	logits, err := q.rank(ctx, view.Each(claims, func(c view.ClaimSummary) string { return cmp.Or(c.PlainWording, c.Wording) }))
	if err != nil {
		return nil, err
	}
	for i, logit := range logits {
		scores[claims[i].ID] = logit
	}
	claims = slices.DeleteFunc(claims, func(c view.ClaimSummary) bool { return scores[c.ID] < leastRelevance })
	slices.SortStableFunc(claims, bestFirst)
	return claims[:min(len(claims), limit)], nil
}

// Package match finds claims that say the same as each other, or the opposite.
// It joins those that are the same beyond doubt, and leaves the rest to stewards.
package match

import (
	"context"
	"fmt"
	"slices"

	"stemma/graph"
	"stemma/graph/follow"
	"stemma/readings/assist/sameclaim"
)

// Name is the origin of what matching finds without a model.
const Name = "word matcher"

// Finder gives the standing claims that share most words with a wording, among all that were committed before the call.
type Finder interface {
	SimilarClaims(ctx context.Context, wording string, limit int) ([]graph.Key, error)
}

const candidatesByWords = 20

type matcher struct {
	graph  *graph.Graph
	finder Finder
}

// Rule matches each claim that is written against the others, by their words. It asks no model.
func Rule(g *graph.Graph, finder Finder) follow.Rule {
	return follow.Rule{Name: "matches", Version: version(), Subjects: writtenClaims, Apply: matcher{g, finder}.apply}
}

func writtenClaims(event graph.Event) []graph.Key {
	return slices.DeleteFunc(slices.Clone(event.Wrote), func(key graph.Key) bool { return key.Label() != graph.LabelClaim })
}

func (m matcher) apply(ctx context.Context, tx *graph.Tx, key graph.Key) (more bool, err error) {
	near, err := m.around(ctx, key)
	if err != nil {
		return false, err
	}
	if near.withdrawStale(tx); !tx.IsEmpty() {
		return true, nil
	}
	if !near.Stands() {
		// A claim that has just been attached brings its source to the one that stands, which may make new matches.
		if standing, _ := near.claims.Standing(key); standing.Stands() && near.MergedBy != "" {
			return m.apply(ctx, tx, standing.Key)
		}
		return false, nil
	}
	found, err := m.similar(ctx, near.Claim, candidatesByWords)
	if err != nil {
		return false, err
	}
	candidates, err := m.candidates(ctx, near, found, func(other sameclaim.Wording) bool { return near.wording.Compare(other) != sameclaim.Different })
	if err != nil || len(candidates) == 0 {
		return false, err
	}
	if err := m.attach(ctx, tx, near, candidates); err != nil || !tx.IsEmpty() {
		return true, err
	}
	for _, other := range candidates {
		if near.matches[other.Key] == nil {
			near.suggest(tx, other, near.wording.Compare(other.wording), Name)
		}
	}
	return false, nil
}

// similar takes a failing index for an outage, so that the claim is not passed over.
func (m matcher) similar(ctx context.Context, claim *graph.Claim, limit int) ([]graph.Key, error) {
	found, err := m.finder.SimilarClaims(ctx, claim.Wording, limit+1)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", graph.ErrUnavailable, err)
	}
	return found, nil
}

// surroundings are a claim and the matches that name it.
type surroundings struct {
	candidate
	// matches are keyed by the claim at their other end.
	matches map[graph.Key]*graph.ClaimMatch
	claims  graph.Claims
}

func (m matcher) around(ctx context.Context, key graph.Key) (*surroundings, error) {
	matches, err := graph.Asserting[graph.ClaimMatch](ctx, m.graph, []graph.Key{key}, graph.EdgeMatches)
	if err != nil {
		return nil, err
	}
	near, keys := &surroundings{matches: map[graph.Key]*graph.ClaimMatch{}}, []graph.Key{key}
	for _, match := range matches {
		near.matches[match.Beside(key)], keys = match, append(keys, match.Beside(key))
	}
	if near.claims, err = graph.LoadClaims(ctx, m.graph, keys); err != nil {
		return nil, err
	}
	if claim := near.claims[key]; claim != nil {
		near.candidate = newCandidate(claim)
	}
	return near, nil
}

func (near *surroundings) withdrawStale(tx *graph.Tx) {
	for _, match := range near.matches {
		if match.Standing == graph.Suggested && !match.Open(near.claims) {
			tx.Delete(match)
			tx.Log(graph.Event{Kind: graph.EventMatchWithdrawn, About: match.Ends()})
		}
	}
}

func (near *surroundings) suggest(tx *graph.Tx, other *candidate, verdict sameclaim.Verdict, program string) *graph.ClaimMatch {
	match := graph.NewMatch(near.Claim, other.Claim, graph.Origin{Program: program}, tx.Now)
	match.Opposite = verdict == sameclaim.Opposite
	tx.Put(match)
	tx.Guard(near.Claim)
	tx.Guard(other.Claim)
	tx.Log(graph.Event{Kind: graph.EventMatchSuggested, Reason: program, About: []graph.Key{near.Key, other.Key}})
	return match
}

package tasks

import (
	"context"
	"slices"

	"stemma/graph"
)

// ofMatches asks the stewards of a match's two claims, or anyone if neither has one.
func (n needs) ofMatches(ctx context.Context, g *graph.Graph, subjects []graph.Key) error {
	matches, err := graph.LoadAll[graph.ClaimMatch](ctx, g, subjects)
	if err != nil {
		return err
	}
	var ends []graph.Key
	for _, match := range matches {
		ends = append(ends, match.Ends()...)
	}
	claims, err := graph.LoadClaims(ctx, g, ends)
	for key, match := range matches {
		if !match.Open(claims) {
			continue
		}
		stewards := labelled([]graph.Key{claims[match.Claim].Steward, claims[match.Other].Steward}, graph.LabelAccount)
		if len(stewards) == 0 {
			stewards = []graph.Key{""}
		}
		for _, steward := range stewards {
			n.add(match.Created, graph.Task{Subject: key, For: graph.AssigneeOf(steward), Kind: graph.TaskSuggestion, Reason: graph.ReasonSuggestedMatch})
		}
	}
	return err
}

// matchesAmong lists the matches that were written, and those of some claims.
func matchesAmong(ctx context.Context, g *graph.Graph, wrote, claims []graph.Key) ([]graph.Key, error) {
	matches, err := leadingTo(ctx, g, claims, graph.EdgeMatches)
	return labelled(slices.Concat(wrote, matches), graph.LabelMatch), err
}

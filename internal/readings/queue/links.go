package queue

import (
	"context"

	"stemma/internal/graph"
)

// ofLinks asks for an answer to the suggested links that say a claim changed, and to all of a model's.
// They go to the steward of the claim that is drawn on. A program's other suggestions are too many to be work.
func (n needs) ofLinks(ctx context.Context, g *graph.Graph, subjects []graph.Key) error {
	links, err := graph.LoadAll[graph.Link](ctx, g, subjects)
	if err != nil {
		return err
	}
	var findingKeys, claimKeys []graph.Key
	for _, link := range links {
		findingKeys = append(findingKeys, link.OnInstance)
	}
	findings, err := graph.LoadAll[graph.Instance](ctx, g, labelled(findingKeys, graph.LabelInstance))
	if err != nil {
		return err
	}
	for _, finding := range findings {
		claimKeys = append(claimKeys, finding.Claim)
	}
	claims, err := graph.LoadClaims(ctx, g, claimKeys)
	if err != nil {
		return err
	}
	for key, link := range links {
		task := graph.Task{Subject: key, Source: link.Source, For: graph.Anyone, Kind: graph.TaskSuggestion, Reason: graph.ReasonSuggestedLink}
		if link.Fidelity.Changes() {
			task.Reason = graph.ReasonFlaggedLink
		}
		if finding := findings[link.OnInstance]; finding != nil {
			claim, _ := claims.Standing(finding.Claim)
			task.For = graph.AssigneeOf(claim.Steward)
		}
		if link.Standing == graph.Suggested && (link.Fidelity.Changes() || link.Origin.Account != "") {
			n.add(link.Created, task)
		}
	}
	return nil
}

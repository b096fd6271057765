package tasks

import (
	"context"

	"stemma/graph"
)

// ofLinks asks for an answer to the suggested links that are flagged, and to all of a model's.
// They go to the steward of the claim that is drawn on. A program's other suggestions are too many to be work.
func (n needs) ofLinks(ctx context.Context, g *graph.Graph, subjects []graph.Key) error {
	links, err := graph.LoadAll[graph.Link](ctx, g, subjects)
	if err != nil {
		return err
	}
	var findingKeys, claimKeys []graph.Key
	for _, link := range links {
		findingKeys = append(findingKeys, link.Finding())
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
		if link.Concern == graph.Flagged {
			task.Reason = graph.ReasonFlaggedLink
		}
		if finding := findings[link.Finding()]; finding != nil {
			// A removal may have taken the claim since its instance was read.
			if claim, _ := claims.Standing(finding.Claim); claim != nil {
				task.For = graph.AssigneeOf(claim.Steward)
			}
		}
		if link.Standing == graph.Suggested && (link.Concern == graph.Flagged || link.Origin.Account != "") {
			n.add(link.Created, task)
		}
	}
	return nil
}

// linksOn lists the links whose tasks follow the stewards of some instances' claims.
func linksOn(ctx context.Context, g *graph.Graph, keys []graph.Key) ([]graph.Key, error) {
	instances, err := graph.LoadAll[graph.Instance](ctx, g, keys)
	if err != nil {
		return nil, err
	}
	var sources []graph.Key
	for _, instance := range instances {
		sources = append(sources, instance.Source)
	}
	// A suggestion that knows only the sentence it draws on has no edge to the instance.
	edges, err := g.AllEdges(ctx, labelled(sources, graph.LabelSource), graph.In, graph.EdgeMayDrawOn)
	return graph.Vias(edges), err
}

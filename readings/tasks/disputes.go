package tasks

import (
	"context"

	"stemma/graph"
)

func (n needs) ofDisputes(ctx context.Context, g *graph.Graph, subjects []graph.Key) error {
	disputes, err := graph.LoadAll[graph.Dispute](ctx, g, subjects)
	for key, dispute := range disputes {
		add := func(account graph.Key, reason graph.TaskReason) {
			n.add("", graph.Task{Subject: key, Source: dispute.Source(), For: graph.AssigneeOf(account), Kind: graph.TaskDispute, Reason: reason})
		}
		for _, account := range dispute.Waiting {
			add(account, graph.ReasonYourMove)
		}
		if dispute.WantsJudge {
			add("", graph.ReasonJudgeWanted)
		}
		for _, party := range dispute.Untold {
			add(party, graph.ReasonDisputeEnded)
		}
	}
	return err
}

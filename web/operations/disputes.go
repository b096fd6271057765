package operations

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/disputes"
)

// OpenDispute opens a dispute, and sets the model on any move that falls to it.
func (s *Site) OpenDispute(ctx context.Context, caller readings.Caller, sent disputes.NewDispute) (graph.Key, error) {
	key, err := s.Disputes.OpenDispute(ctx, caller, sent)
	return key, s.thenFollow(ctx, key, err)
}

// Move makes the caller's own move in a dispute.
func (s *Site) Move(ctx context.Context, caller readings.Caller, key graph.Key, sent disputes.NewMove) error {
	return s.thenFollow(ctx, key, s.Disputes.Move(ctx, caller, "", key, sent))
}

// MoveByAssistant makes a move for the caller that is labelled as a model's.
func (s *Site) MoveByAssistant(ctx context.Context, caller readings.Caller, key graph.Key, sent disputes.NewMove) error {
	return s.thenFollow(ctx, key, s.Disputes.Move(ctx, caller, disputes.Assistant, key, sent))
}

// AskForMove leaves the caller's due move to the model.
func (s *Site) AskForMove(ctx context.Context, caller readings.Caller, key graph.Key) error {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return err
	}
	return s.Pipeline.ModelJobs.AskForMove(ctx, caller, key)
}

// thenFollow does not fail a move that was made: the sweep starts whatever could not be started here.
func (s *Site) thenFollow(ctx context.Context, key graph.Key, err error) error {
	if err == nil {
		if err := s.Pipeline.ModelJobs.FollowDispute(ctx, key); err != nil {
			s.Log.WarnContext(ctx, "the model's move waits for the next sweep", "error", err)
		}
	}
	return err
}

package operations

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/background"
)

// CheckFacts asks for a source's facts to be looked up again now.
func (s *Site) CheckFacts(ctx context.Context, caller readings.Caller, id string) (background.Submission, error) {
	return s.submit(ctx, caller, func() (*graph.Submission, error) {
		source, err := s.Graph.FindSource(ctx, id)
		if err != nil {
			return nil, err
		}
		return s.Pipeline.Intake.Check(ctx, caller.Key(), source)
	})
}

package operations

import (
	"context"
	"fmt"

	"stemma/graph"
	"stemma/graph/follow"
	"stemma/graph/verify"
	"stemma/readings/background"
)

// failures lists what this process's rules have failed to derive. Those of a model that is not set wait unseen until it is.
func (s *Site) failures(ctx context.Context) (all []*graph.Failure, err error) {
	for _, follower := range []*follow.Follower{s.Derived, s.Queue, s.Consulting} {
		failures, err := follower.Failures(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, failures...)
	}
	return all, nil
}

func (s *Site) failureFaults(ctx context.Context) ([]verify.Fault, error) {
	failures, err := s.failures(ctx)
	faults := make([]verify.Fault, len(failures))
	for i, failure := range failures {
		faults[i] = verify.Fault{Part: verify.PartDerived, Record: failure.Subject, Problem: background.ShowFailure(failure).String()}
	}
	return faults, err
}

// retryFailures adds to a batch what comes of trying them now. A model's are left to their own time, since nobody waits for a model.
func (s *Site) retryFailures(ctx context.Context, batch *JobBatch) error {
	for _, follower := range []*follow.Follower{s.Derived, s.Queue} {
		tried, err := follower.RetryAll(ctx)
		if err != nil {
			return err
		}
		left, err := follower.Failures(ctx)
		if err != nil {
			return err
		}
		batch.Derived += max(tried-len(left), 0)
		shown, err := s.Background.Failures(ctx, left)
		if err != nil {
			return err
		}
		for _, failure := range shown.Items {
			batch.Refused = append(batch.Refused, fmt.Sprintf("%s: %s", failure.Name(), failure))
		}
	}
	return s.Index.RetryUnread(ctx)
}

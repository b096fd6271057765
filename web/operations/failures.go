package operations

import (
	"context"
	"fmt"

	"stemma/graph/verify"
	"stemma/readings/background"
)

func (s *Site) failureFaults(ctx context.Context) ([]verify.Fault, error) {
	failures, err := s.Followers.Failures(ctx)
	faults := make([]verify.Fault, len(failures))
	for i, failure := range failures {
		faults[i] = verify.Fault{Part: verify.PartDerived, Record: failure.Subject, Problem: background.ShowFailure(failure).String()}
	}
	return faults, err
}

// retryFailures adds to a batch what comes of trying the failed derivations now.
func (s *Site) retryFailures(ctx context.Context, batch *JobBatch) error {
	mended, left, err := s.Followers.RetryFailures(ctx)
	if err != nil {
		return err
	}
	batch.Derived += mended
	shown, err := s.Background.Failures(ctx, left)
	if err != nil {
		return err
	}
	for _, failure := range shown.Items {
		batch.Refused = append(batch.Refused, fmt.Sprintf("%s: %s", failure.Name(), failure))
	}
	return s.Index.RetryUnread(ctx)
}

package operations

import (
	"context"
	"time"
)

// caughtUp waits until all that was written is linked and can be searched, and reports whether it is. Behind thousands
// of additions that can outlast a request, so it stops at half of the time that is left: a write that stands must not be reported as failed.
func (s *Site) caughtUp(ctx context.Context) (bool, error) {
	waiting := ctx
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		waiting, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	err := s.Followers.CatchUp(waiting)
	if err != nil && waiting.Err() != nil {
		return false, ctx.Err()
	}
	return err == nil, err
}

package fetch

import (
	"context"
	"time"

	"stemma/internal/ingest/queue"
)

// Await returns when the host's turn is free, without taking it. It sits out only the ordinary
// gap between two requests: were that snoozed too, every job of a long list would wake for every
// request. Any other wait gives a *Busy.
func (c *Client) Await(ctx context.Context) error {
	state, err := c.turns.State(ctx, c.host.Address)
	if err != nil {
		return err
	}
	if state.Held {
		state.Wait = max(state.Wait, c.host.Interval)
	}
	if state.Held || state.Wait > 0 && state.Failures > 0 || state.Wait > 2*c.host.Interval {
		return &Busy{state}
	}
	return sleep(ctx, state.Wait)
}

func (c *Client) takeTurn(ctx context.Context) (queue.Turn, error) {
	for {
		if err := c.Await(ctx); err != nil {
			return queue.Turn{}, err
		}
		turn, taken, err := c.turns.Take(ctx, c.host.Address, c.host.Interval, requestTimeout+c.host.Interval)
		if taken || err != nil {
			return turn, err
		}
	}
}

// releaseTurn outlives the caller's context, since others wait for the turn.
func (c *Client) releaseTurn(ctx context.Context, turn queue.Turn, failure *Failure) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	if failure == nil || !failure.hostWide {
		return c.turns.Release(ctx, turn, c.host.Interval, "")
	}
	backoff := c.host.Interval << min(turn.Failures, maxDoublings)
	return c.turns.Release(ctx, turn, max(backoff, failure.retryAfter), failure.Problem)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// Package queue derives stewards' tasks from the graph. It follows the event log,
// so no operation needs to know that there is a queue.
package queue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"stemma/internal/graph"
)

const (
	eventsPerChange = 100
	// A reader catches up by itself, so the follower can let writes gather.
	followInterval = time.Second
)

// Follower keeps the tasks in line with the graph. Several processes may each have one.
type Follower struct {
	graph *graph.Graph
	// turn spares one process's callers from doing the same work. It is a channel so that waiting can be cancelled.
	turn chan struct{}
}

// NewFollower makes a follower that moves only when it is asked to.
func NewFollower(g *graph.Graph) *Follower {
	return &Follower{graph: g, turn: make(chan struct{}, 1)}
}

// Start follows in the background, until the function that it returns is called.
func (f *Follower) Start(ctx context.Context, log *slog.Logger) (stop func() error) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var following sync.WaitGroup
	following.Go(func() { f.follow(ctx, log) })
	return func() error {
		cancel()
		following.Wait()
		return nil
	}
}

func (f *Follower) follow(ctx context.Context, log *slog.Logger) {
	for failing := false; ctx.Err() == nil; {
		err := f.CatchUp(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			log.WarnContext(ctx, "the queue is falling behind, and will keep trying", "error", err)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
		case <-time.After(followInterval):
		}
	}
}

// CatchUp returns once the tasks reflect all that was committed before the call.
func (f *Follower) CatchUp(ctx context.Context) error {
	end, err := f.graph.Store().Events(ctx, graph.EventQuery{Descending: true, Limit: 1})
	if err != nil || len(end.Events) == 0 {
		return err
	}
	select {
	case f.turn <- struct{}{}:
		defer func() { <-f.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for last, reached := end.Events[0].Seq, int64(0); reached < last; {
		err := f.graph.Update(ctx, "", func(tx *graph.Tx) (err error) {
			reached, err = f.step(ctx, tx, end.Log, last)
			return err
		})
		if err != nil {
			return fmt.Errorf("update the queue: %w", err)
		}
	}
	return nil
}

// step takes in the next events, unless the cursor is at last already, and says where it then stands.
// It reads records as they are now: whatever changes meanwhile has a later event, and is read again.
func (f *Follower) step(ctx context.Context, tx *graph.Tx, log string, last int64) (int64, error) {
	cursor, err := f.cursor(ctx, log)
	if err != nil {
		return 0, err
	}
	if cursor.Seq >= last {
		return cursor.Seq, nil
	}
	page, err := f.graph.Store().Events(ctx, graph.EventQuery{After: cursor.Seq, Limit: eventsPerChange})
	if err != nil {
		return 0, err
	}
	if len(page.Events) == 0 {
		return 0, fmt.Errorf("the event log ends early, at %d", cursor.Seq)
	}
	var wrote []graph.Key
	var at graph.Time
	for _, event := range page.Events {
		wrote, at, cursor.Seq = append(wrote, event.Wrote...), event.At, event.Seq
	}
	tx.Put(cursor)
	return cursor.Seq, reconcile(ctx, f.graph, ledger{tx: tx, counts: cursor.Tasks, at: at}, wrote)
}

// cursor goes back to the start of a log that it does not know, or that older rules have followed.
func (f *Follower) cursor(ctx context.Context, log string) (*graph.Cursor, error) {
	cursor, err := graph.Load[graph.Cursor](ctx, f.graph, graph.QueueCursorKey())
	if errors.Is(err, graph.ErrNotFound) {
		cursor = &graph.Cursor{Meta: graph.Meta{Key: graph.QueueCursorKey()}}
	} else if err != nil {
		return nil, err
	}
	if cursor.Log != log || cursor.Rules < rulesVersion {
		cursor.Log, cursor.Rules, cursor.Seq = log, rulesVersion, 0
	}
	if cursor.Tasks == nil {
		cursor.Tasks = graph.TaskCounts{}
	}
	return cursor, nil
}

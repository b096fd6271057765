// Package queue derives stewards' tasks from the graph. It follows the event log,
// so no operation needs to know that there is a queue.
package queue

import (
	"context"
	"fmt"
	"log/slog"

	"stemma/internal/graph"
	"stemma/internal/graph/follow"
)

const eventsPerChange = 100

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
	return follow.Background(ctx, log, f.CatchUp)
}

// CatchUp returns once the tasks reflect all that was committed before the call.
func (f *Follower) CatchUp(ctx context.Context) error {
	log, last, err := graph.LogEnd(ctx, f.graph.Store())
	if err != nil || last == 0 {
		return err
	}
	select {
	case f.turn <- struct{}{}:
		defer func() { <-f.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for reached := int64(0); reached < last; {
		err := f.graph.Update(ctx, "", func(tx *graph.Tx) (err error) {
			reached, err = f.step(ctx, tx, log, last)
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
	cursor, err := graph.LoadCursor(ctx, f.graph, graph.QueueCursor, log, rulesVersion)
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
	latest := page.Events[len(page.Events)-1]
	cursor.Seq = latest.Seq
	if tx.Put(cursor); cursor.Tasks == nil {
		cursor.Tasks = graph.TaskCounts{}
	}
	return cursor.Seq, reconcile(ctx, f.graph, ledger{tx: tx, counts: cursor.Tasks, at: latest.At}, page.Events)
}

// Package tasks derives stewards' tasks from the graph. It follows the event log,
// so no operation needs to know that there is a queue.
package tasks

import (
	"context"

	"stemma/graph"
	"stemma/graph/follow"
)

// Rule keeps the tasks in line with the graph. Their counts stand in its cursor.
func Rule(g *graph.Graph) follow.Rule {
	return follow.Rule{
		Name: graph.QueueCursor, Version: version(),
		Reconcile: func(ctx context.Context, tx *graph.Tx, cursor *graph.Cursor, events []graph.Event) error {
			if len(events) == 0 {
				return nil
			}
			if cursor.Tasks == nil {
				cursor.Tasks = graph.TaskCounts{}
			}
			return reconcile(ctx, g, ledger{tx: tx, counts: cursor.Tasks, at: events[len(events)-1].At}, events)
		},
	}
}

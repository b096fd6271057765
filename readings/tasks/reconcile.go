package tasks

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"stemma/graph"
)

// reconcile brings the tasks that depend on some events in line with the graph. Repeating it writes nothing.
func reconcile(ctx context.Context, g *graph.Graph, l ledger, events []graph.Event) error {
	var wrote []graph.Key
	for _, event := range events {
		wrote = append(wrote, event.Wrote...)
	}
	subjects, err := subjectsOf(ctx, g, wrote)
	if err != nil {
		return err
	}
	alarmed, err := claimsAlarmedBy(ctx, g, events)
	if err != nil {
		return err
	}
	subjects = graph.Distinct(append(subjects, alarmed...))
	needed, err := needsOf(ctx, g, subjects)
	if err != nil {
		return err
	}
	stored, err := tasksOf(ctx, g, subjects)
	if err != nil {
		return err
	}
	for _, subject := range subjects {
		l.replace(stored[subject], needed[subject])
	}
	return nil
}

// tasksOf reads every subject's first task, then the second of those that had a first, and so on.
func tasksOf(ctx context.Context, g *graph.Graph, subjects []graph.Key) (map[graph.Key][]*graph.Task, error) {
	tasks := map[graph.Key][]*graph.Task{}
	for n := 0; len(subjects) > 0; n++ {
		found, err := graph.LoadAll[graph.Task](ctx, g, graph.Keys(subjects, func(subject graph.Key) graph.Key { return graph.TaskKey(subject, n) }))
		if err != nil {
			return nil, err
		}
		subjects = nil
		for _, task := range found {
			tasks[task.Subject] = append(tasks[task.Subject], task)
			subjects = append(subjects, task.Subject)
		}
	}
	return tasks, nil
}

// ledger writes tasks, and keeps their counts in step.
type ledger struct {
	tx     *graph.Tx
	counts graph.TaskCounts
	// at dates the needs that have no time of their own.
	at graph.Time
}

// replace turns one subject's stored tasks into the needed ones. A task that stays keeps its place in the queue.
func (l ledger) replace(stored []*graph.Task, needed []need) {
	for n, need := range needed {
		task := &need.Task
		task.Key = graph.TaskKey(task.Subject, n)
		task.Order = fmt.Sprintf("%s %s %s %s %s", cmp.Or(need.since, l.at), task.Source, task.Subject, task.Reason, task.Cause)
		at := slices.IndexFunc(stored, func(old *graph.Task) bool { return sameWork(old, task) })
		if at == n {
			continue
		}
		if at >= 0 {
			task.Order = stored[at].Order
		}
		if n < len(stored) {
			task.Revision = stored[n].Revision
			l.counts.Add(stored[n], -1)
		}
		l.tx.Put(task)
		l.counts.Add(task, 1)
	}
	for _, task := range stored[min(len(needed), len(stored)):] {
		l.tx.Delete(task)
		l.counts.Add(task, -1)
	}
}

func sameWork(a, b *graph.Task) bool {
	return a.For == b.For && a.Kind == b.Kind && a.Reason == b.Reason && a.Cause == b.Cause && a.Source == b.Source && a.Rank == b.Rank
}

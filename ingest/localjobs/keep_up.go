package localjobs

import (
	"context"
	"maps"
	"slices"
	"time"

	"stemma/graph"
	"stemma/graph/follow"
	"stemma/ingest/jobs"
)

const (
	// sweepEvery is how soon work that failed, or whose result was lost, is queued again.
	sweepEvery = time.Hour
	perPage    = 1000
)

// keepUp waits for the models, queues what the library lacks, and then follows the log for new texts.
// It stores no cursor: each start sweeps, which also finds what a new model has to do again.
func (r *Runner) keepUp(ctx context.Context) {
	if r.Models.Await(ctx) != nil {
		return
	}
	var swept time.Time
	var reached int64
	follow.Repeat(ctx, r.Log, "the local models' work is falling behind; Stemma will keep trying", nil, func(ctx context.Context) error {
		if err := r.serve(); err != nil {
			return err
		}
		_, last, err := graph.LogEnd(ctx, r.Graph.Store())
		if err != nil {
			return err
		}
		if time.Since(swept) < sweepEvery {
			err = follow.EachPage(ctx, r.Graph.Store(), reached, last, perPage, func(events []graph.Event) error { return r.queueWritten(ctx, events) })
		} else if err = r.sweep(ctx); err == nil {
			swept = time.Now()
		}
		if err == nil {
			reached = last
		}
		return err
	})
}

func (r *Runner) sweep(ctx context.Context) error {
	queue := func(page []*graph.Source) error { return r.queue(ctx, page, jobs.PriorityBackground) }
	return graph.SourcesByAdded.EachPage(ctx, r.Graph, perPage, queue, string(graph.SourceStored))
}

// queueWritten puts what has just arrived ahead of a sweep's backlog.
func (r *Runner) queueWritten(ctx context.Context, events []graph.Event) error {
	var wrote []graph.Key
	for _, event := range events {
		wrote = append(wrote, event.Wrote...)
	}
	for _, step := range r.Steps {
		if step.Concerned == nil {
			continue
		}
		concerned, err := step.Concerned(ctx, events)
		if err != nil {
			return err
		}
		wrote = append(wrote, concerned...)
	}
	sources, err := graph.LoadAll[graph.Source](ctx, r.Graph, graph.Distinct(wrote))
	if err != nil {
		return err
	}
	return r.queue(ctx, slices.Collect(maps.Values(sources)), jobs.PriorityPeriodic)
}

func (r *Runner) queue(ctx context.Context, sources []*graph.Source, priority int) error {
	needed, err := r.jobsFor(ctx, sources, priority)
	if err != nil {
		return err
	}
	return r.Jobs.Insert(ctx, needed...)
}

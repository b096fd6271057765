package ingest

import (
	"context"
	"time"

	"stemma/graph"
)

const (
	sweepEvery = time.Minute
	// sweepSoon follows a failure to queue a job, or to sweep.
	sweepSoon = 2 * time.Second
)

func (p *Pipeline) keepSweeping(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		<-p.closing
		cancel()
	}()
	var swept time.Time
	var failure error
	for ctx.Err() == nil {
		if p.unqueued.Swap(false) || failure != nil || time.Since(swept) > sweepEvery {
			err := p.sweep(ctx)
			if err != nil && failure == nil && ctx.Err() == nil {
				p.log.WarnContext(ctx, "could not look for unfinished submissions", "error", err)
			}
			swept, failure = time.Now(), err
		}
		select {
		case <-ctx.Done():
		case <-time.After(sweepSoon):
		}
	}
}

// sweep queues again what a crash left without a job: no transaction spans the graph and the job database.
func (p *Pipeline) sweep(ctx context.Context) error {
	if err := p.retryDue(ctx); err != nil {
		return err
	}
	if err := p.sweepModelJobs(ctx); err != nil {
		return err
	}
	if err := p.sweepDisputes(ctx); err != nil {
		return err
	}
	paging := graph.Paging{Limit: 200}
	for {
		page, err := graph.SubmissionsByState.Page(ctx, p.graph, paging, string(graph.SubmissionPending))
		if err != nil {
			return err
		}
		if err := p.enqueue(ctx, page.Items...); err != nil || page.Next == "" {
			return err
		}
		paging.Cursor = page.Next
	}
}

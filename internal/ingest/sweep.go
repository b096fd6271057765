package ingest

import (
	"context"
	"time"

	"stemma/internal/graph"
)

const sweepEvery = time.Minute

func (p *Pipeline) keepSweeping(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		<-p.closing
		cancel()
	}()
	for ctx.Err() == nil {
		if err := p.sweep(ctx); err != nil && ctx.Err() == nil {
			p.log.WarnContext(ctx, "could not look for unfinished submissions", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(sweepEvery):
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

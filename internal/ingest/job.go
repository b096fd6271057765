package ingest

import (
	"context"
	"fmt"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"stemma/internal/graph"
)

// Each queue has one worker. arXiv allows one request at a time. Dividing one document at a time bounds
// memory, and means that a document which kills the process takes no other's attempts with it.
const (
	queueArxiv  = "arxiv"
	queueDivide = "divide"
)

func (p *Pipeline) queues() map[string]river.QueueConfig {
	queues := map[string]river.QueueConfig{queueDivide: {MaxWorkers: 1}}
	if !p.offline {
		queues[queueArxiv] = river.QueueConfig{MaxWorkers: 1}
	}
	return queues
}

// stageJob takes one submission through one stage. All else that it needs is in the graph.
type stageJob struct {
	Submission graph.Key   `json:"submission"`
	Round      int         `json:"round"`
	Stage      graph.Stage `json:"stage"`
}

func jobFor(submission *graph.Submission) stageJob {
	return stageJob{Submission: submission.Key, Round: submission.Round, Stage: submission.Stage}
}

// Kind names the job to River.
func (stageJob) Kind() string { return "stage" }

// InsertOpts makes a job unique among unfinished ones, so that queueing it again is harmless.
func (j stageJob) InsertOpts() river.InsertOpts {
	opts := river.InsertOpts{
		Queue: queueArxiv,
		UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: []rivertype.JobState{
			rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable,
			rivertype.JobStateRunning, rivertype.JobStateScheduled,
		}},
	}
	if j.Stage == graph.StageDivide {
		opts.Queue = queueDivide
	}
	return opts
}

func (j stageJob) isDue(submission *graph.Submission) bool {
	return submission.PendingAt(j.Stage) && submission.Round == j.Round
}

// enqueue makes sure that each pending submission has a job.
func (p *Pipeline) enqueue(ctx context.Context, submissions ...*graph.Submission) error {
	var jobs []river.InsertManyParams
	for _, submission := range submissions {
		if submission.State == graph.SubmissionPending {
			jobs = append(jobs, river.InsertManyParams{Args: jobFor(submission)})
		}
	}
	if len(jobs) == 0 {
		return nil
	}
	if _, err := p.jobs.InsertMany(ctx, jobs); err != nil {
		return fmt.Errorf("queue a job: %w", err)
	}
	return nil
}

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

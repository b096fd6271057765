package ingest

import (
	"context"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"stemma/graph"
	"stemma/ingest/jobs"
)

// arXiv allows one request at a time. Dividing one document at a time bounds memory, and means that
// a document which kills the process takes no other's attempts with it. All other hosts share a few workers.
const (
	queueArxiv  = "arxiv"
	queueDivide = "divide"
	queueWeb    = "web"
	webWorkers  = 6
)

// River takes the lowest priority first.
const (
	priorityPerson = 1 + iota
	// priorityPeriodic is for the short jobs that find work, which must not wait behind a backfill.
	priorityPeriodic
	priorityBackground
)

func (p *Pipeline) queues() map[string]river.QueueConfig {
	queues := map[string]river.QueueConfig{queueDivide: {MaxWorkers: 1}}
	if p.config.usesModel() {
		queues[queueModel] = river.QueueConfig{MaxWorkers: 1}
	}
	if !p.offline {
		queues[queueArxiv] = river.QueueConfig{MaxWorkers: 1}
		queues[queueWeb] = river.QueueConfig{MaxWorkers: webWorkers}
	}
	return queues
}

// stageJob takes one submission through one stage. All else that it needs is in the graph.
type stageJob struct {
	Submission graph.Key   `json:"submission"`
	Round      int         `json:"round"`
	Stage      graph.Stage `json:"stage"`
	// Tried tells apart the fetching and dividing of one address from that of the next.
	Tried int `json:"tried,omitempty"`
}

func jobFor(submission *graph.Submission) stageJob {
	return stageJob{Submission: submission.Key, Round: submission.Round, Stage: submission.Stage, Tried: len(submission.Tried)}
}

// Kind names the job to River.
func (stageJob) Kind() string { return "stage" }

func (j stageJob) timeout() time.Duration {
	if j.Stage == graph.StageDivide {
		return divideLimit + jobs.JobTimeout
	}
	return jobs.JobTimeout
}

func unfinishedStates() []rivertype.JobState {
	return []rivertype.JobState{
		rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable,
		rivertype.JobStateRunning, rivertype.JobStateScheduled,
	}
}

// uniqueWhileUnfinished makes it harmless to queue a job again.
func uniqueWhileUnfinished() river.UniqueOpts {
	return river.UniqueOpts{ByArgs: true, ByState: unfinishedStates()}
}

func placeInQueue(submission *graph.Submission) *river.InsertOpts {
	opts := &river.InsertOpts{Queue: queueWeb, Priority: priorityPerson, UniqueOpts: uniqueWhileUnfinished()}
	if submission.Background {
		opts.Priority = priorityBackground
	}
	switch {
	case submission.Stage == graph.StageDivide:
		opts.Queue = queueDivide
	case submission.Stage == graph.StageFacts, submission.Stage == graph.StageFetch && onArxiv(nextAddress(submission)):
		opts.Queue = queueArxiv
	}
	return opts
}

func (j stageJob) isDue(submission *graph.Submission) bool {
	return submission.State == graph.SubmissionPending && jobFor(submission) == j
}

// enqueue makes sure that each pending submission has a job.
func (p *Pipeline) enqueue(ctx context.Context, submissions ...*graph.Submission) error {
	var jobs []river.InsertManyParams
	for _, submission := range submissions {
		if submission.State == graph.SubmissionPending {
			jobs = append(jobs, river.InsertManyParams{Args: jobFor(submission), InsertOpts: placeInQueue(submission)})
		}
	}
	return p.queue(ctx, jobs...)
}

// queue adds jobs for what the graph already holds. If it cannot, the sweep soon does.
func (p *Pipeline) queue(ctx context.Context, jobs ...river.InsertManyParams) error {
	err := p.jobs.Insert(ctx, jobs...)
	if err != nil {
		p.unqueued.Store(true)
	}
	return err
}

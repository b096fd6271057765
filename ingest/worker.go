package ingest

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"stemma/graph"
	"stemma/ingest/fetch"
	"stemma/ingest/jobs"
	"stemma/segment"
)

const (
	// maxAttempts is far below River's own limit, so that the submission is always told how it ended.
	maxAttempts = 3
	// Work that nobody waits for is asked of a host more often before it is set aside.
	maxBackgroundAttempts = 10
	// maxInterruptions is how often a process may die during a job before the job is taken for the cause.
	maxInterruptions = 5
	// patience is the longest pause of a host that a person is kept waiting for.
	patience = 30 * time.Second
	// River resumes a longer snooze up to five seconds late.
	longestSnooze = 4 * time.Second
	// longestBackgroundSnooze bounds how long a host that is back goes unnoticed.
	longestBackgroundSnooze = 10 * time.Minute
)

// stageWorker runs a stage, and decides what its failure means for the submission.
type stageWorker struct {
	river.WorkerDefaults[stageJob]

	pipeline *Pipeline
}

// hopeless is a failure that another attempt would only repeat.
type hopeless string

func (h hopeless) Error() string { return string(h) }

// try numbers an attempt among those that count against a job. One that a crash cut short does not.
func try(job *rivertype.JobRow) int { return jobs.Failures(job) + 1 }

// spent reports whether a job has had its tries without getting as far as giving up.
func spent(job *rivertype.JobRow, tries int) bool {
	return try(job) > tries || jobs.Interruptions(job) >= maxInterruptions
}

// NextRetry puts a failed job behind those that wait for the same turn.
func (w *stageWorker) NextRetry(job *river.Job[stageJob]) time.Time {
	return time.Now().Add(time.Duration(try(job.JobRow)) * min(w.pipeline.arxiv.Interval, time.Second))
}

// Timeout is called by River.
func (*stageWorker) Timeout(job *river.Job[stageJob]) time.Duration { return job.Args.timeout() }

// Work is called by River.
func (w *stageWorker) Work(ctx context.Context, job *river.Job[stageJob]) error {
	err := w.pipeline.work(ctx, job)
	switch {
	case err != nil && errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case errors.Is(err, graph.ErrUnavailable):
		// An outage is not the submission's fault, and costs it no attempt.
		w.pipeline.log.WarnContext(ctx, "a job waits for storage", "error", err)
		return river.JobSnooze(longestSnooze)
	}
	return err
}

func (p *Pipeline) work(ctx context.Context, job *river.Job[stageJob]) error {
	submission, err := graph.Load[graph.Submission](ctx, p.graph, job.Args.Submission)
	if errors.Is(err, graph.ErrNotFound) {
		return river.JobCancel(err)
	} else if err != nil {
		return err
	}
	if job.Args.isDue(submission) {
		if err := p.runStage(ctx, submission, job.JobRow); err != nil {
			if err := p.handleFailure(ctx, job, submission, err); err != nil {
				return err
			}
		}
		if submission, err = graph.Load[graph.Submission](ctx, p.graph, submission.Key); err != nil {
			return err
		}
	}
	if job.Args.isDue(submission) {
		return river.JobSnooze(0) // the stage asks to be run again
	}
	return p.enqueue(ctx, submission)
}

func (p *Pipeline) runStage(ctx context.Context, submission *graph.Submission, job *rivertype.JobRow) (err error) {
	if spent(job, attemptsFor(submission)) {
		return hopeless(fmt.Sprintf("Stemma stopped in the middle of this %d times, and has set it aside", job.Attempt-1))
	}
	defer p.survive(ctx, submission, &err)
	switch submission.Stage {
	case graph.StageResolve:
		return p.resolveDOI(ctx, submission)
	case graph.StageRegistry:
		return p.askRegistries(ctx, submission)
	case graph.StageFetch:
		return p.fetchCopy(ctx, submission)
	case graph.StageDivide:
		return p.divideCopy(ctx, submission)
	case graph.StageFacts:
		// Another paper may be what spoils the request, so the last attempt goes alone.
		return p.lookUpFacts(ctx, submission, try(job) < maxAttempts)
	}
	return hopeless(fmt.Sprintf("this Stemma does not know the stage %q", submission.Stage))
}

// survive is deferred, and makes a panic the submission's failure.
func (p *Pipeline) survive(ctx context.Context, submission *graph.Submission, err *error) {
	if cause := recover(); cause != nil {
		p.log.ErrorContext(ctx, "a job panicked", "submission", submission.Name, "cause", cause, "stack", string(debug.Stack()))
		*err = hopeless(fmt.Sprintf("a fault in Stemma kept it from reading this document (%v)", cause))
	}
}

func attemptsFor(submission *graph.Submission) int {
	if submission.Background && submission.Stage != graph.StageDivide {
		return maxBackgroundAttempts
	}
	return maxAttempts
}

// handleFailure gives up, or returns the error that makes River try again.
func (p *Pipeline) handleFailure(ctx context.Context, job *river.Job[stageJob], submission *graph.Submission, err error) error {
	if errors.Is(ctx.Err(), context.Canceled) || errors.Is(err, graph.ErrUnavailable) {
		return err
	}
	if ctx.Err() != nil {
		err = fmt.Errorf("the work took longer than %v", job.Args.timeout())
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	if busy, ok := errors.AsType[*fetch.Busy](err); ok {
		return p.waitForHost(ctx, job, submission, busy)
	}
	switch {
	case isFinal(err):
		return p.giveUp(ctx, submission, err.Error())
	case try(job.JobRow) >= attemptsFor(submission):
		return p.giveUpForNow(ctx, submission, fmt.Sprintf("%v; gave up after %d tries", err, try(job.JobRow)))
	}
	return errors.Join(err, p.noteWait(ctx, submission, err.Error()))
}

func isFinal(err error) bool {
	if failure, ok := errors.AsType[*fetch.Failure](err); ok {
		return !failure.Passing
	}
	_, final := errors.AsType[hopeless](err)
	return final || segment.Refused(err)
}

// waitForHost snoozes. When a host is down, the jobs that people wait for end together,
// so that a long list fails as soon as one paper does. The others sit it out.
func (p *Pipeline) waitForHost(ctx context.Context, job *river.Job[stageJob], submission *graph.Submission, busy *fetch.Busy) error {
	longest := longestSnooze
	switch {
	case submission.Background:
		longest = longestBackgroundSnooze
	case busy.Failures > 0 && busy.Wait > patience:
		return p.giveUpForNow(ctx, submission, fmt.Sprintf("%s; it can be asked again in %v", busy.Problem, busy.Wait.Round(time.Second)))
	case busy.Failures >= maxAttempts && busy.FailedAt.After(job.CreatedAt):
		return p.giveUpForNow(ctx, submission, fmt.Sprintf("%s; gave up after %d tries", busy.Problem, busy.Failures))
	}
	if err := p.noteWait(ctx, submission, busy.Problem); err != nil {
		return err
	}
	return river.JobSnooze(min(busy.Wait, longest))
}

// Package modeljobs has a language model read sources for claims, draft readings and move in disputes, in the background.
package modeljobs

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/jobs"
	"stemma/readings"
	"stemma/readings/assist/model/remote"
	"stemma/readings/disputes"
	"stemma/readings/instances"
)

// Runner keeps the model's jobs, and works on them.
type Runner struct {
	Graph *graph.Graph
	Blobs *blob.Store
	Jobs  *jobs.Queue
	Log   *slog.Logger
	// Model is nil if there is none to ask. OutOfReach says that one is set, which an offline process may not ask.
	Model      *remote.Client
	OutOfReach bool
}

// AddWorkers registers the model's kinds of job.
func (r *Runner) AddWorkers(workers *river.Workers) {
	river.AddWorker(workers, &modelWorker{runner: r})
	river.AddWorker(workers, &moveWorker{runner: r})
}

// AskForClaims has the model read a source's current text.
func (r *Runner) AskForClaims(ctx context.Context, source *graph.Source) (graph.Key, error) {
	if source.CurrentText == "" {
		return "", readings.Refuse(readings.ErrInvalid, "This source has no text for a model to read. Attach a file to it first.")
	}
	return r.askModel(ctx, graph.ModelJob{Meta: graph.Meta{Key: graph.ModelJobKey(source.Key)}, Source: source.Key, Text: source.CurrentText})
}

// AskForDraft has the model draft a reading of an instance.
func (r *Runner) AskForDraft(ctx context.Context, instance graph.Key) (graph.Key, error) {
	read, err := r.instances().Draftable(ctx, instance)
	if err != nil {
		return "", err
	}
	return r.askModel(ctx, graph.ModelJob{Meta: graph.Meta{Key: graph.ModelJobKey(instance)}, Source: read.Source.Key, Instance: instance, Text: read.Source.CurrentText})
}

// RetryFailed starts every failed job again.
func (r *Runner) RetryFailed(ctx context.Context) error {
	failed, err := graph.ModelJobsByState.All(ctx, r.Graph, string(graph.SubmissionFailed))
	for _, job := range failed {
		if _, err := r.askModel(ctx, *job); err != nil {
			return err
		}
	}
	return err
}

func (r *Runner) instances() instances.Service {
	return instances.Service{Library: readings.Library{Graph: r.Graph, Blobs: r.Blobs}}
}

func (r *Runner) disputes() disputes.Service {
	return disputes.Service{Library: readings.Library{Graph: r.Graph, Blobs: r.Blobs}}
}

// wakeModel readies the model for a person's request, or says why there is none to ask.
func (r *Runner) wakeModel() error {
	if r.OutOfReach {
		return readings.Refuse(readings.ErrInvalid, "The model is on another machine, and Stemma runs with --offline.")
	} else if r.Model == nil {
		return readings.Refuse(readings.ErrInvalid, "No model is set. Start Stemma with --model-url.")
	}
	r.Model.Wake()
	return nil
}

func (r *Runner) askModel(ctx context.Context, wanted graph.ModelJob) (graph.Key, error) {
	if err := r.wakeModel(); err != nil {
		return "", err
	}
	var job *graph.ModelJob
	err := r.Graph.Update(ctx, "", func(tx *graph.Tx) (err error) {
		job, err = r.startModelJob(ctx, tx, wanted, true)
		return err
	})
	if err != nil {
		return "", err
	}
	return job.Key, r.Enqueue(ctx, job)
}

// WantClaims sets the model on a source's current text, in the change that files a copy of it. It gives the job, or nil.
func (r *Runner) WantClaims(ctx context.Context, tx *graph.Tx, source *graph.Source, background bool) (job *graph.ModelJob, err error) {
	if r.Model != nil && !source.Sample {
		wanted := graph.ModelJob{Meta: graph.Meta{Key: graph.ModelJobKey(source.Key)}, Source: source.Key, Text: source.CurrentText, Background: background}
		job, err = r.startModelJob(ctx, tx, wanted, false)
	}
	return job, err
}

// startModelJob begins at the first part, unless the same text is being read, or has been and is not wanted again.
// Replies are kept, so the parts that went well before cost nothing.
func (r *Runner) startModelJob(ctx context.Context, tx *graph.Tx, wanted graph.ModelJob, again bool) (*graph.ModelJob, error) {
	job, err := graph.LoadOrNew[graph.ModelJob](ctx, r.Graph, wanted.Key)
	if err != nil {
		return nil, err
	}
	if job.Text == wanted.Text && (job.State == graph.SubmissionPending || job.State == graph.SubmissionDone && !again) {
		return job, nil
	}
	fresh := &graph.ModelJob{
		Meta: job.Meta, Source: wanted.Source, Instance: wanted.Instance, Text: wanted.Text, Background: wanted.Background,
		State: graph.SubmissionPending, Round: job.Round + 1, Updated: tx.Now,
	}
	if job.Text == wanted.Text {
		fresh.Added, fresh.Reworded = job.Added, job.Reworded
	}
	tx.Put(fresh)
	return fresh, nil
}

// modelStep takes a model's job through its next part. It snoozes between parts, which lets a draft go first.
type modelStep struct {
	Job   graph.Key `json:"job"`
	Round int       `json:"round"`
}

// Kind names the job to River.
func (modelStep) Kind() string { return "model" }

// Enqueue makes sure that each pending job has a step queued. It passes over nil.
func (r *Runner) Enqueue(ctx context.Context, records ...*graph.ModelJob) error {
	var steps []river.InsertManyParams
	for _, job := range records {
		if job == nil || job.State != graph.SubmissionPending {
			continue
		}
		opts := &river.InsertOpts{Queue: jobs.QueueModel, Priority: jobs.PriorityPeriodic, UniqueOpts: jobs.UniqueWhileUnfinished()}
		if job.Instance != "" {
			opts.Priority = jobs.PriorityPerson
		} else if job.Background {
			opts.Priority = jobs.PriorityBackground
		}
		steps = append(steps, river.InsertManyParams{Args: modelStep{Job: job.Key, Round: job.Round}, InsertOpts: opts})
	}
	return r.Jobs.Insert(ctx, steps...)
}

// Sweep takes up, where they stopped, the failed jobs whose time has come, and queues what a crash left.
func (r *Runner) Sweep(ctx context.Context) error {
	if r.Model == nil {
		return nil
	}
	const batch = 200
	waiting, err := graph.ModelJobsByRetry.Page(ctx, r.Graph, graph.Paging{Limit: batch}, string(graph.SubmissionFailed))
	if err != nil {
		return err
	}
	for _, due := range waiting.Items {
		if due.RetryAt.Std().After(r.Graph.Now()) {
			break
		}
		if err := r.amendModelJob(ctx, due, func(_ *graph.Tx, job *graph.ModelJob) error {
			job.State, job.Round, job.RetryAt = graph.SubmissionPending, job.Round+1, ""
			return nil
		}); err != nil {
			return err
		}
	}
	enqueue := func(page []*graph.ModelJob) error { return r.Enqueue(ctx, page...) }
	return graph.ModelJobsByState.EachPage(ctx, r.Graph, batch, enqueue, string(graph.SubmissionPending))
}

// amendModelJob edits a job, unless it has moved on since it was read. That makes every step harmless to repeat.
func (r *Runner) amendModelJob(ctx context.Context, read *graph.ModelJob, edit func(*graph.Tx, *graph.ModelJob) error) error {
	return r.Graph.Update(ctx, "", func(tx *graph.Tx) error {
		job, err := graph.Load[graph.ModelJob](ctx, r.Graph, read.Key)
		if err != nil || job.Revision != read.Revision {
			return err
		}
		job.Model, job.Updated = r.Model.Name(), tx.Now
		tx.Put(job)
		return edit(tx, job)
	})
}

type modelWorker struct {
	river.WorkerDefaults[modelStep]

	runner *Runner
}

// Timeout leaves the model its time, and the worker some to write what came of it.
func (*modelWorker) Timeout(*river.Job[modelStep]) time.Duration {
	return remote.Patience + time.Minute
}

// Work is called by River.
func (w *modelWorker) Work(ctx context.Context, step *river.Job[modelStep]) error {
	r := w.runner
	job, err := graph.Load[graph.ModelJob](ctx, r.Graph, step.Args.Job)
	switch {
	case errors.Is(err, graph.ErrNotFound):
		return river.JobCancel(err)
	case err != nil:
	case job.State != graph.SubmissionPending || job.Round != step.Args.Round:
		return nil
	case jobs.Spent(step.JobRow, jobs.MaxAttempts):
		err = r.fallBack(ctx, job, jobs.Hopeless("Stemma kept failing in the middle of this; the server's log has the cause"))
	default:
		if err = r.stepModelJob(ctx, job); err != nil && ctx.Err() == nil {
			err = r.fallBack(ctx, job, err)
		}
	}
	if err == nil {
		return river.JobSnooze(0)
	} else if ctx.Err() == nil && !errors.Is(err, graph.ErrUnavailable) {
		r.Log.WarnContext(ctx, "a job for the model will be tried again", "error", err)
	}
	return jobs.Outcome(ctx, err)
}

func (r *Runner) stepModelJob(ctx context.Context, job *graph.ModelJob) error {
	source, err := graph.Load[graph.Source](ctx, r.Graph, job.Source)
	if err != nil {
		return err
	} else if source.CurrentText == "" {
		return jobs.Hopeless("the source no longer has a text of its own")
	}
	text, err := r.Blobs.Text(ctx, source.CurrentText)
	if err != nil {
		return err
	}
	parts, step := remote.ClaimParts(text), r.stepClaims
	if job.Instance != "" {
		parts, step = r.Model.ReadingParts(text), r.stepDraft
	}
	given := parts[:min(len(parts), remote.MostParts)]
	if job.Text == source.CurrentText && job.Parts == len(given) {
		return step(ctx, job, text, given)
	}
	// The job is new, or the text or the model's context has changed under it.
	return r.amendModelJob(ctx, job, func(_ *graph.Tx, job *graph.ModelJob) error {
		job.Text, job.Parts, job.Truncated = source.CurrentText, len(given), len(given) < len(parts)
		job.Part, job.Missed, job.Dropped, job.Evidence = 0, 0, 0, nil
		return nil
	})
}

// A model that can answer none of so many parts will not answer the rest.
const mostMissedAtFirst = 3

// fallBack records that a part, or the whole job, came to nothing. It returns a cause that is Stemma's own, for River to try again.
func (r *Runner) fallBack(ctx context.Context, read *graph.ModelJob, cause error) error {
	failure, fromModel := errors.AsType[*remote.Failure](cause)
	if _, refused := errors.AsType[*readings.Refusal](cause); !fromModel && !refused && !jobs.IsFinal(cause) {
		return cause
	}
	return r.amendModelJob(ctx, read, func(tx *graph.Tx, job *graph.ModelJob) error {
		job.State, job.Problem = graph.SubmissionFailed, cause.Error()
		switch {
		case !fromModel:
		case failure.Kind == remote.OverBudget:
			job.RetryAt = graph.TimeOf(failure.Until)
		case failure.Kind == remote.Unavailable && job.Retries < jobs.MaxRetries:
			job.RetryAt = max(jobs.RetryAt(tx.Now, job.Retries), graph.TimeOf(failure.Until))
			job.Retries++
		case failure.Kind == remote.Unusable && job.Part < job.Parts && (job.Instance == "" || job.Parts > 1):
			job.Part, job.Missed = job.Part+1, job.Missed+1
			if job.Missed < min(job.Parts, mostMissedAtFirst) || job.Missed < job.Part {
				job.State = graph.SubmissionPending
			}
		}
		return nil
	})
}

package ingest

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/assist/model/remote"
	"stemma/readings/disputes"
	"stemma/readings/instances"
)

// One worker asks the model, since a local server answers one request at a time.
const queueModel = "model"

// Model gives the client of the model that is set, or nil.
func (p *Pipeline) Model() *remote.Client { return p.model }

// usesModel lets an offline Stemma use a model on its own machine.
func (c Config) usesModel() bool { return c.Model.URL != "" && (!c.Offline || c.Model.Local()) }

// AskForClaims has the model read a source's current text.
func (p *Pipeline) AskForClaims(ctx context.Context, source *graph.Source) (graph.Key, error) {
	if source.CurrentText == "" {
		return "", readings.Refuse(readings.ErrInvalid, "This source has no text for a model to read. Attach a file to it first.")
	}
	return p.askModel(ctx, graph.ModelJob{Meta: graph.Meta{Key: graph.ModelJobKey(source.Key)}, Source: source.Key, Text: source.CurrentText})
}

// AskForDraft has the model draft a reading of an instance.
func (p *Pipeline) AskForDraft(ctx context.Context, instance graph.Key) (graph.Key, error) {
	read, err := p.instances().Draftable(ctx, instance)
	if err != nil {
		return "", err
	}
	return p.askModel(ctx, graph.ModelJob{Meta: graph.Meta{Key: graph.ModelJobKey(instance)}, Source: read.Source.Key, Instance: instance, Text: read.Source.CurrentText})
}

// RetryModelJobs starts every failed job again.
func (p *Pipeline) RetryModelJobs(ctx context.Context) error {
	failed, err := graph.ModelJobsByState.All(ctx, p.graph, string(graph.SubmissionFailed))
	for _, job := range failed {
		if _, err := p.askModel(ctx, *job); err != nil {
			return err
		}
	}
	return err
}

func (p *Pipeline) instances() instances.Service {
	return instances.Service{Library: readings.Library{Graph: p.graph, Blobs: p.blobs}}
}

func (p *Pipeline) disputes() disputes.Service {
	return disputes.Service{Library: readings.Library{Graph: p.graph, Blobs: p.blobs}}
}

// wakeModel readies the model for a person's request, or says why there is none to ask.
func (p *Pipeline) wakeModel() error {
	if p.model == nil && p.config.Model.URL != "" {
		return readings.Refuse(readings.ErrInvalid, "The model is on another machine, and Stemma runs with --offline.")
	} else if p.model == nil {
		return readings.Refuse(readings.ErrInvalid, "No model is set. Start Stemma with --model-url.")
	}
	p.model.Wake()
	return nil
}

func (p *Pipeline) askModel(ctx context.Context, wanted graph.ModelJob) (graph.Key, error) {
	if err := p.wakeModel(); err != nil {
		return "", err
	}
	var job *graph.ModelJob
	err := p.graph.Update(ctx, "", func(tx *graph.Tx) (err error) {
		job, err = p.startModelJob(ctx, tx, wanted, true)
		return err
	})
	if err != nil {
		return "", err
	}
	return job.Key, p.enqueueModelJobs(ctx, job)
}

// wantClaims sets the model on a source's current text, in the change that files a copy of it. It gives the job, or nil.
func (p *Pipeline) wantClaims(ctx context.Context, tx *graph.Tx, source *graph.Source, background bool) (job *graph.ModelJob, err error) {
	if p.model != nil && !source.Sample {
		wanted := graph.ModelJob{Meta: graph.Meta{Key: graph.ModelJobKey(source.Key)}, Source: source.Key, Text: source.CurrentText, Background: background}
		job, err = p.startModelJob(ctx, tx, wanted, false)
	}
	return job, err
}

// startModelJob begins at the first part, unless the same text is being read, or has been and is not wanted again.
// Replies are kept, so the parts that went well before cost nothing.
func (p *Pipeline) startModelJob(ctx context.Context, tx *graph.Tx, wanted graph.ModelJob, again bool) (*graph.ModelJob, error) {
	job, err := graph.Load[graph.ModelJob](ctx, p.graph, wanted.Key)
	if errors.Is(err, graph.ErrNotFound) {
		job = &graph.ModelJob{Meta: graph.Meta{Key: wanted.Key}}
	} else if err != nil {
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

func (p *Pipeline) enqueueModelJobs(ctx context.Context, jobs ...*graph.ModelJob) error {
	var steps []river.InsertManyParams
	for _, job := range jobs {
		if job == nil || job.State != graph.SubmissionPending {
			continue
		}
		opts := &river.InsertOpts{Queue: queueModel, Priority: priorityPeriodic, UniqueOpts: uniqueWhileUnfinished()}
		if job.Instance != "" {
			opts.Priority = priorityPerson
		} else if job.Background {
			opts.Priority = priorityBackground
		}
		steps = append(steps, river.InsertManyParams{Args: modelStep{Job: job.Key, Round: job.Round}, InsertOpts: opts})
	}
	return p.queue(ctx, steps...)
}

// sweepModelJobs takes up, where they stopped, the failed jobs whose time has come, and queues what a crash left.
func (p *Pipeline) sweepModelJobs(ctx context.Context) error {
	if p.model == nil {
		return nil
	}
	const batch = 200
	waiting, err := graph.ModelJobsByRetry.Page(ctx, p.graph, graph.Paging{Limit: batch}, string(graph.SubmissionFailed))
	if err != nil {
		return err
	}
	for _, due := range waiting.Items {
		if due.RetryAt.Std().After(p.graph.Now()) {
			break
		}
		if err := p.amendModelJob(ctx, due, func(_ *graph.Tx, job *graph.ModelJob) error {
			job.State, job.Round, job.RetryAt = graph.SubmissionPending, job.Round+1, ""
			return nil
		}); err != nil {
			return err
		}
	}
	for paging := (graph.Paging{Limit: batch}); ; {
		page, err := graph.ModelJobsByState.Page(ctx, p.graph, paging, string(graph.SubmissionPending))
		if err != nil {
			return err
		}
		if err := p.enqueueModelJobs(ctx, page.Items...); err != nil || page.Next == "" {
			return err
		}
		paging.Cursor = page.Next
	}
}

// amendModelJob edits a job, unless it has moved on since it was read. That makes every step harmless to repeat.
func (p *Pipeline) amendModelJob(ctx context.Context, read *graph.ModelJob, edit func(*graph.Tx, *graph.ModelJob) error) error {
	return p.graph.Update(ctx, "", func(tx *graph.Tx) error {
		job, err := graph.Load[graph.ModelJob](ctx, p.graph, read.Key)
		if err != nil || job.Revision != read.Revision {
			return err
		}
		job.Model, job.Updated = p.model.Name(), tx.Now
		tx.Put(job)
		return edit(tx, job)
	})
}

type modelWorker struct {
	river.WorkerDefaults[modelStep]

	pipeline *Pipeline
}

// Timeout leaves the model its time, and the worker some to write what came of it.
func (*modelWorker) Timeout(*river.Job[modelStep]) time.Duration {
	return remote.Patience + time.Minute
}

// Work is called by River.
func (w *modelWorker) Work(ctx context.Context, step *river.Job[modelStep]) error {
	p := w.pipeline
	job, err := graph.Load[graph.ModelJob](ctx, p.graph, step.Args.Job)
	switch {
	case errors.Is(err, graph.ErrNotFound):
		return river.JobCancel(err)
	case err != nil:
	case job.State != graph.SubmissionPending || job.Round != step.Args.Round:
		return nil
	case spent(step.JobRow, maxAttempts):
		err = p.fallBack(ctx, job, hopeless("Stemma kept failing in the middle of this; the server's log has the cause"))
	default:
		if err = p.stepModelJob(ctx, job); err != nil && ctx.Err() == nil {
			err = p.fallBack(ctx, job, err)
		}
	}
	switch {
	case err == nil:
		return river.JobSnooze(0)
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case errors.Is(err, graph.ErrUnavailable):
		return river.JobSnooze(longestSnooze)
	}
	p.log.WarnContext(ctx, "a job for the model will be tried again", "error", err)
	return err
}

func (p *Pipeline) stepModelJob(ctx context.Context, job *graph.ModelJob) error {
	source, err := graph.Load[graph.Source](ctx, p.graph, job.Source)
	if err != nil {
		return err
	} else if source.CurrentText == "" {
		return hopeless("the source no longer has a text of its own")
	}
	text, err := p.blobs.Text(ctx, source.CurrentText)
	if err != nil {
		return err
	}
	parts, step := remote.ClaimParts(text), p.stepClaims
	if job.Instance != "" {
		parts, step = p.model.ReadingParts(text), p.stepDraft
	}
	given := parts[:min(len(parts), remote.MostParts)]
	if job.Text == source.CurrentText && job.Parts == len(given) {
		return step(ctx, job, text, given)
	}
	// The job is new, or the text or the model's context has changed under it.
	return p.amendModelJob(ctx, job, func(_ *graph.Tx, job *graph.ModelJob) error {
		job.Text, job.Parts, job.Truncated = source.CurrentText, len(given), len(given) < len(parts)
		job.Part, job.Missed, job.Dropped, job.Evidence = 0, 0, 0, nil
		return nil
	})
}

// A model that can answer none of so many parts will not answer the rest.
const mostMissedAtFirst = 3

// fallBack records that a part, or the whole job, came to nothing. It returns a cause that is Stemma's own, for River to try again.
func (p *Pipeline) fallBack(ctx context.Context, read *graph.ModelJob, cause error) error {
	failure, fromModel := errors.AsType[*remote.Failure](cause)
	if _, refused := errors.AsType[*readings.Refusal](cause); !fromModel && !refused && !isFinal(cause) {
		return cause
	}
	return p.amendModelJob(ctx, read, func(tx *graph.Tx, job *graph.ModelJob) error {
		job.State, job.Problem = graph.SubmissionFailed, cause.Error()
		switch {
		case !fromModel:
		case failure.Kind == remote.OverBudget:
			job.RetryAt = graph.TimeOf(failure.Until)
		case failure.Kind == remote.Unavailable && job.Retries < maxRetries:
			job.RetryAt = max(graph.TimeOf(tx.Now.Std().Add(firstRetry<<(2*job.Retries))), graph.TimeOf(failure.Until))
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

package ingest

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"stemma/graph"
	"stemma/ingest/fetch"
)

// How often at least the graph is asked which watches and papers are due. What is due is told by
// the records and not by River's clock, which starts anew with each process.
const (
	watchTick = time.Minute
	checkTick = time.Hour
)

func (p *Pipeline) addWatchWorkers(workers *river.Workers) {
	river.AddWorker(workers, &arxivWorker[watchesJob]{pipeline: p, work: p.startDueLooks})
	river.AddWorker(workers, &arxivWorker[lookJob]{pipeline: p, work: p.look})
	river.AddWorker(workers, &arxivWorker[papersJob]{pipeline: p, work: p.checkPapers})
	river.AddWorker(workers, &arxivWorker[versionJob]{pipeline: p, work: p.checkVersion})
}

func (p *Pipeline) watchJobs() []*river.PeriodicJob {
	every := func(interval time.Duration, job river.JobArgs) *river.PeriodicJob {
		return river.NewPeriodicJob(river.PeriodicInterval(interval),
			func() (river.JobArgs, *river.InsertOpts) { return job, nil }, &river.PeriodicJobOpts{RunOnStart: true})
	}
	return []*river.PeriodicJob{
		every(min(p.config.WatchEvery, watchTick), watchesJob{}),
		every(min(p.config.CheckEvery, checkTick), papersJob{}),
	}
}

func inArxivQueue(priority int) river.InsertOpts {
	return river.InsertOpts{Queue: queueArxiv, Priority: priority, UniqueOpts: uniqueWhileUnfinished(), MaxAttempts: maxBackgroundAttempts}
}

func (p *Pipeline) insert(ctx context.Context, job river.JobArgs) error {
	return p.queue(ctx, river.InsertManyParams{Args: job})
}

// arxivWorker runs jobs that nobody waits for, and lets them sit out an outage of arXiv or of the graph.
type arxivWorker[Job river.JobArgs] struct {
	river.WorkerDefaults[Job]

	pipeline *Pipeline
	work     func(context.Context, *river.Job[Job]) error
}

// NextRetry is called by River.
func (w *arxivWorker[Job]) NextRetry(job *river.Job[Job]) time.Time {
	return time.Now().Add(w.pipeline.backoff(job.Attempt))
}

// Work is called by River.
func (w *arxivWorker[Job]) Work(ctx context.Context, job *river.Job[Job]) error {
	err := w.work(ctx, job)
	if busy, ok := errors.AsType[*fetch.Busy](err); ok {
		return river.JobSnooze(min(busy.Wait, longestBackgroundSnooze))
	}
	switch {
	case err != nil && errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case errors.Is(err, graph.ErrUnavailable):
		return river.JobSnooze(longestSnooze)
	}
	return err
}

// backoff doubles arXiv's interval with each failure, which at its own pace comes to 51 minutes at most.
func (p *Pipeline) backoff(failures int) time.Duration { return p.arxiv.Interval << min(failures, 10) }

// watchesJob starts the looks that are due, and queues again those that a crash left without a job.
type watchesJob struct{}

// Kind names the job to River.
func (watchesJob) Kind() string { return "watches" }

// InsertOpts is called by River.
func (watchesJob) InsertOpts() river.InsertOpts { return inArxivQueue(priorityPeriodic) }

func (p *Pipeline) startDueLooks(ctx context.Context, _ *river.Job[watchesJob]) error {
	watches, err := graph.WatchesByCreated.All(ctx, p.graph)
	for _, read := range watches {
		_, failed := p.editWatch(ctx, "", read.Key, func(tx *graph.Tx, watch *graph.Watch) error {
			if !watch.Paused && watch.Look == nil && p.olderThan(watch.Looked, p.config.WatchEvery) {
				setGoing(tx, watch)
			}
			return nil
		})
		if !errors.Is(failed, graph.ErrNotFound) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (p *Pipeline) olderThan(at graph.Time, age time.Duration) bool {
	return !at.Std().After(p.graph.Now().Add(-age))
}

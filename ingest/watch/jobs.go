package watch

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv"
	"stemma/ingest/jobs"
)

// Schedule asks the graph at least once a minute which watches are due. That is told by
// the records and not by River's clock, which starts anew with each process.
func Schedule(every time.Duration) *river.PeriodicJob {
	return jobs.Every(min(every, time.Minute), watchesJob{})
}

// AddWorkers registers the watches' kinds of job.
func (w *Watcher) AddWorkers(workers *river.Workers) {
	arxiv.AddWorker(workers, w.Arxiv, w.startDueLooks)
	arxiv.AddWorker(workers, w.Arxiv, w.look)
}

// watchesJob starts the looks that are due, and queues again those that a crash left without a job.
type watchesJob struct{}

// Kind names the job to River.
func (watchesJob) Kind() string { return "watches" }

// InsertOpts is called by River.
func (watchesJob) InsertOpts() river.InsertOpts { return arxiv.InQueue(jobs.PriorityPeriodic) }

func (w *Watcher) startDueLooks(ctx context.Context, _ *river.Job[watchesJob]) error {
	watches, err := graph.WatchesByCreated.All(ctx, w.Graph)
	for _, read := range watches {
		_, failed := w.editWatch(ctx, "", read.Key, func(tx *graph.Tx, watch *graph.Watch) error {
			if !watch.Paused && watch.Look == nil && w.olderThan(watch.Looked, w.Every) {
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

func (w *Watcher) olderThan(at graph.Time, age time.Duration) bool {
	return !at.Std().After(w.Graph.Now().Add(-age))
}

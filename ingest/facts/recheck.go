package ingest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"stemma/graph"
	"stemma/ingest/fetch"
)

const (
	defaultCheckEvery = 7 * 24 * time.Hour
	// recheckTick is how often the job looks whether any source is due, which costs one read of an index.
	recheckTick = time.Minute
	// A run takes up no further source after recheckSpan, and so ends well within a job's time.
	recheckBatch = 25
	recheckSpan  = 20 * time.Second
)

// recheckJob looks up again the sources whose facts are oldest.
type recheckJob struct{}

// Kind names the job to River.
func (recheckJob) Kind() string { return "recheck" }

func (p *Pipeline) recheckSchedule() *river.PeriodicJob {
	return river.NewPeriodicJob(river.PeriodicInterval(min(recheckTick, p.config.CheckEvery)), func() (river.JobArgs, *river.InsertOpts) {
		return recheckJob{}, &river.InsertOpts{Queue: queueWeb, Priority: priorityPeriodic, MaxAttempts: maxAttempts, UniqueOpts: uniqueWhileUnfinished()}
	}, &river.PeriodicJobOpts{RunOnStart: true})
}

func (p *Pipeline) workRecheck(ctx context.Context, _ *river.Job[recheckJob]) error {
	more, err := p.recheck(ctx)
	if err == nil && more {
		return river.JobSnooze(p.config.HostInterval)
	}
	return err
}

// recheck takes one batch of the sources that are due, and reports whether to go on soon.
func (p *Pipeline) recheck(ctx context.Context) (more bool, err error) {
	start := p.graph.Now()
	due := graph.TimeOf(start.Add(-p.config.CheckEvery))
	page, err := graph.SourcesByCheck.Page(ctx, p.graph, graph.Paging{Limit: recheckBatch}, string(graph.SourceStored))
	if err != nil {
		return false, err
	}
	for _, source := range page.Items {
		if source.CheckTurn > due {
			return false, nil
		}
		if source.Added > p.opened && start.Sub(source.Added.Std()) < min(recheckTick, p.config.CheckEvery) {
			continue // what has just arrived is still its own submission's
		}
		if waits, err := p.someoneWaits(ctx); err != nil || waits || p.graph.Now().Sub(start) > recheckSpan {
			return true, err
		}
		if source.Sample {
			err = p.revise(ctx, source, func(tx *graph.Tx, source *graph.Source) {
				source.CheckTurn = tx.Now
				tx.Touch(source)
			})
		} else {
			err = p.check(ctx, source, due)
		}
		if _, busy := errors.AsType[*fetch.Busy](err); busy {
			return false, nil // the registry is being left alone, and the source keeps its place
		} else if _, noted := errors.AsType[*fetch.Failure](err); err != nil && !noted {
			return false, err
		}
		more = page.Next != ""
	}
	return more, nil
}

// someoneWaits reports whether a person's job needs the hosts that checks use.
func (p *Pipeline) someoneWaits(ctx context.Context) (bool, error) {
	listed, err := p.jobs.List(ctx, river.NewJobListParams().
		Queues(queueWeb).Priorities(priorityPerson).States(rivertype.JobStateAvailable, rivertype.JobStateRunning).First(1))
	if err != nil {
		return false, fmt.Errorf("list the jobs that people wait for: %w", err)
	}
	return len(listed.Jobs) > 0, nil
}

package jobs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// A process renews its jobs and turns at every beat. What goes a lease without that was left by one that died.
// River's own rescue waits out the longest time that a job may take.
const (
	beat  = time.Second
	lease = 5 * time.Second
)

// jobClock is a database's SQL for the time, and for a lease ago, as River writes them.
type jobClock struct{ now, leaseAgo string }

// Attempt is one run of a job that has ended. A job that only waits has no Err.
type Attempt struct {
	Kind, Queue string
	Took        time.Duration
	Err         error
}

// running is River middleware that knows which jobs this process works on.
type running struct {
	river.MiddlewareDefaults

	ended func(Attempt)
	mutex sync.Mutex
	jobs  map[*rivertype.JobRow]bool
}

// Work is called by River.
func (r *running) Work(ctx context.Context, job *rivertype.JobRow, work func(context.Context) error) error {
	r.mutex.Lock()
	r.jobs[job] = true
	r.mutex.Unlock()
	defer func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		delete(r.jobs, job)
	}()
	start := time.Now()
	err := work(ctx)
	if attempt := (Attempt{Kind: job.Kind, Queue: publicName(job.Queue), Took: time.Since(start)}); r.ended != nil && job.Queue != QueueAudit {
		if _, waits := errors.AsType[*river.JobSnoozeError](err); !waits {
			attempt.Err = err
		}
		r.ended(attempt)
	}
	return err
}

func (r *running) renew(ctx context.Context, db *sql.DB, clock jobClock) error {
	r.mutex.Lock()
	jobs := slices.Collect(maps.Keys(r.jobs))
	r.mutex.Unlock()
	renew := fmt.Sprintf(`UPDATE river_job SET attempted_at = %s WHERE id = $1 AND state = 'running'`, clock.now) //nolint:gosec // a constant
	for _, job := range jobs {
		if _, err := db.ExecContext(ctx, renew, job.ID); err != nil {
			return err
		}
	}
	return nil
}

// reclaim leaves the attempt counted, with no error beside it.
func (q *Queue) reclaim(ctx context.Context) error {
	_, err := q.db.ExecContext(ctx, `UPDATE river_job SET state = 'available' WHERE state = 'running' AND attempted_at < `+q.clock.leaseAgo) //nolint:gosec // a constant
	return err
}

func (q *Queue) keepBeating(ctx context.Context, log *slog.Logger) {
	var failed time.Time
	for ctx.Err() == nil {
		beating, cancel := context.WithTimeout(ctx, lease)
		err := errors.Join(q.running.renew(beating, q.db, q.clock), q.Turns.renew(beating))
		// After an outage the other processes too need time to renew theirs.
		if err == nil && time.Since(failed) > lease {
			err = q.reclaim(beating)
		}
		if cancel(); err != nil && ctx.Err() == nil {
			if time.Since(failed) > 2*lease {
				log.WarnContext(ctx, "the job database cannot be written; Stemma will keep trying", "error", err)
			}
			failed = time.Now()
		}
		select {
		case <-ctx.Done():
		case <-time.After(beat):
		}
	}
}

// Failures counts the job's earlier attempts that ended in an error.
func Failures(job *rivertype.JobRow) int { return len(job.Errors) }

// Interruptions counts the job's earlier attempts that never ended, because their process died.
func Interruptions(job *rivertype.JobRow) int { return job.Attempt - 1 - Failures(job) }

// Resumes reports whether a queue has a job that is due or under way again, after an attempt that never ended.
func (q *Queue) Resumes(ctx context.Context, queue string) (bool, error) {
	const most = 10_000 // River lists no more at a time.
	tried, err := q.List(ctx, river.NewJobListParams().Queues(queue).States(rivertype.JobStateAvailable, rivertype.JobStateRunning).Where("attempt > 0").First(most))
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(tried.Jobs, func(job *rivertype.JobRow) bool {
		if job.State == rivertype.JobStateAvailable {
			job.Attempt++ // as it will be once it runs
		}
		return Interruptions(job) > 0
	}), nil
}

package jobs

import (
	"context"

	"github.com/riverqueue/river"
)

const raisePriority = `UPDATE river_job SET priority = $1 WHERE id = $2`

// Hasten is Insert for unique jobs that somebody waits for. One that is queued already moves up to the new priority.
// It gives the jobs' ids, in order.
func (q *Queue) Hasten(ctx context.Context, jobs ...river.InsertManyParams) ([]int64, error) {
	if len(jobs) == 0 {
		return nil, nil
	}
	inserted, err := q.river.InsertMany(ctx, jobs)
	ids := make([]int64, len(inserted))
	for i, result := range inserted {
		if ids[i] = result.Job.ID; err == nil && result.Job.Priority > jobs[i].InsertOpts.Priority {
			_, err = q.db.ExecContext(ctx, raisePriority, jobs[i].InsertOpts.Priority, ids[i])
		}
	}
	return ids, outage("queue a job", err)
}

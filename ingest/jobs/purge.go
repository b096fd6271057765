package jobs

import "context"

// Neither table says which source a row is about, and nothing in them is needed: replies are only kept to spare tokens.
const (
	forgetReplies   = `DELETE FROM model_reply`
	forgetEndedJobs = `DELETE FROM river_job WHERE state IN ('cancelled', 'completed', 'discarded')`
)

// Purge forgets a model's replies and the jobs that have ended, since both can quote a source.
func (q *Queue) Purge(ctx context.Context) error {
	for _, statement := range []string{forgetReplies, forgetEndedJobs} {
		if _, err := q.db.ExecContext(ctx, statement); err != nil {
			return outage("forget replies and ended jobs", err)
		}
	}
	if q.clock != sqliteClock {
		return nil
	}
	// Deleted rows stay in free pages and in the write-ahead log. The one connection has no reader to wait for.
	_, err := q.db.ExecContext(ctx, `VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
	return outage("write the job database anew", err)
}

package ingest

import "context"

// PurgeJobs rids the job database of all that could quote a source which was removed.
func (p *Pipeline) PurgeJobs(ctx context.Context) error { return p.jobs.Purge(ctx) }

package ingest

import (
	"context"

	"github.com/riverqueue/river/rivertype"

	"stemma/graph"
	"stemma/ingest/intake"
	"stemma/ingest/jobs"
)

// leaveSmallLane sends a small document to the main lane if a crash may have a document as its cause. Nobody can tell which of the two
// that were being divided killed the process, so all go one at a time until that is settled, and only the guilty one uses up its attempts.
func (s *stages) leaveSmallLane(ctx context.Context, read *graph.Submission, job *rivertype.JobRow) (moved bool, err error) {
	if job.Queue != jobs.QueueDivideSmall {
		return false, nil
	}
	if jobs.Interruptions(job) == 0 {
		if suspect, err := s.jobs.Resumes(ctx, jobs.QueueDivide); err != nil || !suspect {
			return false, err
		}
	}
	return true, s.intake.Amend(ctx, "", read, func(tx *graph.Tx, submission *graph.Submission) error {
		submission.Small = false
		intake.Save(tx, submission)
		return nil
	})
}

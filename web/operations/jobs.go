package operations

import (
	"context"
	"errors"

	"stemma/graph"
	"stemma/ingest/intake"
	"stemma/readings"
	"stemma/readings/background"
	"stemma/readings/view"
)

// JobBatch is what came of retrying or cancelling many submissions.
type JobBatch struct {
	Items   []background.Submission `json:"items" nullable:"false"`
	Refused []string                `json:"refused" nullable:"false" doc:"Why each of the others was left as it was."`
	Derived int                     `json:"derived,omitempty" doc:"How many failed derivations succeeded this time."`
}

// jobControl is the pipeline's Retry or Cancel.
type jobControl func(ctx context.Context, by, key graph.Key) (*graph.Submission, error)

// Jobs lists and counts submissions, and adds the one reason for waiting that no job records. It lists the failed derivations too.
func (s *Site) Jobs(ctx context.Context, caller readings.Caller, state graph.SubmissionState, cursor string, limit int) (background.Jobs, error) {
	jobs, err := s.Background.Jobs(ctx, caller, state, cursor, limit)
	if err != nil {
		return jobs, err
	}
	for i, job := range jobs.Items {
		if s.Offline && job.State == graph.SubmissionPending && job.Stage != graph.StageDivide {
			jobs.Items[i].Problem = "it needs the network, and Stemma runs with --offline"
		}
	}
	failures, err := s.Followers.Failures(ctx)
	if err != nil {
		return jobs, err
	}
	jobs.Derivations, err = s.Background.Failures(ctx, failures)
	return jobs, err
}

// RetryJob starts again a submission that failed, was cancelled or has warnings.
func (s *Site) RetryJob(ctx context.Context, caller readings.Caller, key graph.Key) (background.Submission, error) {
	return s.submit(ctx, caller, func() (*graph.Submission, error) { return s.Pipeline.Intake.Retry(ctx, caller.Key(), key) })
}

// CancelJob stops a submission that is pending, or would be tried again unasked.
func (s *Site) CancelJob(ctx context.Context, caller readings.Caller, key graph.Key) (background.Submission, error) {
	return s.submit(ctx, caller, func() (*graph.Submission, error) { return s.Pipeline.Intake.Cancel(ctx, caller.Key(), key) })
}

// RetryJobs starts again every failed submission and derivation, or else every cancelled submission.
func (s *Site) RetryJobs(ctx context.Context, caller readings.Caller, cancelled bool) (JobBatch, error) {
	if cancelled {
		return s.controlJobs(ctx, caller, graph.SubmissionCancelled, s.Pipeline.Intake.Retry)
	}
	batch, err := s.controlJobs(ctx, caller, graph.SubmissionFailed, s.Pipeline.Intake.Retry)
	if err == nil {
		err = s.retryFailures(ctx, &batch)
	}
	return batch, err
}

// CancelJobs stops every pending submission.
func (s *Site) CancelJobs(ctx context.Context, caller readings.Caller) (JobBatch, error) {
	return s.controlJobs(ctx, caller, graph.SubmissionPending, s.Pipeline.Intake.Cancel)
}

func (s *Site) controlJobs(ctx context.Context, caller readings.Caller, state graph.SubmissionState, control jobControl) (JobBatch, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return JobBatch{}, err
	}
	// All are read before any is touched, or one that soon fails again would be met twice.
	records, err := graph.SubmissionsByState.All(ctx, s.Graph, string(state))
	if err != nil {
		return JobBatch{}, err
	}
	batch := JobBatch{Refused: []string{}}
	var changed []*graph.Submission
	for _, record := range records {
		switch record, err := control(ctx, caller.Key(), record.Key); {
		case err == nil:
			changed = append(changed, record)
		case errors.Is(err, intake.ErrBadRef):
			batch.Refused = append(batch.Refused, err.Error())
		case !errors.Is(err, intake.ErrWrongState): // one that has ended meanwhile needs nothing
			return JobBatch{}, err
		}
	}
	batch.Items, err = s.Background.ShowSubmissions(ctx, changed...)
	return batch, err
}

// Reprocess divides a source's stored copies again: those that an older segmenter divided, or with force all.
func (s *Site) Reprocess(ctx context.Context, caller readings.Caller, id string, force bool) (view.List[background.Submission], error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return view.List[background.Submission]{}, err
	}
	source, err := s.Graph.FindSource(ctx, id)
	if err != nil {
		return view.List[background.Submission]{}, err
	}
	records, err := s.Pipeline.Intake.Reprocess(ctx, caller.Key(), source, force)
	if err != nil {
		return view.List[background.Submission]{}, err
	}
	shown, err := s.Background.ShowSubmissions(ctx, records...)
	return view.List[background.Submission]{Items: shown}, err
}

package ingest

import (
	"context"

	"stemma/graph"
)

// amend edits a submission, unless it has moved on since it was read. That makes every job harmless to repeat.
func (p *Pipeline) amend(ctx context.Context, actor graph.Key, read *graph.Submission, edit func(*graph.Tx, *graph.Submission) error) error {
	return p.graph.Update(ctx, actor, func(tx *graph.Tx) error {
		submission, err := graph.Load[graph.Submission](ctx, p.graph, read.Key)
		if err != nil || !jobFor(read).isDue(submission) {
			return err
		}
		return edit(tx, submission)
	})
}

func save(tx *graph.Tx, submission *graph.Submission) {
	submission.Updated = tx.Now
	tx.Put(submission)
}

func advance(tx *graph.Tx, submission *graph.Submission, stage graph.Stage) {
	submission.Stage, submission.Problem = stage, ""
	save(tx, submission)
}

func finish(tx *graph.Tx, submission *graph.Submission) {
	submission.State, submission.Problem = graph.SubmissionDone, ""
	save(tx, submission)
}

// noteWait tells whoever watches the submission why it is held up.
func (p *Pipeline) noteWait(ctx context.Context, read *graph.Submission, problem string) error {
	if read.Problem == problem {
		return nil
	}
	return p.amend(ctx, "", read, func(tx *graph.Tx, submission *graph.Submission) error {
		submission.Problem = problem
		save(tx, submission)
		return nil
	})
}

package intake

import (
	"context"

	"stemma/graph"
)

// Amend edits a submission, unless it has moved on since it was read. That makes every job harmless to repeat.
func (in *Intake) Amend(ctx context.Context, actor graph.Key, read *graph.Submission, edit func(*graph.Tx, *graph.Submission) error) error {
	return in.Graph.Update(ctx, actor, func(tx *graph.Tx) error {
		submission, err := graph.Load[graph.Submission](ctx, in.Graph, read.Key)
		if err != nil || !jobFor(read).IsDue(submission) {
			return err
		}
		had := submission.Source
		if err := edit(tx, submission); err != nil {
			return err
		}
		if submission.Source != had {
			return in.collect(ctx, tx, submission, submission.Collections)
		}
		if submission.State == graph.SubmissionDone {
			submission.Collections = nil
		}
		return nil
	})
}

// Save writes a submission, and dates it.
func Save(tx *graph.Tx, submission *graph.Submission) {
	submission.Updated = tx.Now
	tx.Put(submission)
}

// Advance takes a submission to a stage.
func Advance(tx *graph.Tx, submission *graph.Submission, stage graph.Stage) {
	submission.Stage, submission.Problem = stage, ""
	Save(tx, submission)
}

// Finish ends a submission as done.
func Finish(tx *graph.Tx, submission *graph.Submission) {
	submission.State, submission.Problem = graph.SubmissionDone, ""
	Save(tx, submission)
}

// NoteWait tells whoever watches the submission why it is held up.
func (in *Intake) NoteWait(ctx context.Context, read *graph.Submission, problem string) error {
	if read.Problem == problem {
		return nil
	}
	return in.Amend(ctx, "", read, func(tx *graph.Tx, submission *graph.Submission) error {
		submission.Problem = problem
		Save(tx, submission)
		return nil
	})
}

// NextAddress gives the address that a submission tries next, or "".
func NextAddress(submission *graph.Submission) string {
	if len(submission.Addresses) == 0 {
		return ""
	}
	return submission.Addresses[0]
}

// PassAddress counts that address as tried.
func PassAddress(submission *graph.Submission) {
	submission.Tried = append(submission.Tried, NextAddress(submission))
	submission.Addresses = submission.Addresses[min(1, len(submission.Addresses)):]
}

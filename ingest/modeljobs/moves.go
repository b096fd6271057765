package modeljobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"stemma/graph"
	"stemma/ingest/jobs"
	"stemma/readings"
	"stemma/readings/assist/model/remote"
	"stemma/readings/disputes"
	"stemma/readings/disputes/protocol"
	"stemma/segment"
)

// moveJob has the model make one move in a dispute.
type moveJob struct {
	Dispute graph.Key      `json:"dispute"`
	Ask     graph.ModelAsk `json:"ask"`
}

// Kind names the job to River.
func (moveJob) Kind() string { return "dispute_move" }

// AskForMove leaves the caller's due move in a dispute to the model.
func (r *Runner) AskForMove(ctx context.Context, caller readings.Caller, key graph.Key) error {
	if err := r.wakeModel(); err != nil {
		return err
	}
	if err := r.disputes().AskModel(ctx, caller, key); err != nil {
		return err
	}
	return r.FollowDispute(ctx, key)
}

// FollowDispute starts the moves that have fallen to the model.
func (r *Runner) FollowDispute(ctx context.Context, key graph.Key) error {
	c, err := disputes.LoadCase(ctx, r.Graph, key)
	if err != nil {
		return err
	}
	return r.followCase(ctx, c)
}

func (r *Runner) followCase(ctx context.Context, c disputes.Case) error {
	for _, ask := range c.Transcript.Asks {
		var err error
		switch {
		case ask.Problem != "":
		case r.Model == nil:
			err = r.disputes().GiveUpAsk(ctx, c.Record.Key, ask, "no model is set")
		default:
			opts := &river.InsertOpts{Queue: jobs.QueueModel, Priority: jobs.PriorityPerson, UniqueOpts: jobs.UniqueWhileUnfinished()}
			err = r.Jobs.Insert(ctx, river.InsertManyParams{Args: moveJob{c.Record.Key, ask}, InsertOpts: opts})
		}
		if err != nil {
			return fmt.Errorf("queue a move for the model: %w", err)
		}
	}
	return nil
}

// SweepDisputes applies deadlines, and queues the moves that those or a crash left to the model.
func (r *Runner) SweepDisputes(ctx context.Context) error {
	if err := r.disputes().ExpireDisputes(ctx); err != nil || r.Model == nil {
		return err
	}
	cases, err := disputes.OpenCases(ctx, r.Graph)
	for _, c := range cases {
		if err := r.followCase(ctx, c); err != nil {
			return err
		}
	}
	return err
}

type moveWorker struct {
	river.WorkerDefaults[moveJob]

	runner *Runner
}

// Timeout leaves the model its time, and the worker some to write what came of it.
func (*moveWorker) Timeout(*river.Job[moveJob]) time.Duration { return remote.Patience + time.Minute }

// Work is called by River.
func (w *moveWorker) Work(ctx context.Context, job *river.Job[moveJob]) error {
	r, key, ask := w.runner, job.Args.Dispute, job.Args.Ask
	err := r.moveByModel(ctx, key, ask)
	_, fromModel := errors.AsType[*remote.Failure](err)
	_, refused := errors.AsType[*readings.Refusal](err)
	switch {
	case err == nil:
		return r.FollowDispute(ctx, key)
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case fromModel || refused:
		return r.disputes().GiveUpAsk(ctx, key, ask, err.Error())
	case errors.Is(err, graph.ErrUnavailable):
		return river.JobSnooze(jobs.LongestSnooze)
	case jobs.Try(job.JobRow) >= jobs.MaxAttempts:
		r.Log.WarnContext(ctx, "the model's move was given up", "error", err)
		return r.disputes().GiveUpAsk(ctx, key, ask, "Stemma kept failing in the middle of this; the server's log has the cause")
	}
	return err
}

func (r *Runner) moveByModel(ctx context.Context, key graph.Key, ask graph.ModelAsk) error {
	c, err := disputes.LoadCase(ctx, r.Graph, key)
	if err != nil || !c.Awaits(ask) {
		return err
	}
	brief, source, err := r.briefOf(ctx, c.Record)
	if err != nil {
		return err
	}
	brief.For, brief.Statements = ask.For, c.Game.SeenBy(ask.For)
	if question, ok := c.Game.Statement(ask.About); ok {
		brief.Statements = protocol.UpTo(c.Record.Terms, c.Transcript.Moves, question.About)
	}
	move, err := r.Model.Move(ctx, brief, c.Game, ask)
	if err != nil {
		return err
	}
	for i, passage := range move.Passages {
		move.Passages[i] = string(source) + "#" + passage
	}
	return r.disputes().MoveByModel(ctx, key, ask, r.Model.Name(), move)
}

// briefOf sets out the disputed record with one source's text: for a link, that of the source that is drawn on.
func (r *Runner) briefOf(ctx context.Context, record *graph.Dispute) (brief remote.Brief, read graph.Key, err error) {
	brief = remote.Brief{Dispute: record, Text: &segment.Text{}}
	subject, err := r.disputes().AtIssue(ctx, record)
	if err != nil {
		return brief, "", err
	}
	brief.Quote, brief.Grounds = subject.Quote, subject.Grounds
	sources := slices.Clone(record.Sources)
	if record.Subject.Label() == graph.LabelLink {
		slices.Reverse(sources)
	}
	for _, key := range sources {
		source, err := r.Graph.FindSource(ctx, string(key))
		if err != nil {
			return brief, "", err
		} else if source.CurrentText == "" {
			continue
		}
		if at, found := subject.AnchorIn(source.CurrentText); found {
			brief.At = &at
		}
		brief.Text, err = r.Blobs.Text(ctx, source.CurrentText)
		return brief, source.Key, err
	}
	return brief, "", nil
}

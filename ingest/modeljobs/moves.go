package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"stemma/graph"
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
func (p *Pipeline) AskForMove(ctx context.Context, caller readings.Caller, key graph.Key) error {
	if err := p.wakeModel(); err != nil {
		return err
	}
	if err := p.disputes().AskModel(ctx, caller, key); err != nil {
		return err
	}
	return p.FollowDispute(ctx, key)
}

// FollowDispute starts the moves that have fallen to the model.
func (p *Pipeline) FollowDispute(ctx context.Context, key graph.Key) error {
	c, err := disputes.LoadCase(ctx, p.graph, key)
	if err != nil {
		return err
	}
	return p.followCase(ctx, c)
}

func (p *Pipeline) followCase(ctx context.Context, c disputes.Case) error {
	for _, ask := range c.Transcript.Asks {
		var err error
		switch {
		case ask.Problem != "":
		case p.model == nil:
			err = p.disputes().GiveUpAsk(ctx, c.Record.Key, ask, "no model is set")
		default:
			opts := &river.InsertOpts{Queue: queueModel, Priority: priorityPerson, UniqueOpts: uniqueWhileUnfinished()}
			err = p.queue(ctx, river.InsertManyParams{Args: moveJob{c.Record.Key, ask}, InsertOpts: opts})
		}
		if err != nil {
			return fmt.Errorf("queue a move for the model: %w", err)
		}
	}
	return nil
}

// sweepDisputes applies deadlines, and queues the moves that those or a crash left to the model.
func (p *Pipeline) sweepDisputes(ctx context.Context) error {
	if err := p.disputes().ExpireDisputes(ctx); err != nil || p.model == nil {
		return err
	}
	cases, err := disputes.OpenCases(ctx, p.graph)
	for _, c := range cases {
		if err := p.followCase(ctx, c); err != nil {
			return err
		}
	}
	return err
}

type moveWorker struct {
	river.WorkerDefaults[moveJob]

	pipeline *Pipeline
}

// Timeout leaves the model its time, and the worker some to write what came of it.
func (*moveWorker) Timeout(*river.Job[moveJob]) time.Duration { return remote.Patience + time.Minute }

// Work is called by River.
func (w *moveWorker) Work(ctx context.Context, job *river.Job[moveJob]) error {
	p, key, ask := w.pipeline, job.Args.Dispute, job.Args.Ask
	err := p.moveByModel(ctx, key, ask)
	_, fromModel := errors.AsType[*remote.Failure](err)
	_, refused := errors.AsType[*readings.Refusal](err)
	switch {
	case err == nil:
		return p.FollowDispute(ctx, key)
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case fromModel || refused:
		return p.disputes().GiveUpAsk(ctx, key, ask, err.Error())
	case errors.Is(err, graph.ErrUnavailable):
		return river.JobSnooze(longestSnooze)
	case try(job.JobRow) >= maxAttempts:
		p.log.WarnContext(ctx, "the model's move was given up", "error", err)
		return p.disputes().GiveUpAsk(ctx, key, ask, "Stemma kept failing in the middle of this; the server's log has the cause")
	}
	return err
}

func (p *Pipeline) moveByModel(ctx context.Context, key graph.Key, ask graph.ModelAsk) error {
	c, err := disputes.LoadCase(ctx, p.graph, key)
	if err != nil || !c.Awaits(ask) {
		return err
	}
	brief, source, err := p.briefOf(ctx, c.Record)
	if err != nil {
		return err
	}
	brief.For, brief.Statements = ask.For, c.Game.SeenBy(ask.For)
	if question, ok := c.Game.Statement(ask.About); ok {
		brief.Statements = protocol.UpTo(c.Record.Terms, c.Transcript.Moves, question.About)
	}
	move, err := p.model.Move(ctx, brief, c.Game, ask)
	if err != nil {
		return err
	}
	for i, passage := range move.Passages {
		move.Passages[i] = string(source) + "#" + passage
	}
	return p.disputes().MoveByModel(ctx, key, ask, p.model.Name(), move)
}

// briefOf sets out the disputed record with one source's text: for a link, that of the source that is drawn on.
func (p *Pipeline) briefOf(ctx context.Context, record *graph.Dispute) (brief remote.Brief, read graph.Key, err error) {
	brief = remote.Brief{Dispute: record, Text: &segment.Text{}}
	subject, err := p.disputes().AtIssue(ctx, record)
	if err != nil {
		return brief, "", err
	}
	brief.Quote, brief.Grounds = subject.Quote, subject.Grounds
	sources := slices.Clone(record.Sources)
	if record.Subject.Label() == graph.LabelLink {
		slices.Reverse(sources)
	}
	for _, key := range sources {
		source, err := p.graph.FindSource(ctx, string(key))
		if err != nil {
			return brief, "", err
		} else if source.CurrentText == "" {
			continue
		}
		if at, found := subject.AnchorIn(source.CurrentText); found {
			brief.At = &at
		}
		brief.Text, err = p.blobs.Text(ctx, source.CurrentText)
		return brief, source.Key, err
	}
	return brief, "", nil
}

package disputes

import (
	"context"
	"errors"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/disputes/protocol"
)

// NewMove is a move as it is sent. Fields that its kind does not take are passed over.
type NewMove struct {
	Kind          graph.MoveKind      `json:"kind" doc:"One of the dispute's your_moves."`
	Text          string              `json:"text,omitempty" doc:"Markdown: a turn's reasoning, a question, an answer, a judge's reasons, a word in the discussion, or why you withdraw."`
	Crux          string              `json:"crux,omitempty" doc:"For turn: the one point on which the verdicts turn."`
	Passages      []string            `json:"passages,omitempty" doc:"For turn: ids of passages in the first source, or a source's id, # and a passage's. A verified quote cites its own."`
	Probabilities []graph.Probability `json:"probabilities,omitempty" doc:"For turn: whole percentages that add up to 100."`
	Adopts        bool                `json:"adopts,omitempty" doc:"For turn: you adopt the other's verdict."`
	Points        []NewPoint          `json:"points,omitempty" doc:"For argue: your claims. For object: a reply to each of the other side's, in order."`
	About         string              `json:"about,omitempty" doc:"A statement's id: the one to pick or ask about, the question to show, or the claim or objection that a debate's judge upholds."`
	Verdict       graph.Holding       `json:"verdict,omitempty" doc:"For sit, rule and vote. neither is no view, a draw, or an agreement rejected for no other verdict."`
	Confidence    int                 `json:"confidence,omitempty" doc:"From 1 to 100. A vote needs it."`
	Revision      string              `json:"revision,omitempty" doc:"The dispute's revision that you started from."`
}

// NewPoint is a claim, or the reply to one.
type NewPoint struct {
	Text     string `json:"text,omitempty" doc:"Markdown."`
	Concedes bool   `json:"concedes,omitempty" doc:"In a reply: you do not contest the claim."`
}

// Assistant labels a move that a person's assistant made for them.
const Assistant = "assistant"

var judgesMoves = []graph.MoveKind{graph.MoveSit, graph.MoveRule, graph.MoveVote, graph.MoveDiscuss}

// Move makes the caller's move in a dispute. With a model's name, it is labelled as that model's.
func (s Service) Move(ctx context.Context, caller readings.Caller, model string, key graph.Key, sent NewMove) error {
	if err := caller.RequireAccount(graph.RoleSteward); err != nil {
		return err
	}
	if (model != "" || caller.Account.Model) && slices.Contains(judgesMoves, sent.Kind) {
		return readings.Refuse(readings.ErrForbidden, "A model may argue, but only people judge or vote.")
	}
	if model != "" && sent.Kind == graph.MoveWithdraw {
		return readings.Refuse(readings.ErrForbidden, "A model may argue, but only the opener can withdraw a dispute.")
	}
	if err := s.expire(ctx, key); err != nil {
		return err
	}
	return s.Graph.Update(ctx, caller.Key(), s.onCase(ctx, key, func(tx *graph.Tx, c Case) error {
		if sent.Kind == graph.MoveAnswer && slices.ContainsFunc(c.Transcript.Asks, func(ask graph.ModelAsk) bool {
			return ask.For == tx.Actor && ask.Kind == graph.MoveAnswer && ask.Problem == ""
		}) {
			return readings.Refuse(readings.ErrStale, "The model wrote that statement, so the model answers for it, without seeing what came later.")
		}
		return s.makeMove(ctx, tx, c, model, sent)
	}))
}

func (s Service) makeMove(ctx context.Context, tx *graph.Tx, c Case, model string, sent NewMove) error {
	var in readings.Input
	if readings.OneOf(&in, "kind", sent.Kind, graph.MoveKinds()); in.Err() != nil {
		return in.Err()
	}
	if !c.Game.May(tx.Actor, sent.Kind) {
		return outOfTurn(c.Game, tx.Actor, sent.Kind)
	}
	if err := readings.Unchanged(sent.Revision, c.Revision(), "The dispute has gone on to another round since you began."); err != nil {
		return err
	}
	move, err := s.draftMove(ctx, c.Record, sent)
	if err != nil {
		return err
	}
	move.By, move.Model, move.At = tx.Actor, model, tx.Now
	return s.play(ctx, tx, c, move)
}

func outOfTurn(game *protocol.Game, account graph.Key, kind graph.MoveKind) error {
	var kinds []string
	for _, due := range game.DueOf(account) {
		kinds = append(kinds, string(due.Kind))
	}
	switch {
	case game.State != graph.DisputeOpen:
		return readings.Refuse(readings.ErrStale, "This dispute has ended: it is %s.", game.State)
	case kind == graph.MoveSit && !game.MayJudge(account) && !slices.Contains(game.Judges, account):
		return readings.Refuse(readings.ErrForbidden, "A judge is not a party, nor the author of what is disputed, nor someone who judged it or lost a seat in it before.")
	case len(kinds) == 0:
		return readings.Refuse(readings.ErrStale, "It is not your turn, so nothing was saved.")
	}
	return readings.Refuse(readings.ErrStale, "The move “%s” is not yours to make now. You can: %s.", kind, strings.Join(kinds, ", "))
}

// draftMove cleans what was typed, keeps what the kind takes, and looks for its quotes.
func (s Service) draftMove(ctx context.Context, record *graph.Dispute, sent NewMove) (move graph.Move, err error) {
	var in readings.Input
	quoter, about := s.newQuoter(record.Sources), in.Line("about", sent.About)
	switch move.Kind = sent.Kind; sent.Kind {
	case graph.MoveArgue, graph.MoveObject:
		move.Points, err = draftPoints(ctx, quoter, sent.Points)
		return move, err
	case graph.MovePick, graph.MoveShow:
		move.About = about
		return move, in.Err()
	case graph.MoveSit:
		move.Verdict, move.Confidence = sent.Verdict, sent.Confidence
		return move, nil
	case graph.MoveTurn:
		move.Crux, move.Adopts = in.Line("crux", sent.Crux), sent.Adopts
		move.Probabilities = slices.DeleteFunc(slices.Clone(sent.Probabilities), func(p graph.Probability) bool { return p.Percent == 0 })
	case graph.MoveAsk, graph.MoveAnswer:
		move.About = about
	case graph.MoveRule, graph.MoveVote:
		if move.Verdict, move.Confidence = sent.Verdict, sent.Confidence; record.Terms.Protocol == graph.Debate {
			move.About = about
		}
	}
	if move.Text = in.Note("text", sent.Text); in.Err() != nil {
		return move, in.Err()
	}
	if move.Quotes, err = quoter.quotes(ctx, "text", move.Crux+"\n\n"+move.Text); err == nil && move.Kind == graph.MoveTurn {
		move.Passages, err = quoter.passages(ctx, sent.Passages, move.Quotes)
	}
	return move, err
}

func draftPoints(ctx context.Context, quoter *quoter, sent []NewPoint) (points []graph.Point, err error) {
	if len(sent) > protocol.MaxClaims {
		return nil, readings.Invalid("points", "A move has at most %d points.", protocol.MaxClaims)
	}
	for _, each := range sent {
		var in readings.Input
		point := graph.Point{Text: in.Note("points", each.Text), Concedes: each.Concedes}
		if in.Err() != nil {
			return nil, in.Err()
		}
		if point.Quotes, err = quoter.quotes(ctx, "points", point.Text); err != nil {
			return nil, err
		}
		points = append(points, point)
	}
	return points, nil
}

func refusalOf(err error) error {
	if fault, ok := errors.AsType[*protocol.Fault](err); ok {
		return readings.Invalid(fault.Field, "%s", fault.Message)
	}
	return err
}

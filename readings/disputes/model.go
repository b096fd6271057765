package disputes

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/disputes/protocol"
	"stemma/readings/instances"
)

// ModelMayMake reports whether a party can leave a kind of move to the model. What a person meant is for them to say.
func ModelMayMake(kind graph.MoveKind) bool {
	return kind == graph.MoveTurn || kind == graph.MoveArgue || kind == graph.MoveObject || kind == graph.MovePick
}

func (c Case) askFor(due protocol.Due) graph.ModelAsk {
	return graph.ModelAsk{For: due.By, Kind: due.Kind, Round: c.Game.Round, About: due.About}
}

// askAt finds the ask for the same move, or gives -1. An answer stays due from one round to the next.
func (c Case) askAt(wanted graph.ModelAsk) int {
	return slices.IndexFunc(c.Transcript.Asks, func(ask graph.ModelAsk) bool {
		return ask.For == wanted.For && ask.Kind == wanted.Kind && ask.About == wanted.About && (ask.Round == wanted.Round || ask.Kind == graph.MoveAnswer)
	})
}

// Awaits reports whether the model is still to make a move.
func (c Case) Awaits(ask graph.ModelAsk) bool {
	at := c.askAt(ask)
	return at >= 0 && c.Transcript.Asks[at].Problem == ""
}

// updateAsks drops the asks whose move is no longer due. Unasked, the model defends its own readings and says what its own statements meant.
func (c Case) updateAsks(parties map[graph.Key]*graph.Account) {
	var asks []graph.ModelAsk
	for _, due := range c.Game.Due() {
		party := parties[due.By]
		if party == nil || due.Optional {
			continue
		}
		question, _ := c.Game.Statement(due.About)
		asked, _ := c.Game.Statement(question.About)
		if at := c.askAt(c.askFor(due)); at >= 0 {
			asks = append(asks, c.Transcript.Asks[at])
		} else if strings.HasPrefix(party.Handle, instances.ModelHandle("")) && !party.Disabled || asked.Model != "" && asked.Model != Assistant {
			asks = append(asks, c.askFor(due))
			asks[len(asks)-1].Unasked = true
		}
	}
	c.Transcript.Asks = asks
}

// AskModel leaves the caller's due move to the model. If the model gave up on a move, it tries that again instead.
func (s Service) AskModel(ctx context.Context, caller readings.Caller, key graph.Key) error {
	return s.AsPerson(ctx, caller, s.onCase(ctx, key, func(tx *graph.Tx, c Case) error {
		if !c.Record.Terms.IsParty(tx.Actor) {
			return readings.Refuse(readings.ErrForbidden, "Only a party can ask the model to argue. Judges are people.")
		}
		tx.Put(c.Transcript)
		for i, ask := range c.Transcript.Asks {
			if ask.Problem != "" && (ask.For == tx.Actor || ask.Unasked) {
				c.Transcript.Asks[i].Problem = ""
				return nil
			}
		}
		for _, due := range c.Game.DueOf(tx.Actor) {
			if ModelMayMake(due.Kind) {
				if c.askAt(c.askFor(due)) < 0 {
					c.Transcript.Asks = append(c.Transcript.Asks, c.askFor(due))
				}
				return nil
			}
		}
		return readings.Refuse(readings.ErrStale, "You have no move now that a model could make.")
	}))
}

// MoveByModel makes the move that a model wrote, unless the dispute has gone on without it.
func (s Service) MoveByModel(ctx context.Context, key graph.Key, ask graph.ModelAsk, model string, sent NewMove) error {
	return s.Graph.Update(ctx, ask.For, s.onCase(ctx, key, func(tx *graph.Tx, c Case) error {
		if !c.Awaits(ask) {
			return nil
		}
		return s.makeMove(ctx, tx, c, model, sent)
	}))
}

// GiveUpAsk records why the model made no move.
func (s Service) GiveUpAsk(ctx context.Context, key graph.Key, ask graph.ModelAsk, problem string) error {
	return s.Graph.Update(ctx, "", s.onCase(ctx, key, func(tx *graph.Tx, c Case) error {
		if c.Awaits(ask) {
			c.Transcript.Asks[c.askAt(ask)].Problem = problem
			tx.Put(c.Transcript)
		}
		return nil
	}))
}

// Issue is the sentence that a dispute is about, if it has one, and the grounds that were first given for the disputed verdict.
type Issue struct {
	*graph.Instance
	Grounds string
}

// AtIssue reads what a model needs to know of a dispute's subject.
func (s Service) AtIssue(ctx context.Context, record *graph.Dispute) (Issue, error) {
	subject, err := s.loadContested(ctx, record.Subject)
	if err != nil {
		return Issue{}, err
	}
	instance, err := graph.Find[graph.Instance](ctx, s.Graph, record.Instance)
	return Issue{Instance: cmp.Or(instance, &graph.Instance{}), Grounds: subject.grounds}, err
}

package operations

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/instances"
	"stemma/readings/links"
)

// Action is what is done with a suggestion.
type Action string

// The actions.
const (
	ActionAccept  Action = "accept"
	ActionDismiss Action = "dismiss"
)

const maxDecisions = 500

// Decisions accept or dismiss many suggestions.
type Decisions struct {
	Action Action       `json:"action" doc:"accept or dismiss."`
	Items  []Suggestion `json:"items" nullable:"false" doc:"At most 500."`
}

// Suggestion names one thing to decide on.
type Suggestion struct {
	ID       graph.Key `json:"id" doc:"A suggested instance, reading, link or match."`
	Revision string    `json:"revision,omitempty" doc:"An instance's decision_revision, or a link's revision, as you saw it."`
}

// Decided says what became of each suggestion.
type Decided struct {
	Done   []graph.Key      `json:"done" nullable:"false"`
	Failed []FailedDecision `json:"failed" nullable:"false" doc:"These are as they were."`
}

// FailedDecision is a suggestion that was left as it was.
type FailedDecision struct {
	ID      graph.Key `json:"id"`
	Problem string    `json:"problem"`
}

// Decide takes each decision as a change of its own, so that one refusal holds up no other. Sending them again is harmless.
func (s *Site) Decide(ctx context.Context, caller readings.Caller, sent Decisions) (Decided, error) {
	if err := s.Tasks.AsPerson(ctx, caller, func(*graph.Tx) error { return sent.check() }); err != nil {
		return Decided{}, err
	}
	decided := Decided{Done: []graph.Key{}, Failed: []FailedDecision{}}
	for _, item := range sent.Items {
		if err := s.decide(ctx, caller, sent.Action, item); ctx.Err() != nil {
			return decided, ctx.Err()
		} else if err != nil {
			decided.Failed = append(decided.Failed, FailedDecision{ID: item.ID, Problem: s.Explain(ctx, err).Detail})
		} else {
			decided.Done = append(decided.Done, item.ID)
		}
	}
	return decided, nil
}

func (d Decisions) check() error {
	var in readings.Input
	readings.OneOf(&in, "action", d.Action, []Action{ActionAccept, ActionDismiss})
	if n := len(d.Items); n == 0 {
		in.Fail("items", "Choose at least one suggestion.")
	} else if n > maxDecisions {
		in.Fail("items", "These are %d suggestions, and the limit at once is %d.", n, maxDecisions)
	}
	return in.Err()
}

// decide never overturns a decision: that is done one at a time, by someone who has seen it.
func (s *Site) decide(ctx context.Context, caller readings.Caller, action Action, item Suggestion) error {
	accept, label := action == ActionAccept, item.ID.Label()
	switch standing, err := s.standingOf(ctx, item.ID); {
	case err != nil:
		return err
	case accept && standing == graph.Accepted, !accept && standing == graph.Dismissed:
		return nil
	case standing != graph.Suggested:
		return readings.Refuse(readings.ErrStale, "It has been %s in the meantime, and stays so.", standing)
	}
	switch {
	case label == graph.LabelInstance && accept:
		return s.Instances.AcceptInstance(ctx, caller, item.ID, instances.Decision{Revision: item.Revision})
	case label == graph.LabelInstance:
		return s.Instances.DismissInstance(ctx, caller, item.ID, instances.Decision{Revision: item.Revision})
	case label == graph.LabelReading && accept:
		return s.Instances.AcceptReading(ctx, caller, item.ID)
	case label == graph.LabelReading:
		return s.Instances.DismissReading(ctx, caller, item.ID, readings.Grounds{})
	case label == graph.LabelLink && accept:
		return s.Links.AcceptLink(ctx, caller, item.ID, links.LinkAnswer{Revision: item.Revision})
	case label == graph.LabelLink:
		return s.Links.DismissLink(ctx, caller, item.ID, links.LinkAnswer{Revision: item.Revision})
	case accept:
		return s.Claims.AcceptMatch(ctx, caller, item.ID, claims.MatchAnswer{})
	}
	return s.Claims.RejectMatch(ctx, caller, item.ID, readings.Grounds{})
}

func (s *Site) standingOf(ctx context.Context, key graph.Key) (graph.Standing, error) {
	switch key.Label() {
	case graph.LabelInstance:
		return standing(ctx, s.Graph, key, func(r *graph.Instance) graph.Standing { return r.Standing })
	case graph.LabelReading:
		return standing(ctx, s.Graph, key, func(r *graph.Reading) graph.Standing { return r.Standing })
	case graph.LabelLink:
		return standing(ctx, s.Graph, key, func(r *graph.Link) graph.Standing { return r.Standing })
	case graph.LabelMatch:
		return standing(ctx, s.Graph, key, func(r *graph.ClaimMatch) graph.Standing { return r.Standing })
	default:
		return "", readings.Invalid("items", "This is not the id of an instance, a reading, a link or a match.")
	}
}

func standing[T any, P graph.RecordPointer[T]](ctx context.Context, g *graph.Graph, key graph.Key, of func(*T) graph.Standing) (graph.Standing, error) {
	record, err := graph.Load[T, P](ctx, g, key)
	if err != nil {
		return "", err
	}
	return of(record), nil
}

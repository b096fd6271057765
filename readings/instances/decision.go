package instances

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// Decision accepts, dismisses or restores an instance.
type Decision struct {
	Reason   string `json:"reason,omitempty" doc:"Why it is dismissed."`
	Revision string `json:"revision,omitempty" doc:"The instance's decision_revision that you started from."`
}

// DecisionRevision is the state that a decision on an instance starts from: what it says, of which words, and how it stands.
func DecisionRevision(instance *graph.Instance, standing *graph.Claim) string {
	return readings.Revision(InstanceRevision(instance, standing), standing.Wording, string(instance.Standing))
}

func (at Loaded) unchangedSince(sent Decision) error {
	return readings.Unchanged(sent.Revision, DecisionRevision(at.Instance, at.Claim),
		"Someone worked on this instance in the meantime. It is now %s, and says of “%s”: %s.", at.Instance.Standing, at.Claim.Wording, at.Describe())
}

// AcceptInstance vouches for a suggested instance, or restores a dismissed one.
func (s Service) AcceptInstance(ctx context.Context, caller readings.Caller, key graph.Key, sent Decision) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		at, err := Load(ctx, s.Graph, key)
		if err != nil || at.Instance.Standing == graph.Accepted {
			return err
		}
		if err := at.unchangedSince(sent); err != nil {
			return err
		}
		return s.acceptOrRestore(ctx, tx, at)
	})
}

// acceptOrRestore accepts an instance. If it was dismissed, the restatements that went with it come back, and follow it as before.
func (s Service) acceptOrRestore(ctx context.Context, tx *graph.Tx, at Loaded) error {
	lead, dismissed := at.Instance, at.Instance.Standing == graph.Dismissed
	if at.Accept(tx); !dismissed {
		return nil
	}
	instances, err := graph.InstancesBySource.All(ctx, s.Graph, string(lead.Source))
	if err != nil {
		return err
	}
	for _, other := range instances {
		if other.Restates != lead.Key || other.Standing != graph.Dismissed {
			continue
		}
		if alone, err := s.wasDismissedAlone(ctx, other.Key); err != nil {
			return err
		} else if !alone {
			other.Standing, other.Claim, other.Stance, other.Voice = graph.Suggested, lead.Claim, lead.Stance, lead.Voice
			tx.Put(other)
		}
	}
	return nil
}

// latestEvents is how far back a dismissal is sought. Little happens to an instance once it is dismissed.
const latestEvents = 100

// wasDismissedAlone tells a restatement that a person dismissed from one that went with its finding, which leaves no event about it.
func (s Service) wasDismissedAlone(ctx context.Context, key graph.Key) (bool, error) {
	page, err := s.Graph.Store().Events(ctx, graph.EventQuery{About: []graph.Key{key}, Descending: true, Limit: latestEvents})
	return slices.ContainsFunc(page.Events, func(event graph.Event) bool { return event.Kind == graph.EventInstanceDismissed }), err
}

// DismissInstance takes an instance off the page. A claim that no one looks after goes with its last instance.
func (s Service) DismissInstance(ctx context.Context, caller readings.Caller, key graph.Key, sent Decision) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		at, err := Load(ctx, s.Graph, key)
		if err != nil || at.Instance.Standing == graph.Dismissed {
			return err
		}
		if err := MayChangeInstance(ctx, s.Graph, caller, at); err != nil {
			return err
		}
		if err := cmp.Or(s.refuseIfJudged(ctx, at), s.refuseIfRead(ctx, key, "dismissed"), s.refuseIfLinked(ctx, key), at.unchangedSince(sent)); err != nil {
			return err
		}
		var in readings.Input
		return cmp.Or(Dismiss(ctx, s.Library, tx, at, in.Line("reason", sent.Reason)), in.Err())
	})
}

// Dismiss takes an instance off the page, with the restatements that follow it.
func Dismiss(ctx context.Context, lib readings.Library, tx *graph.Tx, at Loaded, reason string) error {
	followers, err := LeaveClaim(ctx, lib, tx, at)
	for _, instance := range append(followers, at.Instance) {
		instance.Standing = graph.Dismissed
		tx.Put(instance)
	}
	tx.Log(graph.Event{Kind: graph.EventInstanceDismissed, Reason: reason, About: at.About()})
	return err
}

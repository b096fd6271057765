package readings

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
)

// Decision accepts, dismisses or restores an instance.
type Decision struct {
	Reason   string `json:"reason,omitempty" doc:"Why it is dismissed."`
	Revision string `json:"revision,omitempty" doc:"The instance's decision_revision that you started from."`
}

// DecisionRevision is the state that a decision on an instance starts from: what it says, of which words, and how it stands.
func DecisionRevision(instance *graph.Instance, standing *graph.Claim) string {
	return Revision(InstanceRevision(instance, standing), standing.Wording, string(instance.Standing))
}

func (s spot) unchangedSince(sent Decision) error {
	return unchanged(sent.Revision, DecisionRevision(s.instance, s.claim),
		"Someone worked on this instance in the meantime. It is now %s, and says of “%s”: %s.", s.instance.Standing, s.claim.Wording, s.describe())
}

// AcceptInstance vouches for a suggested instance, or restores a dismissed one.
func (d *Desk) AcceptInstance(ctx context.Context, caller Caller, key graph.Key, sent Decision) error {
	return d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		at, err := d.spot(ctx, key)
		if err != nil || at.instance.Standing == graph.Accepted {
			return err
		}
		if err := at.unchangedSince(sent); err != nil {
			return err
		}
		return d.acceptOrRestore(ctx, tx, at)
	})
}

// acceptOrRestore accepts an instance. If it was dismissed, the restatements that went with it come back, and follow it as before.
func (d *Desk) acceptOrRestore(ctx context.Context, tx *graph.Tx, at spot) error {
	lead, dismissed := at.instance, at.instance.Standing == graph.Dismissed
	if at.accept(tx); !dismissed {
		return nil
	}
	instances, err := graph.InstancesBySource.All(ctx, d.graph, string(lead.Source))
	if err != nil {
		return err
	}
	for _, other := range instances {
		if other.Restates != lead.Key || other.Standing != graph.Dismissed {
			continue
		}
		if alone, err := d.wasDismissedAlone(ctx, other.Key); err != nil {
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
func (d *Desk) wasDismissedAlone(ctx context.Context, key graph.Key) (bool, error) {
	page, err := d.graph.Store().Events(ctx, graph.EventQuery{About: []graph.Key{key}, Descending: true, Limit: latestEvents})
	return slices.ContainsFunc(page.Events, func(event graph.Event) bool { return event.Kind == graph.EventInstanceDismissed }), err
}

// DismissInstance takes an instance off the page. A claim that no one looks after goes with its last instance.
func (d *Desk) DismissInstance(ctx context.Context, caller Caller, key graph.Key, sent Decision) error {
	return d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		at, err := d.spot(ctx, key)
		if err != nil || at.instance.Standing == graph.Dismissed {
			return err
		}
		if err := d.mayChangeInstance(ctx, caller, at); err != nil {
			return err
		}
		if err := cmp.Or(d.refuseIfJudged(ctx, at), d.refuseIfRead(ctx, key, "dismissed"), d.refuseIfLinked(ctx, key), at.unchangedSince(sent)); err != nil {
			return err
		}
		var in Input
		return cmp.Or(d.dismiss(ctx, tx, at, in.Line("reason", sent.Reason)), in.Err())
	})
}

func (d *Desk) dismiss(ctx context.Context, tx *graph.Tx, at spot, reason string) error {
	followers, err := d.leave(ctx, tx, at)
	for _, instance := range append(followers, at.instance) {
		instance.Standing = graph.Dismissed
		tx.Put(instance)
	}
	tx.Log(graph.Event{Kind: graph.EventInstanceDismissed, Reason: reason, About: at.about()})
	return err
}

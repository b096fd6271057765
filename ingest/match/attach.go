package match

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
)

// attach merges the claims that are the same as near's beyond doubt. Only a claim that a program made,
// and that no account has worked on, gives way to another.
func (m matcher) attach(ctx context.Context, tx *graph.Tx, near *surroundings, others []*candidate) error {
	same := slices.DeleteFunc(slices.Clone(others), func(other *candidate) bool { return !near.wording.Same(other.wording) })
	if len(same) == 0 {
		return nil
	}
	var free, held []*candidate
	for _, c := range append(same, &near.candidate) {
		if worked, err := m.workedOn(ctx, c); err != nil {
			return err
		} else if worked {
			held = append(held, c)
		} else {
			free = append(free, c)
		}
	}
	// The least wording stands whichever came first. Among equal ones, no reader can tell which does.
	slices.SortFunc(free, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.Wording, b.Wording), cmp.Compare(a.Created, b.Created), cmp.Compare(a.Key, b.Key))
	})
	// Where people keep two claims in the same words, it is for them to say which is meant.
	if len(held) == 1 {
		free = append(held, free...)
	}
	if len(free) < 2 {
		return nil
	}
	standing := free[0].Claim
	tx.Put(standing)
	for _, duplicate := range free[1:] {
		duplicate.MergedInto, duplicate.MergedBy = standing.Key, Name
		tx.Put(duplicate.Claim)
		tx.Log(graph.Event{Kind: graph.EventClaimAttached, Reason: Name, About: []graph.Key{duplicate.Key, standing.Key}})
		if err := m.passOn(ctx, tx, duplicate, standing.Key); err != nil {
			return err
		}
	}
	return nil
}

// passOn points what was attached to a duplicate at the claim that now stands, so that each can be parted alone.
func (m matcher) passOn(ctx context.Context, tx *graph.Tx, duplicate *candidate, standing graph.Key) error {
	attached, err := graph.LoadAll[graph.Claim](ctx, m.graph, duplicate.family[1:])
	for _, claim := range attached {
		claim.MergedInto = standing
		tx.Put(claim)
	}
	return err
}

// A claim with a longer history than this is taken to have been worked on.
const longestHistory = 5000

func (m matcher) workedOn(ctx context.Context, c *candidate) (bool, error) {
	if c.Standing != graph.Suggested || c.Origin.Program == "" {
		return true, nil
	}
	history, err := m.graph.Store().Events(ctx, graph.EventQuery{About: c.family, Limit: longestHistory})
	return len(history.Events) == longestHistory || slices.ContainsFunc(history.Events, func(event graph.Event) bool { return event.Actor != "" }), err
}

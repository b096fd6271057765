package claims

import (
	"cmp"
	"context"
	"errors"

	"stemma/graph"
	"stemma/readings"
)

// MatchAnswer accepts a suggested match.
type MatchAnswer struct {
	Keep     string `json:"keep,omitempty" doc:"The id of the claim whose wording is to stand. By default, the one that more work was done on."`
	Opposite *bool  `json:"opposite,omitempty" doc:"Whether one denies the other, where the suggestion has that wrong."`
	Reason   string `json:"reason,omitempty"`
}

// AcceptMatch merges the two claims of a suggested match.
func (s Service) AcceptMatch(ctx context.Context, caller readings.Caller, key graph.Key, sent MatchAnswer) error {
	return s.onMatch(ctx, caller, key, graph.Accepted, func(tx *graph.Tx, match *graph.ClaimMatch, keep, duplicate *graph.Claim) error {
		switch graph.Key(sent.Keep) {
		case keep.Key:
		case duplicate.Key:
			keep, duplicate = duplicate, keep
		case "":
			if readings.MayEdit(ctx, s.Graph, caller, duplicate) != nil {
				keep, duplicate = duplicate, keep
			}
		default:
			return readings.Invalid("keep", "%q is not one of this match’s two claims.", sent.Keep)
		}
		if err := readings.MayEdit(ctx, s.Graph, caller, duplicate); err != nil {
			return err
		}
		match.Opposite = *cmp.Or(sent.Opposite, &match.Opposite)
		return s.merge(ctx, tx, duplicate, keep, Merger{Opposite: match.Opposite, Reason: sent.Reason})
	})
}

// RejectMatch says that two claims are not one. They are not offered again.
func (s Service) RejectMatch(ctx context.Context, caller readings.Caller, key graph.Key, grounds readings.Grounds) error {
	return s.onMatch(ctx, caller, key, graph.Dismissed, func(tx *graph.Tx, match *graph.ClaimMatch, a, b *graph.Claim) error {
		if err := s.mayEditEither(ctx, caller, a, b); err != nil {
			return err
		}
		var in readings.Input
		// Putting the claims makes a program that is joining one of them to a third think again.
		tx.Put(a, b)
		tx.Log(graph.Event{Kind: graph.EventMatchRejected, Reason: in.Line("reason", grounds.Reason), About: match.Ends()})
		return in.Err()
	})
}

// onMatch gives an open match a person's answer, and passes decide its claims, the more established first. Repeating an answer does nothing.
func (s Service) onMatch(ctx context.Context, caller readings.Caller, key graph.Key, answer graph.Standing, decide func(_ *graph.Tx, _ *graph.ClaimMatch, first, second *graph.Claim) error) error {
	return readings.Edit(ctx, s.Library, caller, key, func(tx *graph.Tx, match *graph.ClaimMatch) error {
		if match.Standing == answer {
			return nil
		}
		claims, err := graph.LoadClaims(ctx, s.Graph, match.Ends())
		switch {
		case err != nil:
			return err
		case match.Standing == graph.Accepted:
			return readings.Refuse(readings.ErrStale, "This match has been accepted. Undo the merge on the claim’s page.")
		case match.Standing == graph.Dismissed:
			return readings.Refuse(readings.ErrStale, "This match has been rejected. The two can still be merged on either claim’s page.")
		case !match.Open(claims):
			return readings.Refuse(readings.ErrStale, "One of these claims has been reworded, merged or dismissed since they were compared.")
		}
		match.Standing, match.Steward = answer, tx.Actor
		tx.Put(match)
		first, second := Established(claims[match.Claim], claims[match.Other])
		return decide(tx, match, first, second)
	})
}

// Established puts first the claim that should stand if two are merged: the assessed, the stewarded, the accepted or the older.
func Established(a, b *graph.Claim) (first, second *graph.Claim) {
	for _, has := range []func(*graph.Claim) bool{
		func(c *graph.Claim) bool { return c.Assessment != "" },
		func(c *graph.Claim) bool { return c.Steward != "" },
		func(c *graph.Claim) bool { return c.Standing == graph.Accepted },
		func(c *graph.Claim) bool { return c.Created == min(a.Created, b.Created) },
	} {
		if has(a) && !has(b) {
			break
		} else if has(b) && !has(a) {
			return b, a
		}
	}
	return a, b
}

// keepApart records that a person has parted two claims, so that no program joins or offers them again.
func (s Service) keepApart(ctx context.Context, tx *graph.Tx, a, b *graph.Claim) error {
	match, err := graph.Load[graph.ClaimMatch](ctx, s.Graph, graph.MatchKey(a.Key, b.Key))
	if errors.Is(err, graph.ErrNotFound) {
		match = graph.NewMatch(a, b, graph.Origin{Account: tx.Actor}, tx.Now)
	} else if err != nil {
		return err
	}
	match.Standing, match.Steward = graph.Dismissed, tx.Actor
	tx.Put(match)
	return nil
}

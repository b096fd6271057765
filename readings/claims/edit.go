// Package claims is about claims: their wording, steward and assessment, and the merges and relations between them.
package claims

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/instances"
)

// Service edits and shows claims.
type Service struct{ readings.Library }

// Rewording gives a claim new words.
type Rewording struct {
	Wording  string `json:"wording"`
	Reason   string `json:"reason,omitempty"`
	Revision string `json:"revision,omitempty" doc:"The claim's revision that you started from."`
}

// Reword changes a claim's wording, and so accepts it. Readings keep the wording that they judged.
func (s Service) Reword(ctx context.Context, caller readings.Caller, key graph.Key, sent Rewording) error {
	return s.OnClaim(ctx, caller, key, func(tx *graph.Tx, claim *graph.Claim) error {
		if err := readings.MayEdit(ctx, s.Graph, caller, claim); err != nil {
			return err
		}
		var in readings.Input
		wording, reason := in.Required("wording", in.Line("wording", sent.Wording)), in.Line("reason", sent.Reason)
		if err := in.Err(); err != nil {
			return err
		}
		if wording != claim.Wording {
			if err := cmp.Or(readings.Undisputed(claim.Dispute, "claim’s assessment"), claimUnchanged(sent.Revision, claim)); err != nil {
				return err
			}
			tx.Log(graph.Event{Kind: graph.EventClaimReworded, Value: wording, Previous: claim.Wording, Reason: reason, About: []graph.Key{claim.Key}})
			claim.Wording, claim.NeedsContext = wording, false
			tx.Put(claim)
		}
		return s.vouchFor(ctx, tx, claim)
	})
}

func claimUnchanged(sent string, claim *graph.Claim) error {
	present := readings.ClaimRevision(claim)
	if state, _, _ := strings.Cut(sent, "."); strings.HasPrefix(present, state+".") {
		return nil
	}
	return readings.Unchanged(sent, present, "Someone changed this claim in the meantime. It now reads “%s”, and is %s.", claim.Wording, claim.Status)
}

// Stewardship names a claim's next steward.
type Stewardship struct {
	Handle string  `json:"handle" doc:"Your own to take the claim, another's to hand it over, or empty to give it up."`
	From   *string `json:"from,omitempty" doc:"The handle of the steward that you saw, or empty for none. Refused if that has changed."`
}

// SetSteward takes a claim, hands it over or gives it up.
func (s Service) SetSteward(ctx context.Context, caller readings.Caller, key graph.Key, sent Stewardship) error {
	return s.OnClaim(ctx, caller, key, func(tx *graph.Tx, claim *graph.Claim) error {
		if err := readings.MayEdit(ctx, s.Graph, caller, claim); err != nil {
			return err
		}
		next := &graph.Account{}
		if handle := graph.NormalHandle(sent.Handle); handle != "" {
			var err error
			if next, err = s.Graph.FindAccount(ctx, handle); err != nil && !errors.Is(err, graph.ErrNotFound) {
				return err
			}
			if handle != caller.Account.Handle && !readings.CanSteward(next) {
				return readings.Invalid("handle", "%q is not a person with a steward's account.", sent.Handle)
			}
		}
		if next.Key == claim.Steward {
			return nil
		}
		if err := s.stewardUnchanged(ctx, claim, sent.From); err != nil {
			return err
		}
		claim.Steward = next.Key
		tx.Put(claim)
		tx.Log(graph.Event{Kind: graph.EventStewardChanged, About: []graph.Key{claim.Key, next.Key}})
		return s.vouchFor(ctx, tx, claim)
	})
}

func (s Service) stewardUnchanged(ctx context.Context, claim *graph.Claim, seen *string) error {
	if seen == nil {
		return nil
	}
	steward, err := graph.LoadOrNew[graph.Account](ctx, s.Graph, claim.Steward)
	if err == nil && steward.Handle != graph.NormalHandle(*seen) {
		return readings.Refuse(readings.ErrStale, "This claim has changed hands in the meantime. Nothing was saved; load its page again.")
	}
	return err
}

// NewAssessment says whether a claim is true.
type NewAssessment struct {
	Status    graph.Status `json:"status" doc:"verified, supported, inconclusive, doubtful, contradicted or unknown."`
	Reasoning string       `json:"reasoning" doc:"Markdown."`
	Revision  string       `json:"revision,omitempty" doc:"The claim's revision that you started from."`
}

// Assess gives a claim its status. Only its own steward does.
func (s Service) Assess(ctx context.Context, caller readings.Caller, key graph.Key, sent NewAssessment) error {
	return s.OnClaim(ctx, caller, key, func(tx *graph.Tx, claim *graph.Claim) error {
		if claim.Steward != tx.Actor {
			return readings.Refuse(readings.ErrForbidden, "Only a claim's own steward assesses it. Take the claim, or ask for it to be handed over.")
		}
		var in readings.Input
		assessment := &graph.Assessment{
			Meta: graph.Meta{Key: graph.NewKey(graph.LabelAssessment)}, Claim: claim.Key, Steward: tx.Actor,
			Status:    readings.OneOf(&in, "status", sent.Status, graph.Statuses()),
			Reasoning: in.Required("reasoning", in.Note("reasoning", sent.Reasoning)),
			Wording:   claim.Wording, Created: tx.Now,
		}
		if err := cmp.Or(in.Err(), readings.Undisputed(claim.Dispute, "assessment"), s.keepStatusRuling(ctx, claim, assessment)); err != nil {
			return err
		}
		tx.Log(graph.Event{Kind: graph.EventClaimAssessed, Value: string(assessment.Status), Previous: string(claim.Status), About: []graph.Key{assessment.Key, claim.Key}})
		err := claimUnchanged(sent.Revision, claim)
		missedReadings := sent.Revision != "" && sent.Revision != readings.ClaimRevision(claim)
		claim.Status, claim.Assessment, claim.Outdated = assessment.Status, assessment.Key, missedReadings
		tx.Put(assessment, claim)
		return err
	})
}

// vouchFor accepts a claim that a person has worked on, with the instances that were suggested along with it.
func (s Service) vouchFor(ctx context.Context, tx *graph.Tx, claim *graph.Claim) error {
	if claim.Standing == graph.Accepted {
		return nil
	}
	found, err := graph.InstancesByClaim.All(ctx, s.Graph, string(claim.Key))
	for _, instance := range found {
		if instance.Standing == graph.Suggested && instance.Created == claim.Created && !instance.IsAnswer() {
			instances.Loaded{Instance: instance, Claim: claim}.Accept(tx)
		}
	}
	return err
}

// mayEditEither leaves what concerns two claims to whoever may edit one of them. A refusal names the second's steward.
func (s Service) mayEditEither(ctx context.Context, caller readings.Caller, first, second *graph.Claim) error {
	if readings.MayEdit(ctx, s.Graph, caller, first) == nil {
		return nil
	}
	return readings.MayEdit(ctx, s.Graph, caller, second)
}

package readings

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"stemma/graph"
)

// ClaimRevision is the state that a rewording or an assessment starts from.
func ClaimRevision(claim *graph.Claim) string {
	return Revision(claim.Wording, string(claim.Assessment))
}

// Rewording gives a claim new words.
type Rewording struct {
	Wording  string `json:"wording"`
	Reason   string `json:"reason,omitempty"`
	Revision string `json:"revision,omitempty" doc:"The claim's revision that you started from."`
}

// Reword changes a claim's wording, and so accepts it. Readings keep the wording that they judged.
func (d *Desk) Reword(ctx context.Context, caller Caller, key graph.Key, sent Rewording) error {
	return d.onClaim(ctx, caller, key, func(tx *graph.Tx, claim *graph.Claim) error {
		if err := d.mayEdit(ctx, caller, claim); err != nil {
			return err
		}
		var in Input
		wording, reason := in.Required("wording", in.Line("wording", sent.Wording)), in.Line("reason", sent.Reason)
		if err := in.Err(); err != nil {
			return err
		}
		if wording != claim.Wording {
			if err := cmp.Or(undisputed(claim.Dispute, "claim’s assessment"), claimUnchanged(sent.Revision, claim)); err != nil {
				return err
			}
			tx.Log(graph.Event{Kind: graph.EventClaimReworded, Value: wording, Previous: claim.Wording, Reason: reason, About: []graph.Key{claim.Key}})
			claim.Wording, claim.NeedsContext = wording, false
			tx.Put(claim)
		}
		return d.vouchFor(ctx, tx, claim)
	})
}

func claimUnchanged(sent string, claim *graph.Claim) error {
	return unchanged(sent, ClaimRevision(claim), "Someone changed this claim in the meantime. It now reads “%s”, and is %s.", claim.Wording, claim.Status)
}

// Stewardship names a claim's next steward.
type Stewardship struct {
	Handle string  `json:"handle" doc:"Your own to take the claim, another's to hand it over, or empty to give it up."`
	From   *string `json:"from,omitempty" doc:"The handle of the steward that you saw, or empty for none. Refused if that has changed."`
}

// SetSteward takes a claim, hands it over or gives it up.
func (d *Desk) SetSteward(ctx context.Context, caller Caller, key graph.Key, sent Stewardship) error {
	return d.onClaim(ctx, caller, key, func(tx *graph.Tx, claim *graph.Claim) error {
		if err := d.mayEdit(ctx, caller, claim); err != nil {
			return err
		}
		next := &graph.Account{}
		if handle := graph.NormalHandle(sent.Handle); handle != "" {
			var err error
			if next, err = d.graph.FindAccount(ctx, handle); err != nil && !errors.Is(err, graph.ErrNotFound) {
				return err
			}
			if handle != caller.Account.Handle && !CanSteward(next) {
				return Invalid("handle", "%q is not a person with a steward's account.", sent.Handle)
			}
		}
		if next.Key == claim.Steward {
			return nil
		}
		if err := d.stewardUnchanged(ctx, claim, sent.From); err != nil {
			return err
		}
		claim.Steward = next.Key
		tx.Put(claim)
		tx.Log(graph.Event{Kind: graph.EventStewardChanged, About: []graph.Key{claim.Key, next.Key}})
		return d.vouchFor(ctx, tx, claim)
	})
}

func (d *Desk) stewardUnchanged(ctx context.Context, claim *graph.Claim, seen *string) error {
	if seen == nil {
		return nil
	}
	accounts, err := graph.LoadAll[graph.Account](ctx, d.graph, []graph.Key{claim.Steward})
	if err == nil && cmp.Or(accounts[claim.Steward], &graph.Account{}).Handle != graph.NormalHandle(*seen) {
		return Refuse(ErrStale, "This claim has changed hands in the meantime. Nothing was saved; load its page again.")
	}
	return err
}

// CanSteward reports whether an account can look after a claim. The demo's stewards never sign in.
func CanSteward(account *graph.Account) bool {
	return account != nil && account.Role.AtLeast(graph.RoleSteward) && !account.Model && !account.Disabled && !account.Sample
}

// NewAssessment says whether a claim is true.
type NewAssessment struct {
	Status    graph.Status `json:"status" doc:"verified, supported, inconclusive, doubtful, contradicted or unknown."`
	Reasoning string       `json:"reasoning" doc:"Markdown."`
	Revision  string       `json:"revision,omitempty" doc:"The claim's revision that you started from."`
}

// Assess gives a claim its status. Only its own steward does.
func (d *Desk) Assess(ctx context.Context, caller Caller, key graph.Key, sent NewAssessment) error {
	return d.onClaim(ctx, caller, key, func(tx *graph.Tx, claim *graph.Claim) error {
		if claim.Steward != tx.Actor {
			return Refuse(ErrForbidden, "Only a claim's own steward assesses it. Take the claim, or ask for it to be handed over.")
		}
		var in Input
		assessment := &graph.Assessment{
			Meta: graph.Meta{Key: graph.NewKey(graph.LabelAssessment)}, Claim: claim.Key, Steward: tx.Actor,
			Status:    OneOf(&in, "status", sent.Status, graph.Statuses()),
			Reasoning: in.Required("reasoning", in.Note("reasoning", sent.Reasoning)),
			Wording:   claim.Wording, Created: tx.Now,
		}
		if err := cmp.Or(in.Err(), undisputed(claim.Dispute, "assessment"), d.keepStatusRuling(ctx, claim, assessment)); err != nil {
			return err
		}
		tx.Log(graph.Event{Kind: graph.EventClaimAssessed, Value: string(assessment.Status), Previous: string(claim.Status), About: []graph.Key{assessment.Key, claim.Key}})
		err := claimUnchanged(sent.Revision, claim)
		claim.Status, claim.Assessment, claim.Outdated = assessment.Status, assessment.Key, false
		tx.Put(assessment, claim)
		return err
	})
}

// onClaim runs a person's edit of the claim that stands for a key.
func (d *Desk) onClaim(ctx context.Context, caller Caller, key graph.Key, edit func(*graph.Tx, *graph.Claim) error) error {
	return d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		claim, err := d.graph.FindClaim(ctx, key)
		if err != nil {
			return err
		}
		return edit(tx, claim)
	})
}

// mayEdit leaves a claim to its steward and to admins, or to anyone if no one can look after it.
func (d *Desk) mayEdit(ctx context.Context, caller Caller, claim *graph.Claim) error {
	if claim.Steward == "" || claim.Steward == caller.Key() || caller.Is(graph.RoleAdmin) {
		return nil
	}
	steward, err := graph.Load[graph.Account](ctx, d.graph, claim.Steward)
	if err == nil && CanSteward(steward) {
		return Refuse(ErrForbidden, "%s looks after this claim, so this is for them or an admin to do.", steward.Name)
	}
	return err
}

// vouchFor accepts a claim that a person has worked on, with the instances that were suggested along with it.
func (d *Desk) vouchFor(ctx context.Context, tx *graph.Tx, claim *graph.Claim) error {
	if claim.Standing == graph.Accepted {
		return nil
	}
	instances, err := graph.InstancesByClaim.All(ctx, d.graph, string(claim.Key))
	for _, instance := range instances {
		if instance.Standing == graph.Suggested && instance.Created == claim.Created {
			spot{instance: instance, claim: claim}.accept(tx)
		}
	}
	return err
}

var claimKeyPattern = regexp.MustCompile(`clm_[a-z0-9]+`)

// namedClaim reads the claim that an input names, by its id or by a pasted link to its page.
func (d *Desk) namedClaim(ctx context.Context, field, named string) (*graph.Claim, error) {
	claim, err := d.graph.FindClaim(ctx, graph.Key(claimKeyPattern.FindString(named)))
	if errors.Is(err, graph.ErrNotFound) {
		return nil, Invalid(field, "Choose a claim, or give its id or the link to its page. %q names none.", named)
	}
	return claim, err
}

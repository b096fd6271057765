package readings

import (
	"context"
	"errors"
	"strings"

	"stemma/graph"
)

// Draftable is an instance that a model can draft a reading of, with its stance towards the claim that stands.
type Draftable struct {
	Source   *graph.Source
	Instance *graph.Instance
	Wording  string
	Stance   graph.Stance
}

// Draftable refuses an instance that takes no reading, or whose source has no text to read.
func (d *Desk) Draftable(ctx context.Context, instance graph.Key) (Draftable, error) {
	at, err := d.spot(ctx, instance)
	if err != nil {
		return Draftable{}, err
	}
	if at.source.CurrentText == "" {
		return Draftable{}, Refuse(ErrInvalid, "This source has no text for a model to read. Attach a file to it first.")
	}
	return Draftable{Source: at.source, Instance: at.instance, Wording: at.claim.Wording, Stance: at.stance()}, at.takesReadings()
}

// SuggestReading records a model's draft as a suggestion, under an account that bears the model's name.
// It replaces that model's earlier draft, unless a person has accepted that.
func (d *Desk) SuggestReading(ctx context.Context, model string, read Draftable, draft NewReading) (key graph.Key, err error) {
	handle := modelHandle(model)
	err = d.graph.Update(ctx, graph.AccountKey(handle), func(tx *graph.Tx) error {
		at, err := d.spot(ctx, read.Instance.Key)
		if err != nil {
			return err
		}
		if at.claim.Wording != read.Wording || at.source.CurrentText != read.Source.CurrentText {
			return Refuse(ErrStale, "The claim or the text changed while the model was reading.")
		}
		if err := d.admitModel(ctx, tx, handle, model); err != nil {
			return err
		}
		earlier, err := d.currentReading(ctx, at.instance.Key, tx.Actor)
		if err != nil {
			return err
		} else if earlier != nil && earlier.Standing == graph.Accepted {
			return Refuse(ErrInvalid, "A person has accepted this model's earlier draft, which therefore stays.")
		}
		draft.Reason = "Drafted again."
		// The stored account is not consulted, so that nothing done to it can make a draft count.
		key, err = d.read(ctx, tx, Caller{Account: &graph.Account{Model: true}}, at, draft)
		return err
	})
	return key, err
}

// modelHandle has a colon, which no handle that a person chooses can have.
func modelHandle(model string) string {
	return "model:" + strings.NewReplacer("/", "-", " ", "-").Replace(strings.ToLower(model))
}

// admitModel makes a model's account with its first draft. The account has no password and no token.
func (d *Desk) admitModel(ctx context.Context, tx *graph.Tx, handle, name string) error {
	account, err := graph.Load[graph.Account](ctx, d.graph, tx.Actor)
	if errors.Is(err, graph.ErrNotFound) {
		tx.Put(&graph.Account{Meta: graph.Meta{Key: tx.Actor}, Handle: handle, Name: name, Role: graph.RoleSteward, Model: true, Created: tx.Now})
		tx.Log(graph.Event{Kind: graph.EventAccountMade, About: []graph.Key{tx.Actor}, Value: string(graph.RoleSteward)})
		return nil
	} else if err == nil && account.Disabled {
		return Refuse(ErrForbidden, "An admin has disabled the account of %s.", name)
	}
	return err
}

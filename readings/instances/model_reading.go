package instances

import (
	"context"
	"errors"
	"strings"

	"stemma/graph"
	"stemma/readings"
)

// Draftable is an instance that a model can draft a reading of, with its stance towards the claim that stands.
type Draftable struct {
	Source   *graph.Source
	Instance *graph.Instance
	Wording  string
	Stance   graph.Stance
}

// Draftable refuses an instance that takes no reading, or whose source has no text to read.
func (s Service) Draftable(ctx context.Context, instance graph.Key) (Draftable, error) {
	at, err := Load(ctx, s.Graph, instance)
	if err != nil {
		return Draftable{}, err
	}
	if at.Source.CurrentText == "" {
		return Draftable{}, readings.Refuse(readings.ErrInvalid, "This source has no text for a model to read. Attach a file to it first.")
	}
	return Draftable{Source: at.Source, Instance: at.Instance, Wording: at.Claim.Wording, Stance: at.stance()}, at.takesReadings()
}

// SuggestReading records a model's draft as a suggestion, under an account that bears the model's name.
// It replaces that model's earlier draft, unless a person has accepted that.
func (s Service) SuggestReading(ctx context.Context, model string, read Draftable, draft NewReading) (key graph.Key, err error) {
	handle := ModelHandle(model)
	err = s.Graph.Update(ctx, graph.AccountKey(handle), func(tx *graph.Tx) error {
		at, err := Load(ctx, s.Graph, read.Instance.Key)
		if err != nil {
			return err
		}
		if at.Claim.Wording != read.Wording || at.Source.CurrentText != read.Source.CurrentText {
			return readings.Refuse(readings.ErrStale, "The claim or the text changed while the model was reading.")
		}
		if err := s.admitModel(ctx, tx, handle, model); err != nil {
			return err
		}
		earlier, err := CurrentReading(ctx, s.Graph, at.Instance.Key, tx.Actor)
		if err != nil {
			return err
		} else if earlier != nil && earlier.Standing == graph.Accepted {
			return readings.Refuse(readings.ErrInvalid, "A person has accepted this model's earlier draft, which therefore stays.")
		}
		draft.Reason = "Drafted again."
		// The stored account is not consulted, so that nothing done to it can make a draft count.
		key, err = s.recordReading(ctx, tx, readings.Caller{Account: &graph.Account{Model: true}}, at, draft)
		return err
	})
	return key, err
}

// ModelHandle has a colon, which no handle that a person chooses can have.
func ModelHandle(model string) string {
	return "model:" + strings.NewReplacer("/", "-", " ", "-").Replace(strings.ToLower(model))
}

// admitModel makes a model's account with its first draft. The account has no password and no token.
func (s Service) admitModel(ctx context.Context, tx *graph.Tx, handle, name string) error {
	account, err := graph.Load[graph.Account](ctx, s.Graph, tx.Actor)
	if errors.Is(err, graph.ErrNotFound) {
		tx.Put(&graph.Account{Meta: graph.Meta{Key: tx.Actor}, Handle: handle, Name: name, Role: graph.RoleSteward, Model: true, Created: tx.Now})
		tx.Log(graph.Event{Kind: graph.EventAccountMade, About: []graph.Key{tx.Actor}, Value: string(graph.RoleSteward)})
		return nil
	} else if err == nil && account.Disabled {
		return readings.Refuse(readings.ErrForbidden, "An admin has disabled the account of %s.", name)
	}
	return err
}

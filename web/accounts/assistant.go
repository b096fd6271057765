package accounts

import (
	"context"
	"errors"

	"stemma/graph"
	"stemma/readings"
)

// Assistant gives the model account that works for a steward, and makes it on first use. So what an
// assistant writes with a person's token is a suggestion, and never takes the place of that person's own.
func (r *Registry) Assistant(ctx context.Context, caller readings.Caller) (assistant readings.Caller, err error) {
	if err := caller.RequireAccount(graph.RoleSteward); err != nil || caller.Account.Model {
		return caller, err
	}
	handle := assistantHandle(caller.Account)
	key := graph.KeyOf(graph.LabelAccount, "assistant", string(caller.Key()))
	err = r.graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error {
		if assistant.Account, err = r.graph.FindAccount(ctx, handle); !errors.Is(err, graph.ErrNotFound) {
			return err
		}
		// This makes the change conflict with an erasure of the person, which would miss the new account.
		if _, err := r.holdSecrets(ctx, tx, caller.Key()); err != nil {
			return err
		}
		assistant.Account = &graph.Account{
			Meta: graph.Meta{Key: key}, Handle: handle, Name: caller.Account.Name + assistantSuffix, Role: graph.RoleSteward, Model: true, Created: tx.Now,
		}
		// A login without a hash matches no password.
		tx.Put(&graph.Login{Meta: graph.Meta{Key: graph.LoginKey(key)}, Account: key})
		putWith(tx, assistant.Account, graph.Event{Kind: graph.EventAccountMade, Value: string(graph.RoleSteward)})
		return nil
	})
	if err == nil && (assistant.Account.Disabled || !assistant.Account.Model) {
		err = readings.Refuse(readings.ErrForbidden, "An admin has disabled the account %s, or marked it as a person.", handle)
	}
	return assistant, err
}

const assistantSuffix = "’s assistant"

func assistantHandle(person *graph.Account) string { return "assistant:" + person.Handle }

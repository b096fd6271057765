package accounts

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"stemma/graph"
	"stemma/readings"
)

// Erase takes an account's name and handle out of the graph and its log, and closes it for good.
// Its work stays, under a neutral label. The account of its assistant, which bears the name too, goes with it.
func (r *Registry) Erase(ctx context.Context, caller readings.Caller, handle string) (Profile, error) {
	if err := caller.Require(graph.RoleAdmin); err != nil {
		return Profile{}, err
	}
	return r.erase(ctx, caller, handle)
}

// EraseOwn is Erase for the caller. It asks for the password, because it cannot be undone and a token can be stolen.
func (r *Registry) EraseOwn(ctx context.Context, caller readings.Caller, password string) (Profile, error) {
	if err := caller.RequireAccount(graph.RoleReader); err != nil {
		return Profile{}, err
	}
	if _, err := r.checkPassword(ctx, caller.Key(), password); errors.Is(err, errWrongPassword) {
		return Profile{}, readings.Invalid("password", "The password is wrong. Nothing was erased.")
	} else if err != nil {
		return Profile{}, err
	}
	return r.erase(ctx, caller, caller.Account.Handle)
}

func (r *Registry) erase(ctx context.Context, caller readings.Caller, handle string) (erased Profile, err error) {
	err = r.graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error {
		account, err := r.managed(ctx, handle)
		if err != nil {
			return err
		}
		if strings.Contains(account.Handle, ":") {
			return readings.Refuse(readings.ErrInvalid, "Stemma made the account %q. An assistant's is erased with its steward's, and a model's can be disabled.", account.Handle)
		}
		if workingAdmin(account) {
			if err := r.stepDown(ctx, tx, account); err != nil {
				return err
			}
		}
		// The tag tells two former members apart, as the sides of a dispute need.
		tag := strings.ToLower(rand.Text())[:12]
		label := &graph.Account{Handle: "erased:" + tag, Name: "Former member " + tag[:4]}
		if assistant, err := r.graph.FindAccount(ctx, assistantHandle(account)); err == nil {
			if err := r.relabel(ctx, tx, assistant, assistantHandle(label), label.Name+assistantSuffix); err != nil {
				return err
			}
		} else if !errors.Is(err, graph.ErrNotFound) {
			return err
		}
		err = r.relabel(ctx, tx, account, label.Handle, label.Name)
		erased = profileOf(account)
		return err
	})
	if err == nil && r.AfterErasure != nil {
		err = r.AfterErasure(ctx)
	}
	return erased, err
}

func (r *Registry) relabel(ctx context.Context, tx *graph.Tx, account *graph.Account, handle, name string) error {
	if err := r.graph.EraseNames(ctx, tx, account, name); err != nil {
		return err
	}
	if held, err := graph.Load[graph.Handle](ctx, r.graph, graph.HandleKey(account.Handle)); err == nil {
		tx.Delete(held)
	} else if !errors.Is(err, graph.ErrNotFound) {
		return err
	}
	login, err := r.shutOut(ctx, tx, account.Key)
	if err != nil {
		return err
	}
	login.PasswordHash = ""
	account.Handle, account.Name, account.Erased, account.Disabled = handle, name, true, true
	putWith(tx, account, graph.Event{Kind: graph.EventAccountErased})
	return nil
}

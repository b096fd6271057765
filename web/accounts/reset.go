package accounts

import (
	"context"

	"stemma/graph"
	"stemma/readings"
)

const resetLife = 2 * day

// ResetLink sets one account's password, once.
type ResetLink struct {
	Handle  string     `json:"handle"`
	Expires graph.Time `json:"expires"`
	Link
}

// MakeResetLink replaces any earlier link of the account. The old password works until the link is used.
func (r *Registry) MakeResetLink(ctx context.Context, caller readings.Caller, handle string) (made ResetLink, err error) {
	if err := caller.Require(graph.RoleAdmin); err != nil {
		return made, err
	}
	err = r.graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error {
		account, err := r.managed(ctx, handle)
		if err != nil {
			return err
		}
		if account.Disabled {
			return readings.Refuse(readings.ErrInvalid, "The account %q is disabled. Enable it first.", account.Handle)
		}
		if _, err := r.holdSecrets(ctx, tx, account.Key); err != nil {
			return err
		}
		record := &graph.Secret{Purpose: graph.PurposeReset, Account: account.Key, By: caller.Key()}
		link := linkTo(ctx, ResetPrefix+mint(tx, record, resetLife))
		made = ResetLink{Handle: account.Handle, Expires: record.Expires, Link: link}
		return r.endSecrets(ctx, tx, account.Key, "", graph.PurposeReset)
	})
	return made, err
}

// Resetting says whose password a link would set, and refuses one that can set none.
func (r *Registry) Resetting(ctx context.Context, secret string) (*graph.Account, error) {
	link, err := r.findLink(ctx, secret, graph.PurposeReset)
	if err != nil {
		return nil, err
	}
	return r.working(ctx, link.Account)
}

// ResetPassword uses up a link, ends the account's sign-ins, and returns the secret of a new one.
func (r *Registry) ResetPassword(ctx context.Context, secret, password string) (signIn string, err error) {
	account, err := r.Resetting(ctx, secret)
	if err != nil {
		return "", err
	}
	hash, err := r.hashPassword(ctx, password)
	if err != nil {
		return "", err
	}
	err = r.graph.Update(ctx, account.Key, func(tx *graph.Tx) error {
		login, err := r.holdSecrets(ctx, tx, account.Key)
		if err != nil {
			return err
		}
		if _, err := r.findLink(ctx, secret, graph.PurposeReset); err != nil {
			return err
		}
		login.PasswordHash, signIn = hash, mintSignIn(tx, account.Key)
		return r.endSecrets(ctx, tx, account.Key, "", graph.PurposeSignIn, graph.PurposeReset)
	})
	return signIn, err
}

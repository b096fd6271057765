package accounts

import (
	"context"
	"errors"

	"stemma/graph"
	"stemma/readings"
)

// SignInLife is how long a browser stays signed in.
const SignInLife = 30 * day

// Authenticate returns the account that a sign-in or a token belongs to.
func (r *Registry) Authenticate(ctx context.Context, secret string, purpose graph.Purpose) (*graph.Account, error) {
	record, err := r.find(ctx, secret, purpose)
	if errors.Is(err, graph.ErrNotFound) {
		return nil, readings.Refuse(readings.ErrSignIn, "The token is unknown, or has been revoked.")
	} else if err != nil {
		return nil, err
	}
	return r.working(ctx, record.Account)
}

// working loads an account, and refuses one that is disabled.
func (r *Registry) working(ctx context.Context, key graph.Key) (*graph.Account, error) {
	account, err := graph.Load[graph.Account](ctx, r.graph, key)
	if err == nil && account.Disabled {
		return nil, readings.Refuse(readings.ErrSignIn, "This account is disabled. An admin can enable it.")
	}
	return account, err
}

// SignIn checks a password, and returns the secret of a new sign-in.
func (r *Registry) SignIn(ctx context.Context, handle, password string) (secret string, err error) {
	wrong := readings.Refuse(readings.ErrSignIn, "The user name or the password is wrong.")
	// A handle that nobody has is throttled like any other, so that the replies do not tell which exist.
	key := graph.KeyOf(graph.LabelAccount, "unknown", graph.NormalHandle(handle))
	if account, err := r.graph.FindAccount(ctx, handle); err == nil {
		key = account.Key
	} else if !errors.Is(err, graph.ErrNotFound) {
		return "", err
	}
	checked, err := r.checkPassword(ctx, key, password)
	if errors.Is(err, errWrongPassword) {
		return "", wrong
	} else if err != nil {
		return "", err
	}
	err = r.graph.Update(ctx, key, func(tx *graph.Tx) error {
		login, err := r.holdSecrets(ctx, tx, key)
		if err != nil {
			return err
		}
		if login.PasswordHash != checked {
			return wrong
		}
		secret = mintSignIn(tx, key)
		return nil
	})
	return secret, err
}

func mintSignIn(tx *graph.Tx, account graph.Key) string {
	return mint(tx, &graph.Secret{Purpose: graph.PurposeSignIn, Account: account}, SignInLife)
}

// SignOut ends a sign-in. One that has ended already is no error.
func (r *Registry) SignOut(ctx context.Context, secret string) error {
	return r.graph.Update(ctx, "", func(tx *graph.Tx) error {
		record, err := r.find(ctx, secret, graph.PurposeSignIn)
		if err == nil {
			tx.Delete(record)
		} else if !errors.Is(err, graph.ErrNotFound) {
			return err
		}
		return nil
	})
}

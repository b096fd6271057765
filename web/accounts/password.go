package accounts

import (
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/text/unicode/norm"

	"stemma/graph"
	"stemma/readings"
)

// Limits on a password, in characters.
const (
	MinPassword = 8
	maxPassword = 1000
)

// maxHashing bounds the memory and the cores that passwords take at once.
const maxHashing = 3

var errWrongPassword = errors.New("wrong password")

// argonParams are 19 MB and two passes, the least that OWASP advises for Argon2id.
func argonParams() *argon2id.Params {
	return &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}
}

func (r *Registry) hashPassword(ctx context.Context, password string) (string, error) {
	password = norm.NFC.String(password)
	if length := utf8.RuneCountInString(password); length < MinPassword || length > maxPassword {
		return "", readings.Invalid("password", "A password has from %d to %d characters.", MinPassword, maxPassword)
	}
	if err := r.hashing.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer r.hashing.Release(1)
	hash, err := argon2id.CreateHash(password, argonParams())
	if err != nil {
		return "", fmt.Errorf("hash the password: %w", err)
	}
	return hash, nil
}

// checkPassword returns the hash that the password matched, or errWrongPassword, or a *ThrottledError.
func (r *Registry) checkPassword(ctx context.Context, account graph.Key, password string) (string, error) {
	try := attemptOn(account, VisitOf(ctx).Address)
	if err := r.throttle.admit(try, r.graph.Now()); err != nil {
		return "", err
	}
	login, err := r.login(ctx, account)
	if err != nil && !errors.Is(err, graph.ErrNotFound) {
		return "", err
	}
	if err := r.hashing.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer r.hashing.Release(1)
	if !matches(login, norm.NFC.String(password)) {
		return "", errWrongPassword
	}
	r.throttle.forgive(try, r.graph.Now())
	return login.PasswordHash, nil
}

// matches does the same work where there is no login, so that the time taken does not tell which accounts exist.
func matches(login *graph.Login, password string) bool {
	if login == nil {
		_, _ = argon2id.CreateHash(password, argonParams())
		return false
	}
	same, err := argon2id.ComparePasswordAndHash(password, login.PasswordHash)
	return err == nil && same
}

func (r *Registry) login(ctx context.Context, account graph.Key) (*graph.Login, error) {
	return graph.Load[graph.Login](ctx, r.graph, graph.LoginKey(account))
}

// PasswordChange replaces the caller's password.
type PasswordChange struct {
	Current  string `json:"current"`
	Password string `json:"password" doc:"The new one."`
}

// ChangePassword ends the caller's sign-ins, all but the one whose secret is given.
func (r *Registry) ChangePassword(ctx context.Context, caller readings.Caller, change PasswordChange, signIn string) error {
	if err := caller.RequireAccount(graph.RoleReader); err != nil {
		return err
	}
	wrong := readings.Invalid("current", "The current password is wrong.")
	checked, err := r.checkPassword(ctx, caller.Key(), change.Current)
	if errors.Is(err, errWrongPassword) {
		return wrong
	} else if err != nil {
		return err
	}
	hash, err := r.hashPassword(ctx, change.Password)
	if err != nil {
		return err
	}
	return r.graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error {
		login, err := r.holdSecrets(ctx, tx, caller.Key())
		if err != nil {
			return err
		}
		if login.PasswordHash != checked {
			return wrong
		}
		login.PasswordHash = hash
		return r.endSecrets(ctx, tx, caller.Key(), signIn, graph.PurposeSignIn, graph.PurposeReset)
	})
}

package accounts

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"time"

	"stemma/internal/graph"
	"stemma/internal/readings"
)

// SignInLife is how long a browser stays signed in.
const SignInLife = 30 * day

const (
	day = 24 * time.Hour
	// The prefix lets scanners for leaked secrets tell a token when they see one.
	secretPrefix = "stemma_"
)

// A secret has 130 random bits, so a fast hash is enough.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// mint puts the record under a new secret, and returns the secret. A life of 0 has no end.
func mint(tx *graph.Tx, record *graph.Secret, life time.Duration) string {
	secret := secretPrefix + strings.ToLower(rand.Text())
	record.Hash = hashSecret(secret)
	record.Key = graph.KeyOf(graph.LabelSecret, record.Hash)
	if record.Created = tx.Now; life > 0 {
		record.Expires = graph.TimeOf(tx.Now.Std().Add(life))
	}
	tx.Put(record)
	return secret
}

func mintSignIn(tx *graph.Tx, account graph.Key) string {
	return mint(tx, &graph.Secret{Purpose: graph.PurposeSignIn, Account: account}, SignInLife)
}

// issue is mint in a change of its own.
func (r *Registry) issue(ctx context.Context, record *graph.Secret, life time.Duration) (secret string, err error) {
	err = r.graph.Update(ctx, record.Account, func(tx *graph.Tx) error {
		secret = mint(tx, record, life)
		return nil
	})
	return secret, err
}

// find gives ErrNotFound for a secret that is unknown, expired or meant for something else.
func (r *Registry) find(ctx context.Context, secret string, purposes ...graph.Purpose) (*graph.Secret, error) {
	hash := hashSecret(secret)
	record, err := graph.Load[graph.Secret](ctx, r.graph, graph.KeyOf(graph.LabelSecret, hash))
	if err != nil {
		return nil, err
	}
	if record.Hash != hash || !slices.Contains(purposes, record.Purpose) || r.expired(record) {
		return nil, graph.ErrNotFound
	}
	return record, nil
}

func (r *Registry) expired(record *graph.Secret) bool {
	return record.Expires != "" && record.Expires.Std().Before(r.graph.Now())
}

// Bearer returns the account that a sign-in or a token belongs to.
func (r *Registry) Bearer(ctx context.Context, secret string, purpose graph.Purpose) (*graph.Account, error) {
	record, err := r.find(ctx, secret, purpose)
	if errors.Is(err, graph.ErrNotFound) {
		return nil, readings.Refuse(readings.ErrSignIn, "The token is unknown, or has been revoked.")
	} else if err != nil {
		return nil, err
	}
	return graph.Load[graph.Account](ctx, r.graph, record.Account)
}

// SignIn checks a password, and returns the secret of a new sign-in.
func (r *Registry) SignIn(ctx context.Context, handle, password string) (string, error) {
	login, err := graph.Load[graph.Login](ctx, r.graph, graph.LoginKey(graph.AccountKey(normalHandle(handle))))
	if err != nil && !errors.Is(err, graph.ErrNotFound) {
		return "", err
	}
	if login == nil || !passwordMatches(password, login.PasswordHash) {
		return "", readings.Refuse(readings.ErrSignIn, "The user name or the password is wrong.")
	}
	return r.issue(ctx, &graph.Secret{Purpose: graph.PurposeSignIn, Account: login.Account}, SignInLife)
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

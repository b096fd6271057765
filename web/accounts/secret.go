package accounts

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"stemma/graph"
)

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

// holdSecrets starts a change that makes or ends an account's secrets, and refuses a disabled account.
// All such changes write the login, so a secret made while the others are being ended cannot outlive them.
func (r *Registry) holdSecrets(ctx context.Context, tx *graph.Tx, account graph.Key) (*graph.Login, error) {
	login, err := r.login(ctx, account)
	if err != nil {
		return nil, err
	}
	tx.Put(login)
	_, err = r.working(ctx, account)
	return login, err
}

// endSecrets deletes an account's secrets of the given purposes, but for the spared one.
func (r *Registry) endSecrets(ctx context.Context, tx *graph.Tx, account graph.Key, spared string, purposes ...graph.Purpose) error {
	for _, purpose := range purposes {
		records, err := graph.SecretsByAccount.All(ctx, r.graph, string(account), string(purpose))
		if err != nil {
			return err
		}
		for _, record := range records {
			if record.Hash != hashSecret(spared) {
				tx.Delete(record)
			}
		}
	}
	return nil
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

const clearBatch = 200

// ClearExpired deletes the sign-ins and links that have run out.
func (r *Registry) ClearExpired(ctx context.Context) error {
	for _, purpose := range []graph.Purpose{graph.PurposeSignIn, graph.PurposeFirstAccount, graph.PurposeInvitation, graph.PurposeReset} {
		for more := true; more; {
			err := r.graph.Update(ctx, "", func(tx *graph.Tx) error {
				page, err := graph.SecretsByExpiry.Page(ctx, r.graph, graph.Paging{Limit: clearBatch}, string(purpose))
				stale := slices.DeleteFunc(page.Items, func(record *graph.Secret) bool { return !r.expired(record) })
				for _, record := range stale {
					tx.Delete(record)
				}
				more = len(stale) == clearBatch
				return err
			})
			if err != nil {
				return fmt.Errorf("clear expired secrets: %w", err)
			}
		}
	}
	return nil
}

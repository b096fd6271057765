// Package accounts says who a caller is: accounts, passwords, sign-ins and tokens.
package accounts

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/sync/semaphore"

	"stemma/graph"
)

// Registry keeps the accounts of one graph.
type Registry struct {
	// AfterErasure, if set, deletes what erased accounts kept to themselves.
	AfterErasure func(context.Context) error

	graph    *graph.Graph
	throttle *throttle
	hashing  *semaphore.Weighted
}

// New makes a registry.
func New(g *graph.Graph) *Registry {
	return &Registry{graph: g, throttle: newThrottle(), hashing: semaphore.NewWeighted(maxHashing)}
}

// Sample returns one of the demo's invented stewards, and makes it if need be. It has no password.
func (r *Registry) Sample(ctx context.Context, name string) (account *graph.Account, err error) {
	// No handle that a person can choose has a colon.
	handle := "sample:" + strings.ReplaceAll(graph.NormalHandle(name), " ", "-")
	key := graph.AccountKey(handle)
	err = r.graph.Update(ctx, key, func(tx *graph.Tx) error {
		if account, err = graph.Load[graph.Account](ctx, r.graph, key); !errors.Is(err, graph.ErrNotFound) {
			return err
		}
		account = &graph.Account{Meta: graph.Meta{Key: key}, Handle: handle, Name: name, Role: graph.RoleSteward, Sample: true, Created: tx.Now}
		putWith(tx, account, graph.Event{Kind: graph.EventAccountMade, Value: string(account.Role)})
		return nil
	})
	return account, err
}

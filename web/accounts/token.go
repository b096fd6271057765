package accounts

import (
	"context"
	"fmt"

	"stemma/graph"
	"stemma/readings"
)

// Token is an API token as its owner sees it.
type Token struct {
	ID      graph.Key  `json:"id"`
	Name    string     `json:"name"`
	Created graph.Time `json:"created"`
	Secret  string     `json:"secret,omitempty" doc:"Shown once, when the token is made."`
}

// MakeToken makes an API token that acts as the caller.
func (r *Registry) MakeToken(ctx context.Context, caller readings.Caller, name string) (Token, error) {
	if err := caller.RequireAccount(graph.RoleReader); err != nil {
		return Token{}, err
	}
	var in readings.Input
	record := &graph.Secret{Purpose: graph.PurposeToken, Account: caller.Key(), Name: in.Required("name", in.Line("name", name))}
	if err := in.Err(); err != nil {
		return Token{}, err
	}
	var secret string
	err := r.graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error {
		_, err := r.holdSecrets(ctx, tx, caller.Key())
		secret = mint(tx, record, 0)
		return err
	})
	return Token{ID: record.Key, Name: record.Name, Created: record.Created, Secret: secret}, err
}

// Tokens lists the caller's tokens, oldest first.
func (r *Registry) Tokens(ctx context.Context, caller readings.Caller) ([]Token, error) {
	if err := caller.RequireAccount(graph.RoleReader); err != nil {
		return nil, err
	}
	records, err := graph.SecretsByAccount.All(ctx, r.graph, string(caller.Key()), string(graph.PurposeToken))
	tokens := make([]Token, len(records))
	for i, record := range records {
		tokens[i] = Token{ID: record.Key, Name: record.Name, Created: record.Created}
	}
	return tokens, err
}

// RevokeToken ends one of the caller's tokens.
func (r *Registry) RevokeToken(ctx context.Context, caller readings.Caller, key graph.Key) error {
	if err := caller.RequireAccount(graph.RoleReader); err != nil {
		return err
	}
	return r.graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error {
		record, err := graph.Load[graph.Secret](ctx, r.graph, key)
		if err != nil {
			return err
		}
		if record.Account != caller.Key() || record.Purpose != graph.PurposeToken {
			return fmt.Errorf("token %q: %w", key, graph.ErrNotFound)
		}
		tx.Delete(record)
		return nil
	})
}

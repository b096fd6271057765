// Package accounts says who a caller is: accounts, passwords, sign-ins and tokens.
package accounts

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"stemma/internal/graph"
	"stemma/internal/readings"
)

// Registry keeps the accounts of one graph.
type Registry struct {
	graph *graph.Graph
}

// New makes a registry.
func New(g *graph.Graph) *Registry { return &Registry{graph: g} }

// Joining is what a person fills in to make an account.
type Joining struct {
	Handle   string
	Name     string
	Password string
}

const maxName = 100

var handlePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,39}$`)

// normalHandle forgives the capital and the space that a phone's keyboard adds.
func normalHandle(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

// FirstAccountLink returns the secret of a link that makes the first admin, or "" if there is one.
func (r *Registry) FirstAccountLink(ctx context.Context) (string, error) {
	if has, err := r.hasAdmin(ctx); has || err != nil {
		return "", err
	}
	return r.issue(ctx, &graph.Secret{Purpose: graph.PurposeFirstAccount}, firstAccountLife)
}

func (r *Registry) hasAdmin(ctx context.Context) (bool, error) {
	admins, err := graph.AccountsByRole.Count(ctx, r.graph, string(graph.RoleAdmin))
	return admins > 0, err
}

// CheckLink refuses a link that cannot make an account.
func (r *Registry) CheckLink(ctx context.Context, link string) error {
	_, err := r.joinLink(ctx, link)
	return err
}

func (r *Registry) joinLink(ctx context.Context, link string) (*graph.Secret, error) {
	spent := readings.Refuse(graph.ErrNotFound, "This link has been used or has expired.")
	secret, err := r.find(ctx, link, graph.PurposeFirstAccount)
	if errors.Is(err, graph.ErrNotFound) {
		return nil, spent
	} else if err != nil {
		return nil, err
	}
	if has, err := r.hasAdmin(ctx); err != nil {
		return nil, err
	} else if has {
		return nil, spent
	}
	return secret, nil
}

// Join uses up a link to make an account.
func (r *Registry) Join(ctx context.Context, link string, joining Joining) error {
	if err := r.CheckLink(ctx, link); err != nil {
		return err
	}
	handle := normalHandle(joining.Handle)
	if !handlePattern.MatchString(handle) {
		return readings.Invalid("handle", "A user name has up to 40 letters a to z, digits, dots, hyphens or underscores, and starts with a letter or a digit.")
	}
	var in readings.Input
	name := in.Required("name", in.Line("name", joining.Name))
	if err := in.Err(); err != nil {
		return err
	}
	if utf8.RuneCountInString(name) > maxName {
		return readings.Invalid("name", "A name has at most %d characters.", maxName)
	}
	hash, err := hashPassword(joining.Password)
	if err != nil {
		return err
	}
	key := graph.AccountKey(handle)
	return r.graph.Update(ctx, key, func(tx *graph.Tx) error {
		secret, err := r.joinLink(ctx, link)
		if err != nil {
			return err
		}
		if _, err := graph.Load[graph.Account](ctx, r.graph, key); err == nil {
			return readings.Invalid("handle", "The user name %q is taken.", handle)
		} else if !errors.Is(err, graph.ErrNotFound) {
			return err
		}
		account := &graph.Account{Meta: graph.Meta{Key: key}, Handle: handle, Name: name, Role: graph.RoleAdmin, Created: tx.Now}
		tx.Delete(secret)
		tx.Put(account, &graph.Login{Meta: graph.Meta{Key: graph.LoginKey(key)}, Account: key, PasswordHash: hash})
		tx.Log(graph.Event{Kind: graph.EventAccountMade, About: []graph.Key{key}, Value: string(account.Role)})
		return nil
	})
}

// Sample returns one of the demo's invented stewards, and makes it if need be. It has no password.
func (r *Registry) Sample(ctx context.Context, name string) (account *graph.Account, err error) {
	// No handle that a person can choose has a colon.
	handle := "sample:" + strings.ReplaceAll(normalHandle(name), " ", "-")
	key := graph.AccountKey(handle)
	err = r.graph.Update(ctx, key, func(tx *graph.Tx) error {
		if account, err = graph.Load[graph.Account](ctx, r.graph, key); !errors.Is(err, graph.ErrNotFound) {
			return err
		}
		account = &graph.Account{Meta: graph.Meta{Key: key}, Handle: handle, Name: name, Role: graph.RoleSteward, Sample: true, Created: tx.Now}
		tx.Put(account)
		tx.Log(graph.Event{Kind: graph.EventAccountMade, About: []graph.Key{key}, Value: string(account.Role)})
		return nil
	})
	return account, err
}

package accounts

import (
	"context"

	"stemma/graph"
	"stemma/readings"
)

// Profile is an account as its owner and admins see it.
type Profile struct {
	ID       graph.Key  `json:"id"`
	Handle   string     `json:"handle"`
	Name     string     `json:"name"`
	Role     graph.Role `json:"role"`
	Model    bool       `json:"model"`
	Disabled bool       `json:"disabled"`
	Created  graph.Time `json:"created"`
}

func profileOf(account *graph.Account) Profile {
	return Profile{
		ID: account.Key, Handle: account.Handle, Name: account.Name, Role: account.Role,
		Model: account.Model, Disabled: account.Disabled, Created: account.Created,
	}
}

// Me gives the caller's own account.
func Me(caller readings.Caller) (Profile, error) {
	if err := caller.RequireAccount(graph.RoleReader); err != nil {
		return Profile{}, err
	}
	return profileOf(caller.Account), nil
}

// Rename changes the name shown beside the caller's work. The handle stays.
func (r *Registry) Rename(ctx context.Context, caller readings.Caller, typed string) (renamed Profile, err error) {
	if err := caller.RequireAccount(graph.RoleReader); err != nil {
		return renamed, err
	}
	name, err := cleanName(typed)
	if err != nil {
		return renamed, err
	}
	err = r.graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error {
		account, err := r.working(ctx, caller.Key())
		if err != nil {
			return err
		}
		if account.Name != name {
			putWith(tx, account, graph.Event{Kind: graph.EventAccountRenamed, Value: name, Previous: account.Name})
			account.Name = name
		}
		renamed = profileOf(account)
		return nil
	})
	return renamed, err
}

// putWith writes an account, with an event about it.
func putWith(tx *graph.Tx, account *graph.Account, event graph.Event) {
	event.About = []graph.Key{account.Key}
	tx.Put(account)
	tx.Log(event)
}

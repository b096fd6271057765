package accounts

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"stemma/graph"
	"stemma/readings"
)

// How long an invitation lasts, in days.
const (
	InvitationDays    = 7
	MaxInvitationDays = 90
)

// NewInvitation asks for a link that makes one account.
type NewInvitation struct {
	Role  graph.Role `json:"role" doc:"reader, steward or admin."`
	Model bool       `json:"model,omitempty" doc:"Marks the account as a model, whose work counts as suggestions."`
	For   string     `json:"for,omitempty" doc:"Whom it is for, as a reminder to admins."`
	Days  int        `json:"days,omitempty" doc:"How long it lasts: 7 days unless set, and 90 at most."`
}

// Invitation is a link that makes one account.
type Invitation struct {
	ID      graph.Key  `json:"id"`
	Role    graph.Role `json:"role"`
	Model   bool       `json:"model"`
	For     string     `json:"for,omitempty"`
	Expires graph.Time `json:"expires"`
	Link
}

func invitationOf(record *graph.Secret) Invitation {
	return Invitation{ID: record.Key, Role: record.Role, Model: record.Model, For: record.Name, Expires: record.Expires}
}

// Invite makes an invitation.
func (r *Registry) Invite(ctx context.Context, caller readings.Caller, asked NewInvitation) (Invitation, error) {
	if err := caller.Require(graph.RoleAdmin); err != nil {
		return Invitation{}, err
	}
	var in readings.Input
	record := &graph.Secret{
		Purpose: graph.PurposeInvitation, By: caller.Key(), Name: in.Line("for", asked.For),
		Role: readings.OneOf(&in, "role", asked.Role, graph.Roles()), Model: asked.Model,
	}
	if err := cmp.Or(in.Err(), checkModel(asked.Role, asked.Model)); err != nil {
		return Invitation{}, err
	}
	days := cmp.Or(asked.Days, InvitationDays)
	if days < 1 || days > MaxInvitationDays {
		return Invitation{}, readings.Invalid("days", "An invitation lasts from 1 to %d days.", MaxInvitationDays)
	}
	var made Invitation
	err := r.graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error {
		secret := mint(tx, record, time.Duration(days)*day)
		made = invitationOf(record)
		made.Link = linkTo(ctx, JoinPrefix+secret)
		return nil
	})
	return made, err
}

func checkModel(role graph.Role, model bool) error {
	if model && role == graph.RoleAdmin {
		return readings.Invalid("role", "A model's account cannot be an admin.")
	}
	return nil
}

// Invitations lists those that can still be used, the soonest to expire first.
func (r *Registry) Invitations(ctx context.Context, caller readings.Caller) ([]Invitation, error) {
	if err := caller.Require(graph.RoleAdmin); err != nil {
		return nil, err
	}
	records, err := graph.SecretsByExpiry.All(ctx, r.graph, string(graph.PurposeInvitation))
	if err != nil {
		return nil, err
	}
	makers, err := graph.LoadAll[graph.Account](ctx, r.graph, graph.Keys(records, func(record *graph.Secret) graph.Key { return record.By }))
	open := []Invitation{}
	for _, record := range records {
		if !r.expired(record) && backed(record, makers) {
			open = append(open, invitationOf(record))
		}
	}
	return open, err
}

// RevokeInvitation ends an invitation that has not been used.
func (r *Registry) RevokeInvitation(ctx context.Context, caller readings.Caller, key graph.Key) error {
	if err := caller.Require(graph.RoleAdmin); err != nil {
		return err
	}
	return r.graph.Update(ctx, caller.Key(), func(tx *graph.Tx) error {
		found, err := graph.LoadAll[graph.Secret](ctx, r.graph, []graph.Key{key})
		if err != nil {
			return err
		}
		if found[key] == nil || found[key].Purpose != graph.PurposeInvitation {
			return fmt.Errorf("invitation %q: %w", key, graph.ErrNotFound)
		}
		tx.Delete(found[key])
		return nil
	})
}

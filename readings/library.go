// Package readings is what people do in Stemma. Each package below it holds one subject's writes and views on a Service,
// which pages, the API and the command line all call, so each rule is checked in one place.
// This package holds what the subjects share: the caller, refusals, input, and who may edit a claim.
package readings

import (
	"context"

	"stemma/graph"
	"stemma/graph/blob"
)

// Library is what a subject's Service works on.
type Library struct {
	Graph *graph.Graph
	Blobs *blob.Store
	// Public is set on a public site, where licences limit what visitors see.
	Public bool
}

// AsSteward runs edit as one change by the caller, who must have a steward's account.
func (lib Library) AsSteward(ctx context.Context, caller Caller, edit func(tx *graph.Tx) error) error {
	if err := caller.RequireAccount(graph.RoleSteward); err != nil {
		return err
	}
	return lib.Graph.Update(ctx, caller.Key(), edit)
}

// AsPerson is AsSteward for decisions, which a model may only suggest.
func (lib Library) AsPerson(ctx context.Context, caller Caller, edit func(tx *graph.Tx) error) error {
	if caller.Account != nil && caller.Account.Model {
		return Refuse(ErrForbidden, "A model's account can suggest claims and readings, but a person decides this.")
	}
	return lib.AsSteward(ctx, caller, edit)
}

// Limited reports whether licences limit what the caller sees: a visitor to a public site.
func (lib Library) Limited(ctx context.Context) bool {
	return lib.Public && !CallerOf(ctx).Is(graph.RoleReader)
}

// Edit runs a person's edit of one record.
func Edit[T any, P graph.RecordPointer[T]](ctx context.Context, lib Library, caller Caller, key graph.Key, edit func(*graph.Tx, *T) error) error {
	return lib.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		record, err := graph.Load[T, P](ctx, lib.Graph, key)
		if err != nil {
			return err
		}
		return edit(tx, record)
	})
}

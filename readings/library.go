// Package readings is what stewards do, and its rules. Pages, the API and the
// command line all write through a Desk, so each rule is checked in one place.
package readings

import (
	"context"

	"stemma/graph"
	"stemma/graph/blob"
)

// Desk carries out stewards' work.
type Desk struct {
	graph *graph.Graph
	blobs *blob.Store
}

// NewDesk makes a desk over a graph and its blobs.
func NewDesk(g *graph.Graph, blobs *blob.Store) *Desk {
	return &Desk{graph: g, blobs: blobs}
}

// asSteward runs edit as one change by the caller, who must have a steward's account.
func (d *Desk) asSteward(ctx context.Context, caller Caller, edit func(tx *graph.Tx) error) error {
	if err := caller.RequireAccount(graph.RoleSteward); err != nil {
		return err
	}
	return d.graph.Update(ctx, caller.Key(), edit)
}

// asPerson is asSteward for decisions, which a model may only suggest.
func (d *Desk) asPerson(ctx context.Context, caller Caller, edit func(tx *graph.Tx) error) error {
	if caller.Account != nil && caller.Account.Model {
		return Refuse(ErrForbidden, "A model's account can suggest claims and readings, but a person decides this.")
	}
	return d.asSteward(ctx, caller, edit)
}

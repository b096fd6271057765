package api

import (
	"context"

	"stemma/graph"
	"stemma/readings"
)

// change is a steward's edit of one record, and show reads that record for the reply.
type (
	change[In any] func(context.Context, readings.Caller, graph.Key, In) error
	show[Out any]  func(context.Context, graph.Key) (Out, error)
)

// edit registers a steward's edit of a record, which answers with the record as it then is.
func edit[In, Out any](a *api, r route, do change[In], read show[Out]) {
	r.role = graph.RoleSteward
	handle(a, r, func(ctx context.Context, caller readings.Caller, in *keyed[In]) (Out, error) {
		return after(ctx, do(ctx, caller, in.ID, in.Body), in.ID, read)
	})
}

// editWithGrounds is edit where the whole body may be left out.
func editWithGrounds[In, Out any](a *api, r route, do change[In], read show[Out]) {
	r.role = graph.RoleSteward
	handle(a, r, func(ctx context.Context, caller readings.Caller, in *keyed[*In]) (Out, error) {
		if in.Body == nil {
			in.Body = new(In)
		}
		return after(ctx, do(ctx, caller, in.ID, *in.Body), in.ID, read)
	})
}

// editBare is edit without a body.
func editBare[Out any](a *api, r route, do func(context.Context, readings.Caller, graph.Key) error, read show[Out]) {
	r.role = graph.RoleSteward
	handle(a, r, func(ctx context.Context, caller readings.Caller, in *KeyPath) (Out, error) {
		return after(ctx, do(ctx, caller, in.ID), in.ID, read)
	})
}

// after reads a record, unless the write before it failed.
func after[Out any](ctx context.Context, err error, key graph.Key, read show[Out]) (out Out, _ error) {
	if err != nil {
		return out, err
	}
	return read(ctx, key)
}

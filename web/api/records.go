package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/history"
	"stemma/readings/view"
)

// change is a steward's edit of one record, and show reads that record for the reply.
type (
	change[In any] func(context.Context, readings.Caller, graph.Key, In) error
	show[Out any]  func(context.Context, graph.Key) (Out, error)
)

// get registers the open route that reads a record.
func get[Out any](a *api, r route, read show[Out]) {
	r.method = http.MethodGet
	handle(a, r, func(ctx context.Context, _ readings.Caller, in *KeyPath) (Out, error) { return read(ctx, in.ID) })
}

// getOfSource is get for a source, which any of its ids may name.
func getOfSource[Out any](a *api, r route, read func(context.Context, string) (Out, error)) {
	r.method = http.MethodGet
	handle(a, r, func(ctx context.Context, _ readings.Caller, in *SourcePath) (Out, error) { return read(ctx, in.ID) })
}

// create registers a steward's making of a record under another, which answers with the new one.
func create[In, Out any](a *api, r route, do func(context.Context, readings.Caller, graph.Key, In) (graph.Key, error), read show[Out]) {
	r.method, r.role, r.status = http.MethodPost, graph.RoleSteward, http.StatusCreated
	handle(a, r, func(ctx context.Context, caller readings.Caller, in *keyed[In]) (Out, error) {
		key, err := do(ctx, caller, in.ID, in.Body)
		return after(ctx, err, key, read)
	})
}

// remove registers the deletion of a record.
func remove(a *api, r route, do func(context.Context, readings.Caller, graph.Key) error) {
	r.method = http.MethodDelete
	act(a, r, func(ctx context.Context, caller readings.Caller, in *KeyPath) error { return do(ctx, caller, in.ID) })
}

// getHistory registers the open route that lists what happened to a record.
func getHistory(a *api, r route, list func(ctx context.Context, key graph.Key, cursor string, limit int) (view.List[history.Event], error)) {
	r.method = http.MethodGet
	handle(a, r, func(ctx context.Context, _ readings.Caller, in *pagedKey) (view.List[history.Event], error) {
		return list(ctx, in.ID, in.Cursor, in.Limit)
	})
}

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
func after[ID, Out any](ctx context.Context, err error, id ID, read func(context.Context, ID) (Out, error)) (out Out, _ error) {
	if err != nil {
		return out, err
	}
	return read(ctx, id)
}

// listOf gives a list that is never paged.
func listOf[T any](items []T, err error) (view.List[T], error) {
	return view.List[T]{Items: items}, err
}

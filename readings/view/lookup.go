package view

import (
	"context"

	"stemma/graph"
	"stemma/readings"
)

// related holds the records that a view's main records name.
type related struct {
	sources  map[graph.Key]*graph.Source
	claims   graph.Claims
	accounts map[graph.Key]*graph.Account
	caller   graph.Key
	limited  bool
}

// relate loads the sources, claims and accounts among keys, and the accounts that those claims name.
func (r *Reader) relate(ctx context.Context, keys []graph.Key) (rel related, err error) {
	rel.caller, rel.limited = readings.CallerOf(ctx).Key(), r.Limited(ctx)
	if rel.sources, err = graph.LoadAll[graph.Source](ctx, r.graph, keys); err != nil {
		return rel, err
	}
	if rel.claims, err = graph.LoadClaims(ctx, r.graph, keys); err != nil {
		return rel, err
	}
	for _, claim := range rel.claims {
		keys = append(keys, claim.Steward, claim.Origin.Account)
	}
	rel.accounts, err = graph.LoadAll[graph.Account](ctx, r.graph, keys)
	return rel, err
}

func (rel related) person(key graph.Key) *Person { return PersonOf(rel.accounts[key]) }

func (rel related) origin(origin graph.Origin) Origin {
	return Origin{Person: rel.person(origin.Account), Program: origin.Program}
}

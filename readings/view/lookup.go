package view

import (
	"context"
	"maps"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// Lookup holds the records that a view's main records name.
type Lookup struct {
	Sources  map[graph.Key]*graph.Source
	Claims   graph.Claims
	accounts map[graph.Key]*graph.Account
	Caller   graph.Key
	Limited  bool
}

// NewLookup makes a lookup that holds nothing yet.
func NewLookup(ctx context.Context, lib readings.Library) Lookup {
	return Lookup{
		Sources: map[graph.Key]*graph.Source{}, Claims: graph.Claims{}, accounts: map[graph.Key]*graph.Account{},
		Caller: readings.CallerOf(ctx).Key(), Limited: lib.Limited(ctx),
	}
}

// LoadLookup loads the sources, claims and accounts among keys, and the accounts that those claims name.
func LoadLookup(ctx context.Context, lib readings.Library, keys []graph.Key) (Lookup, error) {
	lookup := NewLookup(ctx, lib)
	return lookup, lookup.Load(ctx, lib.Graph, keys)
}

// Load adds to the lookup as LoadLookup does. The parts of a graph.Together may each call it.
func (lookup Lookup) Load(ctx context.Context, g *graph.Graph, keys []graph.Key) error {
	keys = graph.Distinct(keys)
	return graph.Together(ctx,
		func() error { return loadMissing(ctx, g, lookup.Sources, keys) },
		func() error { return loadMissing(ctx, g, lookup.accounts, keys) },
		func() error {
			claims, err := graph.LoadClaims(ctx, g, missing(lookup.Claims, keys))
			if err != nil {
				return err
			}
			maps.Copy(lookup.Claims, claims)
			var people []graph.Key
			for _, claim := range claims {
				people = append(people, claim.Steward, claim.Origin.Account)
			}
			return loadMissing(ctx, g, lookup.accounts, graph.Distinct(people))
		},
	)
}

func missing[T any](held map[graph.Key]*T, keys []graph.Key) []graph.Key {
	return slices.DeleteFunc(slices.Clone(keys), func(key graph.Key) bool { return held[key] != nil })
}

func loadMissing[T any, P graph.RecordPointer[T]](ctx context.Context, g *graph.Graph, held map[graph.Key]*T, keys []graph.Key) error {
	found, err := graph.LoadAll[T, P](ctx, g, missing(held, keys))
	maps.Copy(held, found)
	return err
}

// Person shows an account, or gives nil for none.
func (lookup Lookup) Person(key graph.Key) *Person { return PersonOf(lookup.accounts[key]) }

// SourceName names a source, or gives nil for none.
func (lookup Lookup) SourceName(key graph.Key) *SourceName {
	if source := lookup.Sources[key]; source != nil {
		return new(SourceNameOf(source))
	}
	return nil
}

// StandingClaim shows the claim that stands for another, or gives nil for none.
func (lookup Lookup) StandingClaim(key graph.Key) *ClaimSummary {
	if claim, _ := lookup.Claims.Standing(key); claim != nil {
		return new(lookup.ClaimSummary(claim))
	}
	return nil
}

// Origin shows who made a record.
func (lookup Lookup) Origin(origin graph.Origin) Origin {
	return Origin{Person: lookup.Person(origin.Account), Program: origin.Program}
}

// Stance gives an instance's towards the claim that stands for its own.
func (lookup Lookup) Stance(instance *graph.Instance) graph.Stance {
	if instance == nil {
		return ""
	}
	_, stance := lookup.Claims.Stated(instance)
	return stance
}

// LoadLookupWithInstances is LoadLookup, which also loads the instances among keys, and their claims.
func LoadLookupWithInstances(ctx context.Context, lib readings.Library, keys []graph.Key) (Lookup, map[graph.Key]*graph.Instance, error) {
	lookup := NewLookup(ctx, lib)
	var instances map[graph.Key]*graph.Instance
	err := graph.Together(ctx,
		func() error { return lookup.Load(ctx, lib.Graph, keys) },
		func() (err error) {
			if err := lib.Graph.Prefetch(ctx, withClaims(graph.Labelled(keys, graph.LabelInstance))...); err != nil {
				return err
			}
			if instances, err = graph.LoadAll[graph.Instance](ctx, lib.Graph, keys); err != nil {
				return err
			}
			return lookup.Load(ctx, lib.Graph, graph.Keys(slices.Collect(maps.Values(instances)), func(instance *graph.Instance) graph.Key { return instance.Claim }))
		},
	)
	return lookup, instances, err
}

// withClaims reads some instances and their claims, which spares their views a round trip.
func withClaims(instances []graph.Key) []graph.Read {
	const mostClaims = 2000
	claims := graph.ReadWalk(graph.Out, mostClaims, graph.EdgeMergedInto).Then(graph.ReadRecords())
	return []graph.Read{graph.ReadRecords(instances...), graph.ReadEdges(graph.Out, graph.EdgeInstanceOf).From(instances...).Then(claims)}
}

// WordedAsDenial reports whether a wording is that of a claim which was since merged, as the denial, into the one that stands for key.
func (lookup Lookup) WordedAsDenial(key graph.Key, wording string) (denial bool) {
	for claim, steps := lookup.Claims[key], 0; claim != nil && steps < len(lookup.Claims); claim, steps = lookup.Claims[claim.MergedInto], steps+1 {
		// An earlier wording, which no claim has any more, is taken for the instance's own claim's.
		if claim.Key == key || claim.Wording == wording {
			_, denial = lookup.Claims.Standing(claim.Key)
		}
	}
	return denial
}

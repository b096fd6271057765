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

// LoadLookup loads the sources, claims and accounts among keys, and the accounts that those claims name.
func LoadLookup(ctx context.Context, lib readings.Library, keys []graph.Key) (lookup Lookup, err error) {
	lookup.Caller, lookup.Limited = readings.CallerOf(ctx).Key(), lib.Limited(ctx)
	if lookup.Sources, err = graph.LoadAll[graph.Source](ctx, lib.Graph, keys); err != nil {
		return lookup, err
	}
	if lookup.Claims, err = graph.LoadClaims(ctx, lib.Graph, keys); err != nil {
		return lookup, err
	}
	for _, claim := range lookup.Claims {
		keys = append(keys, claim.Steward, claim.Origin.Account)
	}
	lookup.accounts, err = graph.LoadAll[graph.Account](ctx, lib.Graph, keys)
	return lookup, err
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
	instances, err := graph.LoadAll[graph.Instance](ctx, lib.Graph, keys)
	if err != nil {
		return Lookup{}, nil, err
	}
	claims := graph.Keys(slices.Collect(maps.Values(instances)), func(instance *graph.Instance) graph.Key { return instance.Claim })
	lookup, err := LoadLookup(ctx, lib, slices.Concat(keys, claims))
	return lookup, instances, err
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

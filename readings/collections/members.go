package collections

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
)

// MaxAtOnce bounds the sources that one request puts in or takes out.
const MaxAtOnce = 1000

// Selection names some stored sources.
type Selection struct {
	Sources []string `json:"sources" nullable:"false" doc:"Any id of each source, or the link to its page. At most 1,000."`
}

// Add puts stored sources in a collection: all of them, or none if one is unknown.
func (s Service) Add(ctx context.Context, caller readings.Caller, nameOrID string, sent Selection) (Collection, error) {
	return s.edit(ctx, caller, nameOrID, func(tx *graph.Tx, record *graph.Collection) error {
		sources, err := s.selected(ctx, sent)
		if err != nil {
			return err
		}
		return Join(ctx, s.Graph, tx, []graph.Key{record.Key}, graph.RecordKeys(sources)...)
	})
}

// AddOrMake is Add, and makes the collection if there is none.
func (s Service) AddOrMake(ctx context.Context, caller readings.Caller, nameOrID string, sent Selection) (Collection, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return Collection{}, err
	}
	if _, err := s.selected(ctx, sent); err != nil {
		return Collection{}, err
	}
	record, err := s.Ensure(ctx, caller, "collection", nameOrID)
	if err != nil {
		return Collection{}, err
	}
	return s.Add(ctx, caller, string(record.Key), sent)
}

// Remove takes sources out of a collection. They stay in the library.
func (s Service) Remove(ctx context.Context, caller readings.Caller, nameOrID string, sent Selection) (Collection, error) {
	return s.edit(ctx, caller, nameOrID, func(tx *graph.Tx, record *graph.Collection) error {
		sources, err := s.selected(ctx, sent)
		if err != nil {
			return err
		}
		var family []graph.Key
		for _, source := range sources {
			family = append(family, source.Family()...)
		}
		held, err := graph.LoadAll[graph.Membership](ctx, s.Graph, membershipKeys(record.Key, family))
		for _, key := range slices.Sorted(maps.Keys(held)) {
			tx.Delete(held[key])
			tx.Log(graph.Event{Kind: graph.EventSourceUncollected, About: []graph.Key{held[key].Source, record.Key}, Value: record.Name})
		}
		return err
	})
}

func (s Service) selected(ctx context.Context, sent Selection) ([]*graph.Source, error) {
	switch n := len(sent.Sources); {
	case n == 0:
		return nil, readings.Invalid("sources", "Choose at least one source.")
	case n > MaxAtOnce:
		return nil, readings.Invalid("sources", "These are %d sources, and the limit at once is %d.", n, MaxAtOnce)
	}
	var sources []*graph.Source
	for _, id := range sent.Sources {
		source, err := readings.NamedSource(ctx, s.Graph, strings.TrimSpace(id))
		if errors.Is(err, graph.ErrNotFound) {
			return nil, readings.Invalid("sources", "%q names no stored source, so nothing was changed.", segment.Shorten(id, 100))
		} else if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// Join puts sources in collections as part of a change. It passes over a collection that has been deleted.
func Join(ctx context.Context, g *graph.Graph, tx *graph.Tx, collections []graph.Key, sources ...graph.Key) error {
	records, err := graph.LoadAll[graph.Collection](ctx, g, collections)
	if err != nil {
		return err
	}
	sources = graph.Distinct(sources)
	for _, key := range slices.Sorted(maps.Keys(records)) {
		keys := membershipKeys(key, sources)
		held, err := graph.LoadAll[graph.Membership](ctx, g, keys)
		if err != nil {
			return err
		}
		for i, source := range sources {
			if held[keys[i]] != nil {
				continue
			}
			tx.Touch(records[key]) // so that deleting the collection meanwhile misses no membership
			tx.Put(&graph.Membership{Meta: graph.Meta{Key: keys[i]}, Collection: key, Source: source, By: tx.Actor, Created: tx.Now})
			tx.Log(graph.Event{Kind: graph.EventSourceCollected, About: []graph.Key{source, key}, Value: records[key].Name})
		}
	}
	return nil
}

func membershipKeys(collection graph.Key, sources []graph.Key) []graph.Key {
	return graph.Keys(sources, func(source graph.Key) graph.Key { return graph.MembershipKey(collection, source) })
}

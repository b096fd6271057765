package view

import (
	"context"
	"maps"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// Shower makes one view of each record, in the same order. It loads what they name for all of them together.
type Shower[T, V any] = func(context.Context, readings.Library, []*T) ([]V, error)

// One reads a record and shows it.
func One[T, V any, P graph.RecordPointer[T]](ctx context.Context, lib readings.Library, key graph.Key, show Shower[T, V]) (none V, err error) {
	record, err := graph.Load[T, P](ctx, lib.Graph, key)
	if err != nil {
		return none, err
	}
	shown, err := show(ctx, lib, []*T{record})
	if err != nil {
		return none, err
	}
	return shown[0], nil
}

// Among shows the records of one kind among some keys.
func Among[T, V any, P graph.RecordPointer[T]](ctx context.Context, lib readings.Library, keys []graph.Key, show Shower[T, V]) (map[graph.Key]*V, error) {
	records, err := graph.LoadAll[T, P](ctx, lib.Graph, keys)
	if err != nil {
		return nil, err
	}
	keys = slices.Sorted(maps.Keys(records))
	shown, err := show(ctx, lib, Each(keys, func(key graph.Key) *T { return records[key] }))
	byKey := make(map[graph.Key]*V, len(shown))
	for i := range shown {
		byKey[keys[i]] = &shown[i]
	}
	return byKey, err
}

// Page shows one page of a listing.
func Page[T, V any](ctx context.Context, lib readings.Library, listing graph.Listing[T], paging graph.Paging, show Shower[T, V], equal ...string) (List[V], error) {
	page, err := listing.Page(ctx, lib.Graph, paging, equal...)
	if err != nil {
		return List[V]{}, err
	}
	items, err := show(ctx, lib, page.Items)
	return List[V]{Items: items, Next: page.Next}, err
}

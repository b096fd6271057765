package operations

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/sources"
	"stemma/readings/view"
)

// CollectionToFill gives the key of the collection that an addition names, and makes it if need be. No name gives no key.
func (s *Site) CollectionToFill(ctx context.Context, caller readings.Caller, nameOrID string) ([]graph.Key, error) {
	if nameOrID == "" {
		return nil, nil
	}
	record, err := s.Collections.Ensure(ctx, caller, "collection", nameOrID)
	if err != nil {
		return nil, err
	}
	return []graph.Key{record.Key}, nil
}

// ListSources lists the sources of a collection, or of the whole library if none is named, the latest first.
func (s *Site) ListSources(ctx context.Context, collection, cursor string, limit int) (list view.List[sources.SourceSummary], err error) {
	if collection == "" {
		return s.Sources.Sources(ctx, cursor, limit)
	}
	record, err := s.Collections.Find(ctx, collection)
	if err != nil {
		return list, err
	}
	page, err := s.Collections.Page(ctx, record.Key, cursor, limit)
	if err != nil {
		return list, err
	}
	list.Next = page.Next
	list.Items, err = sources.Summaries(ctx, s.Sources.Library, page.Items)
	return list, err
}

package view

import (
	"context"
	"slices"

	"stemma/internal/graph"
)

// Copies are the links by which a source republishes another whole, and then those by which others republish it.
type Copies struct {
	Items []Link `json:"items" nullable:"false" doc:"Suggested and dismissed ones included."`
}

// Copies reads a source's original and its copies.
func (r *Reader) Copies(ctx context.Context, id string) (Copies, error) {
	source, err := r.graph.FindSource(ctx, id)
	if err != nil {
		return Copies{}, err
	}
	return r.copies(ctx, source)
}

func (r *Reader) copies(ctx context.Context, source *graph.Source) (Copies, error) {
	var records []*graph.Link
	for _, direction := range []graph.Direction{graph.Out, graph.In} {
		links, err := r.graph.Republishing(ctx, source.Key, direction)
		if err != nil {
			return Copies{}, err
		}
		records = append(records, slices.DeleteFunc(links, func(link *graph.Link) bool { return !link.Whole() })...)
	}
	links, err := r.links(ctx, records)
	return Copies{Items: links}, err
}

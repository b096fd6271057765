package testenv

import (
	"context"

	"stemma/graph"
)

// ReadCounter counts the reads of a store.
type ReadCounter struct {
	graph.Store
	Reads int
}

// Get counts as one read.
func (c *ReadCounter) Get(ctx context.Context, keys []graph.Key) ([]graph.Node, error) {
	c.Reads++
	return c.Store.Get(ctx, keys)
}

// List counts as one read.
func (c *ReadCounter) List(ctx context.Context, query graph.Query) ([]graph.Node, error) {
	c.Reads++
	return c.Store.List(ctx, query)
}

// Edges counts as one read.
func (c *ReadCounter) Edges(ctx context.Context, query graph.EdgeQuery) ([]graph.Edge, error) {
	c.Reads++
	return c.Store.Edges(ctx, query)
}

// CountEdges counts as one read.
func (c *ReadCounter) CountEdges(ctx context.Context, query graph.EdgeQuery) ([]int, error) {
	c.Reads++
	return c.Store.CountEdges(ctx, query)
}

// Walk counts as one read.
func (c *ReadCounter) Walk(ctx context.Context, query graph.WalkQuery) (graph.Walk, error) {
	c.Reads++
	return c.Store.Walk(ctx, query)
}

// Events counts as one read.
func (c *ReadCounter) Events(ctx context.Context, query graph.EventQuery) (graph.EventPage, error) {
	c.Reads++
	return c.Store.Events(ctx, query)
}

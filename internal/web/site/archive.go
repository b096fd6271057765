package site

import (
	"context"
	"io"

	"stemma/internal/graph"
	"stemma/internal/graph/archive"
	"stemma/internal/readings"
)

// Archive writes the whole graph for an admin: it holds every text, whatever its licence, and the hashes of passwords.
func (s *Site) Archive(ctx context.Context, caller readings.Caller, to io.Writer) error {
	if err := caller.Require(graph.RoleAdmin); err != nil {
		return err
	}
	return archive.Write(ctx, to, s.Graph, s.Blobs, s.Version)
}

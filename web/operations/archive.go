package operations

import (
	"context"
	"io"

	"stemma/graph"
	"stemma/graph/archive"
	"stemma/readings"
	"stemma/readings/disputes"
)

// Archive writes the whole graph for an admin: it holds every text, whatever its licence, and the hashes of passwords.
func (s *Site) Archive(ctx context.Context, caller readings.Caller, to io.Writer) error {
	if err := s.MayArchive(ctx, caller); err != nil {
		return err
	}
	return archive.Write(ctx, to, s.Graph, s.Blobs, s.Version)
}

// MayArchive keeps sealed moves from an admin, who could be a party or become a judge. The owner of the data folder can read them anyway.
func (s *Site) MayArchive(ctx context.Context, caller readings.Caller) error {
	if err := caller.Require(graph.RoleAdmin); err != nil || caller.Owner {
		return err
	}
	cases, err := disputes.OpenCases(ctx, s.Graph)
	for _, c := range cases {
		if c.Game.Withholds(caller.Key()) {
			return readings.Refuse(readings.ErrStale, "An archive would hold moves of the dispute %s that are still sealed. Wait for them to be revealed, or run “stemma export” on the server.", c.Record.Key)
		}
	}
	return err
}

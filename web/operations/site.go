// Package operations is what the pages and the API share: the operations, and what errors mean over HTTP.
package operations

import (
	"context"
	"log/slog"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/graph/follow"
	"stemma/ingest"
	"stemma/ingest/removal"
	"stemma/readings"
	"stemma/readings/view"
	"stemma/search"
	"stemma/web/accounts"
)

// Site holds the operations of one running Stemma.
type Site struct {
	Graph    *graph.Graph
	Blobs    *blob.Store
	Desk     *readings.Desk
	Views    *view.Reader
	Accounts *accounts.Registry
	Pipeline *ingest.Pipeline
	Index    *search.Index
	// Queue keeps the tasks, Derived what follows from sources, and Consulting what models say of claims.
	Queue, Derived, Consulting *follow.Follower
	Remover                    *removal.Remover
	Log                        *slog.Logger
	// Offline says that this process does none of the jobs that need the network.
	Offline bool
	Version string
	// CheckStore gives what the database's own check finds wrong with its file. It is nil where the database has none.
	CheckStore func(context.Context) ([]string, error)
	// PingDisk fails if the data folder takes no writes.
	PingDisk func() error
}

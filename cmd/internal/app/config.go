package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"strings"

	"stemma/cmd/internal/folder"
	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest"
)

// Config says where an installation keeps its data, and which of its parts to start.
type Config struct {
	// Data is the data folder.
	Data string
	// Offline makes no outside look-ups.
	Offline bool
	// Neo4j, Postgres and S3 are addresses. Without them the data folder holds the graph, the jobs and the documents.
	Neo4j, Postgres, S3 string
	LogFormat, LogLevel string
	// Outside holds the settings of the services that the pipeline asks.
	Outside ingest.Config
	// LocalModels says where the models that read for meaning are.
	LocalModels ModelSettings
	// PublicURL is set only by serve, and by commands that print links.
	PublicURL string
	// Worker answers no search, and so indexes no passages.
	Worker bool
	// Idle starts no workers, for a server that leaves them to others, and for commands that need none.
	Idle bool
	// Creates is set by the commands that may start a data folder. Any other needs one that is there.
	Creates bool
	// StoresOnly opens neither the jobs nor the index, so that no damage to them can stand in the way.
	StoresOnly bool
	// Fill is set only by import, and runs before anything else uses the graph.
	Fill func(context.Context, *graph.Graph, *blob.Store) error
}

func (c *Config) logger(to io.Writer) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(cmp.Or(strings.TrimSpace(c.LogLevel), "warn"))) != nil {
		return nil, fmt.Errorf("--log-level is %q, and must be debug, info, warn or error", c.LogLevel)
	}
	switch options := (&slog.HandlerOptions{Level: level}); strings.ToLower(strings.TrimSpace(c.LogFormat)) {
	case "text", "":
		return slog.New(slog.NewTextHandler(to, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(to, options)), nil
	}
	return nil, fmt.Errorf("--log-format is %q, and must be text or json", c.LogFormat)
}

// LogsJSON reports whether programs read the log.
func (c *Config) LogsJSON() bool { return strings.EqualFold(strings.TrimSpace(c.LogFormat), "json") }

func (c *Config) stores() (folder.Stores, error) {
	switch {
	case c.Neo4j == "" && c.Postgres == "":
		return folder.Embedded, nil
	case c.Neo4j == "" || c.Postgres == "":
		return "", errors.New("--neo4j and --postgres go together: give both, or neither")
	}
	return folder.Server, nil
}

// IsShared reports whether the graph, the jobs and the documents all lie outside the data folder.
func (c *Config) IsShared() bool { return c.Neo4j != "" && c.Postgres != "" && c.S3 != "" }

// Version gives the version that this program was built as.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"stemma/cmd/internal/terminal"

	"stemma/cmd/internal/folder"
	"stemma/graph"
	"stemma/graph/archive"
	"stemma/graph/store/sqlite"
	"stemma/search"
)

const howToRestore = "To restore it, run `stemma import BACKUP` with the same flags. To start anew, give another --data"

// requireFolder keeps a mistyped --data from becoming an empty graph under a command that has nothing to put there.
func requireFolder(c Config) error {
	if c.Creates || folder.Exists(c.Data) {
		return nil
	}
	return fmt.Errorf("there is no data folder at %s; check --data, or start one with stemma add, serve or import", terminal.Printable(c.Data))
}

// requireGraphFile refuses a used folder that has lost its graph, before SQLite makes an empty one there.
func (a *App) requireGraphFile(c Config) error {
	switch traces := a.Folder.Traces(); {
	case a.Folder.HasGraph():
		return nil
	case len(traces) > 0:
		return fmt.Errorf("%s is missing or empty, though the folder has %s. Put the file back if you have it. %s",
			terminal.Printable(a.Folder.Graph()), strings.Join(traces, ", "), howToRestore)
	case !c.Creates:
		return fmt.Errorf("%s is missing or empty. %s", terminal.Printable(a.Folder.Graph()), howToRestore)
	}
	return nil
}

// setDamagedGraphAside makes room for an import. The file is kept, since a specialist may get more out of it.
func (a *App) setDamagedGraphAside(ctx context.Context, tell io.Writer) error {
	if !a.Folder.HasGraph() {
		return nil
	}
	problems, err := sqlite.CheckFile(ctx, a.Folder.Graph())
	if err != nil || len(problems) == 0 {
		return err
	}
	aside, err := a.Folder.SetGraphAside(time.Now())
	if err == nil {
		_, err = fmt.Fprintf(tell, "The graph that was here is damaged. It is kept as %s\n", terminal.Printable(aside))
	}
	return err
}

// DamagedGraphError says that graph.db is too damaged to be opened.
type DamagedGraphError struct{ Cause error }

func (e DamagedGraphError) Error() string {
	return fmt.Sprintf("graph.db is damaged: %v. %s", e.Cause, howToRestore)
}

func explainDamage(err error) error {
	if sqlite.IsDamaged(err) {
		return DamagedGraphError{err}
	}
	return err
}

func (a *App) identity(ctx context.Context) (folder.Identity, error) {
	page, err := a.Graph.Store().Events(ctx, graph.EventQuery{Limit: 1})
	if err != nil && !errors.Is(err, graph.ErrUnavailable) {
		// A first event that cannot be read is for check to report. An empty page still names the log.
		page, err = a.Graph.Store().Events(ctx, graph.EventQuery{After: math.MaxInt64, Limit: 1})
	}
	identity := folder.Identity{Log: page.Log}
	if len(page.Events) > 0 {
		identity.Origin = archive.Origin(page.Events[0])
	}
	return identity, err
}

// requireOwnGraph refuses a used folder beside a graph that is not the one it was used with.
func (a *App) requireOwnGraph(ctx context.Context, stores folder.Stores) error {
	traces := a.Folder.Traces()
	if len(traces) == 0 {
		return nil
	}
	found, err := a.identity(ctx)
	if err != nil {
		return err
	}
	own := a.Folder.BelongsTo()
	if own.Matches(found) {
		return nil
	}
	// Where the folder does not name its graph, the index does. If that has seen no event either, the graph was never used.
	if own.Origin == "" {
		indexed := search.LogOf(a.Folder.Index())
		if own.Log = cmp.Or(own.Log, indexed); own.Matches(found) || indexed == "" && !a.Folder.HasBlobs() {
			return nil
		}
	}
	where, check := "graph.db", "Put its own graph.db back if you have it"
	if stores == folder.Server {
		where, check = "this Neo4j", "Check --neo4j"
	}
	has := fmt.Sprintf("the data folder %s has %s", terminal.Printable(a.Folder.Dir()), strings.Join(traces, ", "))
	switch err := archive.RequireEmpty(ctx, a.Graph.Store()); {
	case err == nil:
		return fmt.Errorf("%s, but its graph is missing: %s is empty. %s. %s", has, where, check, howToRestore)
	case !errors.Is(err, archive.ErrNotEmpty):
		return err
	case own.Log != "":
		return fmt.Errorf("%s, but its graph is missing: %s holds another one. %s, or give the other graph's --data. To restore it, run `stemma import BACKUP` into an empty graph", has, where, check)
	}
	return nil
}

// stamp binds the folder to the graph.
func (a *App) stamp(ctx context.Context, stores folder.Stores) error {
	identity, err := a.identity(ctx)
	if err != nil {
		return err
	}
	return a.Folder.Stamp(stores, identity)
}

// stampOrigin notes the first event of a graph that had none when it was opened. If it cannot, the next opening does.
func (a *App) stampOrigin(ctx context.Context, stores folder.Stores) {
	if a.Folder.BelongsTo().Origin == "" {
		if err := a.stamp(ctx, stores); err != nil {
			a.Log.DebugContext(ctx, "the data folder was not stamped", "error", err)
		}
	}
}

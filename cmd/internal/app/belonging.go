package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/folder"
	"stemma/graph"
	"stemma/graph/archive"
	"stemma/graph/store/sqlite"
	"stemma/search"
)

const howToRestore = "To restore it, run `stemma import BACKUP` with the same flags. To start anew, give another --data"

// startsFolder lists the commands that make sense on a graph with nothing in it, and so may start a data folder.
func startsFolder(command *cobra.Command) bool {
	return slices.Contains([]string{"stemma serve", "stemma add", "stemma account invite", "stemma watch add"}, command.CommandPath())
}

// requireFolder keeps a mistyped --data from becoming an empty graph under a command that has nothing to put there.
func requireFolder(s settings) error {
	if s.creates || folder.Exists(s.data) {
		return nil
	}
	return fmt.Errorf("there is no data folder at %s; check --data, or start one with stemma add, serve or import", printable(s.data))
}

// requireGraphFile refuses a used folder that has lost its graph, before SQLite makes an empty one there.
func (a *app) requireGraphFile(s settings) error {
	switch traces := a.folder.Traces(); {
	case a.folder.HasGraph():
		return nil
	case len(traces) > 0:
		return fmt.Errorf("%s is missing or empty, though the folder has %s. Put the file back if you have it. %s",
			printable(a.folder.Graph()), strings.Join(traces, ", "), howToRestore)
	case !s.creates:
		return fmt.Errorf("%s is missing or empty. %s", printable(a.folder.Graph()), howToRestore)
	}
	return nil
}

// setDamagedGraphAside makes room for an import. The file is kept, since a specialist may get more out of it.
func (a *app) setDamagedGraphAside(ctx context.Context, tell io.Writer) error {
	if !a.folder.HasGraph() {
		return nil
	}
	problems, err := sqlite.CheckFile(ctx, a.folder.Graph())
	if err != nil || len(problems) == 0 {
		return err
	}
	aside, err := a.folder.SetGraphAside(time.Now())
	if err == nil {
		_, err = fmt.Fprintf(tell, "The graph that was here is damaged. It is kept as %s\n", printable(aside))
	}
	return err
}

// damagedGraphError says that graph.db is too damaged to be opened.
type damagedGraphError struct{ cause error }

func (e damagedGraphError) Error() string {
	return fmt.Sprintf("graph.db is damaged: %v. %s", e.cause, howToRestore)
}

func explainDamage(err error) error {
	if sqlite.IsDamaged(err) {
		return damagedGraphError{err}
	}
	return err
}

func (a *app) identity(ctx context.Context) (folder.Identity, error) {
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
func (a *app) requireOwnGraph(ctx context.Context, stores folder.Stores) error {
	traces := a.folder.Traces()
	if len(traces) == 0 {
		return nil
	}
	found, err := a.identity(ctx)
	if err != nil {
		return err
	}
	own := a.folder.BelongsTo()
	if own.Matches(found) {
		return nil
	}
	// Where the folder does not name its graph, the index does. If that has seen no event either, the graph was never used.
	if own.Origin == "" {
		indexed := search.LogOf(a.folder.Index())
		if own.Log = cmp.Or(own.Log, indexed); own.Matches(found) || indexed == "" && !a.folder.HasBlobs() {
			return nil
		}
	}
	where, check := "graph.db", "Put its own graph.db back if you have it"
	if stores == folder.Server {
		where, check = "this Neo4j", "Check --neo4j"
	}
	has := fmt.Sprintf("the data folder %s has %s", printable(a.folder.Dir()), strings.Join(traces, ", "))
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
func (a *app) stamp(ctx context.Context, stores folder.Stores) error {
	identity, err := a.identity(ctx)
	if err != nil {
		return err
	}
	return a.folder.Stamp(stores, identity)
}

// stampOrigin notes the first event of a graph that had none when it was opened. If it cannot, the next opening does.
func (a *app) stampOrigin(ctx context.Context, stores folder.Stores) {
	if a.folder.BelongsTo().Origin == "" {
		if err := a.stamp(ctx, stores); err != nil {
			a.Log.DebugContext(ctx, "the data folder was not stamped", "error", err)
		}
	}
}

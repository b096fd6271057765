package search

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"stemma/graph"
)

// purgedName names the file, beside the indexes, that says for which removal they were last built again.
const purgedName = "purged"

// Purge builds the indexes again if a source was removed since they last were. Following the log
// only marks its documents as deleted, and their words stay in the files.
func (x *Index) Purge(ctx context.Context) error {
	select {
	case x.rebuilding <- struct{}{}:
		defer func() { <-x.rebuilding }()
	case <-ctx.Done():
		return ctx.Err()
	}
	latest, err := graph.RemovalsBySwept.Page(ctx, x.graph, graph.Paging{Limit: 1, Descending: true})
	if err != nil || len(latest.Items) == 0 {
		return err
	}
	path, mark := filepath.Join(filepath.Dir(x.claims.dir), purgedName), string(latest.Items[0].Swept)
	if held, err := os.ReadFile(path); err == nil && string(held) == mark { //nolint:gosec // the data folder's own file
		return nil
	}
	for _, f := range x.followers() {
		if err := x.rebuild(ctx, f); err != nil {
			return fmt.Errorf("rebuild the search index: %w", err)
		}
	}
	return os.WriteFile(path, []byte(mark), 0o600)
}

// Package search finds sources, passages, claims and notes by their words. Its
// indexes follow the event log, and hold nothing that the graph and the blobs cannot give again.
package search

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"stemma/internal/graph"
	"stemma/internal/graph/blob"
)

// pollInterval bounds how long another process's write stays unfound.
const pollInterval = 500 * time.Millisecond

// awaitInterval is how often a waiting search looks at how far the index has come.
const awaitInterval = 5 * time.Millisecond

// Index searches one graph. It is safe for concurrent use.
type Index struct {
	graph *graph.Graph
	blobs *blob.Store
	log   *slog.Logger
	words *language
	// Claims lie apart, so that matching neither searches nor waits for the passages.
	texts, claims *follower

	rebuilding chan struct{}

	stop      context.CancelFunc
	following sync.WaitGroup
}

// Open opens the indexes in dir, and keeps them up with the graph until Close. It starts
// anew where one is missing, cannot be opened, or was made by another version or for another graph.
func Open(ctx context.Context, dir string, g *graph.Graph, blobs *blob.Store, log *slog.Logger) (*Index, error) {
	words, err := newLanguage()
	if err != nil {
		return nil, fmt.Errorf("open the search index: %w", err)
	}
	x := &Index{graph: g, blobs: blobs, log: log, words: words, rebuilding: make(chan struct{}, 1)}
	// A process that was killed may have left half a rebuild.
	for _, name := range []string{"texts", "claims"} {
		if err := os.RemoveAll(filepath.Join(dir, name+rebuildSuffix)); err != nil {
			return nil, fmt.Errorf("open the search index: %w", err)
		}
	}
	if x.texts, err = openFollower(ctx, filepath.Join(dir, "texts"), g.Store(), log, x.refreshTexts); err != nil {
		return nil, err
	}
	if x.claims, err = openFollower(ctx, filepath.Join(dir, "claims"), g.Store(), log, x.refreshClaims); err != nil {
		return nil, errors.Join(err, x.texts.close())
	}
	if err := x.retryUnread(ctx); err != nil {
		return nil, errors.Join(err, x.texts.close(), x.claims.close())
	}
	ctx, x.stop = context.WithCancel(context.WithoutCancel(ctx))
	x.following.Go(func() { x.follow(ctx, x.texts) })
	x.following.Go(func() { x.follow(ctx, x.claims) })
	return x, nil
}

// Close stops following. What was not yet indexed is taken up at the next Open.
func (x *Index) Close() error {
	x.stop()
	x.following.Wait()
	return errors.Join(x.texts.close(), x.claims.close())
}

// CatchUp returns once all that was committed before the call can be found.
func (x *Index) CatchUp(ctx context.Context) error {
	if err := x.claims.catchUp(ctx); err != nil {
		return err
	}
	return x.texts.catchUp(ctx)
}

// Await waits, for no longer than patience, until all that was committed before the call can be found.
// It reports whether that is so. The indexing goes on either way.
func (x *Index) Await(ctx context.Context, patience time.Duration) (complete bool, err error) {
	_, last, err := graph.LogEnd(ctx, x.graph.Store())
	if err != nil {
		return false, err
	}
	deadline := time.After(patience)
	for _, f := range []*follower{x.claims, x.texts} {
		for nudge := f.nudge; f.reached.Load() < last; {
			select {
			case nudge <- struct{}{}:
				nudge = nil
			case <-time.After(awaitInterval):
			case <-deadline:
				return false, nil
			case <-ctx.Done():
				return false, ctx.Err()
			}
		}
	}
	return true, nil
}

func (x *Index) follow(ctx context.Context, f *follower) {
	failing := false
	for ctx.Err() == nil {
		changed := x.graph.Changed()
		err := f.catchUp(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			x.log.WarnContext(ctx, "search is falling behind, and will keep trying", "error", err)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
		case <-changed:
		case <-f.nudge:
		case <-time.After(pollInterval):
		}
	}
}

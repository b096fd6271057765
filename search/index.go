// Package search finds sources, passages, claims and notes by their words, and sources and passages by their meaning too.
// Its indexes follow the event log, and hold nothing that the graph and the blobs cannot give again.
package search

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/graph/follow"
)

// unreadInterval is how often texts that could not be read are looked for again.
const unreadInterval = time.Minute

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
	// vectors and asker are nil where search goes by words alone.
	vectors *vectorIndex
	asker   *asker

	rebuilding chan struct{}

	stop      context.CancelFunc
	following sync.WaitGroup
}

// Open opens the indexes in dir, and keeps them up with the graph until Close. It starts
// anew where one is missing, cannot be opened, or was made by another version or for another graph.
func Open(ctx context.Context, dir string, g *graph.Graph, blobs *blob.Store, models Models, log *slog.Logger) (*Index, error) {
	x := &Index{graph: g, blobs: blobs, log: log}
	err := x.openClaims(ctx, dir)
	if err == nil {
		x.texts, err = x.openFollower(ctx, filepath.Join(dir, "texts"), x.refreshTexts)
	}
	if err == nil && models.Vectors != nil {
		x.openVectors(dir, models.Vectors)
		x.asker, err = newAsker(models)
	}
	if err == nil {
		err = x.retryUnread(ctx)
	}
	return x.start(ctx, err)
}

// OpenClaims is Open for a process that matches claims, and answers no search.
func OpenClaims(ctx context.Context, dir string, g *graph.Graph, log *slog.Logger) (*Index, error) {
	x := &Index{graph: g, log: log}
	return x.start(ctx, x.openClaims(ctx, dir))
}

func (x *Index) openClaims(ctx context.Context, dir string) (err error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		_ = os.Remove(dir) // if it stays, opening says so
	}
	if x.words, err = newLanguage(); err == nil {
		x.claims, err = x.openFollower(ctx, filepath.Join(dir, "claims"), x.refreshClaims)
	}
	return err
}

func (x *Index) openFollower(ctx context.Context, dir string, refresh refreshFunc) (*follower, error) {
	// A process that was killed may have left half a rebuild.
	if err := os.RemoveAll(dir + rebuildSuffix); err != nil {
		return nil, fmt.Errorf("open the search index: %w", err)
	}
	return openFollower(ctx, dir, x.graph.Store(), x.log, refresh)
}

// start follows the graph, unless opening has failed.
func (x *Index) start(ctx context.Context, failure error) (*Index, error) {
	x.rebuilding = make(chan struct{}, 1)
	if ctx, x.stop = context.WithCancel(context.WithoutCancel(ctx)); failure != nil {
		return nil, errors.Join(failure, x.Close())
	}
	for _, f := range x.followers() {
		x.following.Go(func() { x.follow(ctx, f) })
	}
	if x.vectors != nil {
		x.following.Go(func() { x.followVectors(ctx) })
	}
	return x, nil
}

func (x *Index) followers() []*follower {
	return slices.DeleteFunc([]*follower{x.claims, x.texts}, func(f *follower) bool { return f == nil })
}

// Reached gives the number of the last event that can be found.
func (x *Index) Reached() int64 {
	reached := int64(math.MaxInt64)
	for _, f := range x.followers() {
		reached = min(reached, f.reached.Load())
	}
	return reached
}

// Built reports whether the index has caught up since it was opened.
func (x *Index) Built() bool {
	return !slices.ContainsFunc(x.followers(), func(f *follower) bool { return !f.built.Load() })
}

// Close stops following. What was not yet indexed is taken up at the next Open.
func (x *Index) Close() (err error) {
	x.stop()
	x.following.Wait()
	for _, f := range x.followers() {
		err = errors.Join(err, f.close())
	}
	return err
}

// CatchUp returns once all that was committed before the call can be found.
func (x *Index) CatchUp(ctx context.Context) error {
	for _, f := range x.followers() {
		if err := f.catchUp(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Nudge starts the indexing of what has gathered, and does not wait for it.
func (x *Index) Nudge() {
	for _, f := range x.followers() {
		select {
		case f.nudge <- struct{}{}:
		default:
		}
	}
}

// Await waits, for no longer than patience, until all that was committed before the call can be found.
// It reports whether that is so. The indexing goes on either way.
func (x *Index) Await(ctx context.Context, patience time.Duration) (complete bool, err error) {
	_, last, err := graph.LogEnd(ctx, x.graph.Store())
	if err != nil {
		return false, err
	}
	if x.Reached() < last {
		x.Nudge()
	}
	// A command's search comes at once after Open, and should not miss the vectors that are there.
	awaitsVectors := x.asker.ready()
	for deadline := time.After(patience); x.Reached() < last || awaitsVectors && !x.vectors.loaded.Load(); {
		select {
		case <-time.After(awaitInterval):
		case <-deadline:
			return x.Reached() >= last, nil
		case <-ctx.Done():
			return false, ctx.Err()
		}
	}
	return true, nil
}

// follow lets writes gather unless somebody waits, since each batch makes a segment that has to be merged later.
func (x *Index) follow(ctx context.Context, f *follower) {
	looked := time.Now()
	follow.Repeat(ctx, x.log, "search is falling behind, and will keep trying", f.nudge, func(ctx context.Context) error {
		if err := f.catchUp(ctx); err != nil || f != x.texts || time.Since(looked) < unreadInterval {
			return err
		}
		looked = time.Now()
		return x.RetryUnread(ctx)
	})
}

// RetryUnread looks again for the texts that could not be read, and indexes those that are back.
func (x *Index) RetryUnread(ctx context.Context) error {
	return x.texts.inTurn(ctx, func() (err error) {
		defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
		defer recoverDamage(&err)
		if x.texts.index == nil {
			return nil // it is about to be built again
		}
		return x.retryUnread(ctx)
	})
}

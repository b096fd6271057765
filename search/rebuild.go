package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/blevesearch/bleve/v2"
)

// rebuildSuffix names the folder in which an index is built beside the one in use.
const rebuildSuffix = ".new"

// Size counts what the indexes hold.
type Size struct{ Sources, Passages, Claims, Notes int }

// Rebuild makes the indexes again from the graph and the blobs. Searches use the old ones until the new are complete.
func (x *Index) Rebuild(ctx context.Context) (size Size, err error) {
	select {
	case x.rebuilding <- struct{}{}:
		defer func() { <-x.rebuilding }()
	case <-ctx.Done():
		return size, ctx.Err()
	}
	for _, f := range x.followers() {
		if err := x.rebuild(ctx, f); err != nil {
			return size, fmt.Errorf("rebuild the search index: %w", err)
		}
	}
	if err := x.CatchUpVectors(ctx); err != nil {
		return size, fmt.Errorf("rebuild the search index: %w", err)
	}
	err = x.read(ctx, func(s snapshots) error {
		count := func(on *snapshot, kind Kind) int {
			n, failure := on.count(ctx, is(fieldKind, kind), math.MaxInt)
			err = errors.Join(err, failure)
			return n
		}
		size = Size{count(s.texts, KindSource), count(s.texts, KindPassage), count(s.claims, KindClaim), count(s.texts, KindNote)}
		return err
	})
	return size, err
}

func (x *Index) rebuild(ctx context.Context, f *follower) error {
	dir := f.dir + rebuildSuffix
	defer os.RemoveAll(dir)
	fresh, err := openFollower(ctx, dir, x.graph.Store(), x.log, f.refresh)
	if err != nil {
		return err
	}
	if err := errors.Join(fresh.catchUp(ctx), fresh.close()); err != nil {
		return err
	}
	if err := f.replaceWith(dir); err != nil {
		return err
	}
	return f.catchUp(ctx)
}

// replaceWith puts the index in another folder in the place of this one. If it fails, following starts anew.
func (f *follower) replaceWith(dir string) error {
	f.turn <- struct{}{}
	defer func() { <-f.turn }()
	if f.store == nil {
		return bleve.ErrorIndexClosed
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.discard(); err != nil {
		return err
	}
	if err := os.Rename(dir, f.dir); err != nil {
		return err
	}
	return f.load()
}

package search

import (
	"context"
	"path/filepath"
	"sync"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
)

const (
	failureCallback = "stemma"
	// failurePause keeps bleve, which tries again at once, from taking a whole core while the disk is full.
	failurePause = 100 * time.Millisecond
)

// awaiting holds a chan error for each index folder that somebody waits on. bleve's callbacks are global.
var awaiting sync.Map

func init() {
	scorch.RegistryAsyncErrorCallbacks[failureCallback] = func(err error, store string) {
		if waiter, ok := awaiting.LoadAndDelete(filepath.Dir(store)); ok {
			waiter.(chan error) <- err
		}
		time.Sleep(failurePause)
	}
}

// openForWriting opens an index whose batches must go through save. If bleve itself waits for a
// batch that cannot be written, it closes a segment that searches still read, and the process dies.
func openForWriting(dir string) (bleve.Index, error) {
	return bleve.OpenUsing(dir, map[string]any{"bolt_timeout": "1s", "unsafe_batch": true, "asyncErrorCallbackName": failureCallback})
}

// save applies a batch, and returns once it is on disk or a write has failed. An index takes one at a time.
func save(ctx context.Context, index bleve.Index, batch *bleve.Batch) error {
	dir := filepath.Clean(index.Name())
	saved, failed := make(chan struct{}), make(chan error, 1)
	awaiting.Store(dir, failed)
	defer awaiting.Delete(dir)
	batch.SetPersistedCallback(func(error) { close(saved) })
	if err := index.Batch(batch); err != nil {
		return err
	}
	select {
	case <-saved:
		return nil
	case err := <-failed:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

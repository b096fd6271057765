package blob

import (
	"context"
	"errors"
	"fmt"

	"stemma/graph"
)

// A graph whose blobs lie in a bucket has a record that says so, and the bucket has an object named after the graph's log.
// Without both, a process with the wrong flags would store documents where no other finds them.
func homeKey() graph.Key { return graph.KeyOf(graph.LabelCursor, "bucket") }

// Home gives the place of a graph's blobs: the shared bucket, or the folder if that is nil.
// The first time that a graph is given a bucket, the folder's blobs are copied there.
func Home(ctx context.Context, g *graph.Graph, local Folder, shared Bucket) (Bucket, error) {
	home, err := graph.Find[graph.Cursor](ctx, g, homeKey())
	moved := home != nil
	switch {
	case err != nil:
		return nil, err
	case shared == nil && moved:
		return nil, errors.New("this graph keeps its documents in an S3 bucket: give --s3")
	case shared == nil:
		return local, local.tidy()
	}
	log, _, err := graph.LogEnd(ctx, g.Store())
	if err != nil {
		return nil, err
	}
	mark := "graph-" + log
	shared = withFolder{Bucket: shared, from: local}
	if !moved {
		return shared, move(ctx, g, local, shared, mark)
	}
	if _, err = shared.Get(ctx, mark); errors.Is(err, ErrMissing) {
		return nil, errors.New("--s3 names another bucket or prefix than the one that holds this graph's documents")
	}
	return shared, err
}

func move(ctx context.Context, g *graph.Graph, from Folder, to Bucket, mark string) error {
	names, err := from.Names(ctx, "")
	for _, name := range names {
		var data []byte
		if data, err = from.Get(ctx, name); err == nil {
			err = to.Put(ctx, name, data)
		}
		if err != nil {
			break
		}
	}
	if err != nil {
		return fmt.Errorf("copy the documents to the bucket: %w", err)
	}
	if err := requireTexts(ctx, g, to); err != nil {
		return err
	}
	if err := to.Put(ctx, mark, []byte("This bucket holds the documents of a Stemma.\n")); err != nil {
		return err
	}
	return g.Update(ctx, "", func(tx *graph.Tx) error {
		_, err := graph.Load[graph.Cursor](ctx, g, homeKey())
		if errors.Is(err, graph.ErrNotFound) {
			tx.Put(&graph.Cursor{Meta: graph.Meta{Key: homeKey()}})
			return nil
		}
		return err
	})
}

// requireTexts fails if the bucket has none of the texts that were added last.
func requireTexts(ctx context.Context, g *graph.Graph, in Bucket) error {
	page, err := graph.SourcesByAdded.Page(ctx, g, graph.Paging{Limit: 100, Descending: true}, string(graph.SourceStored))
	for _, source := range page.Items {
		if source.CurrentText != "" {
			if _, err = in.Get(ctx, source.CurrentText); !errors.Is(err, ErrMissing) {
				return err
			}
		}
	}
	if errors.Is(err, ErrMissing) {
		return errors.New("the graph's documents are neither in the bucket nor in this data folder: give --s3 first with the folder that holds them")
	}
	return err
}

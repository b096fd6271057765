package archive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"stemma/graph"
	"stemma/graph/blob"
)

// markKey names the record that is there while an import is under way. Its Log is the archive's id, and its Seq counts the batches that are in.
func markKey() graph.Key { return graph.KeyOf(graph.LabelCursor, "import") }

// restoredKey names the record that a finished import leaves. Its Log is the archive's id.
func restoredKey() graph.Key { return graph.KeyOf(graph.LabelCursor, "restored") }

// Unfinished gives ErrUnfinished for a graph that holds only a part of an archive.
func Unfinished(ctx context.Context, g *graph.Graph) error {
	mark, err := graph.Find[graph.Cursor](ctx, g, markKey())
	if mark != nil {
		return ErrUnfinished
	}
	return err
}

// Load fills an empty graph, or finishes an import of the same archive that was cut off.
// Its batches are the same each time, and each moves the mark.
func (c *Checked) Load(ctx context.Context, g *graph.Graph, blobs *blob.Store) error {
	mark, err := c.begin(ctx, g)
	if err != nil {
		return err
	}
	err = c.eachBlob(func(hash string, packed []byte) error {
		return errors.Join(blobs.PutPacked(ctx, hash, packed), ctx.Err())
	})
	if err != nil {
		return err
	}
	var batches int64
	load := &batcher{flush: func(change graph.Change) error {
		if batches++; batches <= mark.Seq {
			return nil
		}
		return applyBatch(ctx, g.Store(), mark, change)
	}}
	for _, step := range []func(*batcher) error{c.loadRecords, c.loadEvents, (*batcher).end} {
		if err := step(load); err != nil {
			return err
		}
	}
	return g.Update(ctx, "", func(tx *graph.Tx) error {
		restored, err := graph.LoadOrNew[graph.Cursor](ctx, g, restoredKey())
		if err != nil {
			return err
		}
		restored.Log = c.Manifest.ID
		tx.Put(restored)
		tx.Delete(mark)
		return nil
	})
}

func applyBatch(ctx context.Context, store graph.Store, mark *graph.Cursor, change graph.Change) error {
	mark.Seq++
	data, err := json.Marshal(mark)
	if err != nil {
		return err
	}
	change.ID = fmt.Sprintf("import %s %d", mark.Log, mark.Seq)
	change.Puts = append(change.Puts, graph.Node{Key: mark.Key, Revision: mark.Revision, Data: data})
	mark.Revision++
	return store.Apply(ctx, change)
}

func (c *Checked) begin(ctx context.Context, g *graph.Graph) (*graph.Cursor, error) {
	mark, err := graph.Load[graph.Cursor](ctx, g, markKey())
	switch {
	case err == nil && mark.Log != c.Manifest.ID:
		return nil, ErrUnfinished
	case !errors.Is(err, graph.ErrNotFound):
		return mark, err
	}
	if err := RequireEmpty(ctx, g.Store()); err != nil {
		return nil, err
	}
	mark = &graph.Cursor{Meta: graph.Meta{Key: markKey()}, Log: c.Manifest.ID}
	return mark, g.Update(ctx, "", func(tx *graph.Tx) error {
		tx.Put(mark)
		return nil
	})
}

// RequireEmpty gives ErrNotEmpty for a graph with more than what a server leaves by merely starting: its cursors, and the link for the first account.
func RequireEmpty(ctx context.Context, store graph.Store) error {
	for _, kind := range graph.Kinds() {
		if !kind.InArchives() || kind.Label == graph.LabelSecret {
			continue
		}
		nodes, err := graph.Client{Store: store}.List(ctx, graph.Query{Index: graph.ByKey(kind.Label), Limit: 1})
		if err != nil {
			return err
		} else if len(nodes) > 0 {
			return ErrNotEmpty
		}
	}
	return nil
}

// loadRecords loads them all, and then their edges. It passes over an edge to a record that is gone, as the store did when that was deleted.
func (c *Checked) loadRecords(load *batcher) error {
	held := make(map[graph.Key]bool, c.Records)
	err := c.eachRecord(func(node graph.Node, _ graph.Record) error {
		node, err := node.Uncounted()
		if err != nil {
			return err
		}
		held[node.Key] = true
		return load.add(graph.Change{Puts: []graph.Node{node}})
	})
	if err != nil {
		return err
	}
	return c.eachRecord(func(_ graph.Node, record graph.Record) error {
		var part graph.Change
		for _, edge := range graph.EdgesOf(record) {
			if held[edge.From] && held[edge.To] {
				part.Link, part.Increments = append(part.Link, edge), append(part.Increments, edge.Counts()...)
			}
		}
		return load.add(part)
	})
}

func (c *Checked) loadEvents(load *batcher) error {
	return eachLine(c.Reader, eventsName, func(event graph.Event) error {
		return load.add(graph.Change{Events: []graph.Event{event}})
	})
}

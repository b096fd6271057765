package archive

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/graph/blob"
)

// Checked is an archive that has been read whole and found sound.
type Checked struct {
	*Reader
	// Sources counts the stored sources, and Records the records of all kinds.
	Sources, Records int
	// absent holds the stored files that records name and the archive lacks.
	absent map[string]bool
}

// Check reads every member, and refuses whatever a store would refuse midway.
func (r *Reader) Check(ctx context.Context) (*Checked, error) {
	held, err := r.checkBlobs(ctx)
	if err != nil {
		return nil, err
	}
	c, keys := &Checked{Reader: r, absent: map[string]bool{}}, map[graph.Key]bool{}
	valid := &batcher{flush: func(change graph.Change) error {
		change.ID = r.Manifest.ID
		if err := change.Validate(); err != nil {
			return damaged("%v", err)
		}
		return ctx.Err()
	}}
	err = r.eachRecord(func(node graph.Node, record graph.Record) error {
		if kind, _ := graph.KindOf(node.Key.Label()); keys[node.Key] || !kind.InArchives() {
			return damaged("%s is there twice, or does not belong in an archive", node.Key)
		}
		keys[node.Key] = true
		if err := c.count(node.Key, record, held); err != nil {
			return err
		}
		return valid.add(graph.Change{Puts: []graph.Node{node}, Link: graph.EdgesOf(record)})
	})
	if err != nil {
		return nil, err
	}
	var last int64
	err = eachLine(r, eventsName, func(event graph.Event) error {
		if last++; event.Seq != last {
			return damaged("event %d is missing", last)
		}
		return valid.add(graph.Change{Events: []graph.Event{event}})
	})
	if err != nil {
		return nil, err
	} else if last != r.Manifest.Events {
		return nil, damaged("it holds %d events of %d", last, r.Manifest.Events)
	}
	return c, valid.end()
}

func (c *Checked) count(key graph.Key, record graph.Record, held map[string]bool) error {
	c.Records++
	if source, ok := record.(*graph.Source); ok && source.State == graph.SourceStored {
		c.Sources++
	}
	for _, hash := range blobsOf(record) {
		if !held[hash] && !slices.Contains(c.Manifest.Lost, hash) {
			return damaged("it lacks the stored file %q of %s", hash, key)
		}
	}
	for _, hash := range append(blobsOf(record), uploadOf(record)...) {
		if !held[hash] {
			c.absent[hash] = true
		}
	}
	return nil
}

func (r *Reader) checkBlobs(ctx context.Context) (held map[string]bool, err error) {
	unpacker, err := blob.New(nil)
	if err != nil {
		return nil, err
	}
	held = map[string]bool{}
	err = r.eachBlob(func(hash string, packed []byte) error {
		if _, err := unpacker.Unpack(hash, packed); err != nil {
			return damaged("the stored file %q does not match its name", hash)
		}
		held[hash] = true
		return ctx.Err()
	})
	if err == nil && len(held) != r.Manifest.Blobs {
		err = damaged("it holds %d stored files of %d", len(held), r.Manifest.Blobs)
	}
	return held, err
}

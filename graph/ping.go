package graph

import (
	"context"
	"errors"
)

// Ping fails if the store cannot be read, or has refused a write and still does.
// It writes only after such a refusal, since a process that is sent no work would never learn that the store is back.
func (g *Graph) Ping(ctx context.Context) error {
	if _, _, err := LogEnd(ctx, g.store); err != nil || !g.unwritable.Load() {
		return err
	}
	return g.Update(ctx, "", func(tx *Tx) error {
		key := KeyOf(LabelCursor, "probe")
		probe, err := Load[Cursor](ctx, g, key)
		if errors.Is(err, ErrNotFound) {
			probe = &Cursor{Meta: Meta{Key: key}}
		} else if err != nil {
			return err
		}
		probe.Seq++
		tx.Put(probe)
		return nil
	})
}

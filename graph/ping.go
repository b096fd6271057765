package graph

import (
	"context"
)

// Ping fails if the store cannot be read, or has refused a write and still does.
// It writes only after such a refusal, since a process that is sent no work would never learn that the store is back.
func (g *Graph) Ping(ctx context.Context) error {
	if _, _, err := LogEnd(ctx, g.store); err != nil || !g.unwritable.Load() {
		return err
	}
	return g.Update(ctx, "", func(tx *Tx) error {
		probe, err := LoadOrNew[Cursor](ctx, g, KeyOf(LabelCursor, "probe"))
		if err != nil {
			return err
		}
		probe.Seq++
		tx.Put(probe)
		return nil
	})
}

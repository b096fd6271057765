package graph_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
)

// fullStore can be read, and takes no change while it is full.
type fullStore struct {
	graph.Store
	full bool
}

func (s *fullStore) Apply(ctx context.Context, change graph.Change) error {
	if s.full {
		return graph.ErrUnavailable
	}
	return s.Store.Apply(ctx, change)
}

func TestPingFailsForAsLongAsWritesDo(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		store := &fullStore{Store: b.OpenStore(t)}
		g := graph.New(store, time.Now)
		for range 2 {
			store.full = true
			refusal := g.Update(t.Context(), "", func(tx *graph.Tx) error {
				tx.Log(graph.Event{Kind: graph.EventSourceAdded})
				return nil
			})
			if err := g.Ping(t.Context()); refusal == nil || !errors.Is(err, graph.ErrUnavailable) {
				t.Errorf("a write gave %v, and then a ping %v", refusal, err)
			}
			store.full = false
			if err := g.Ping(t.Context()); err != nil {
				t.Errorf("once there is room: %v", err)
			}
		}
	})
}

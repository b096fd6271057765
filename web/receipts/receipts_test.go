package receipts

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestARepeatOfAWriteThatNeverEndedTakesEffectOnce(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, backend testenv.Backend) {
		now, actor := time.Now(), graph.NewKey(graph.LabelAccount)
		g := graph.New(backend.OpenStore(t), func() time.Time { return now })
		begin := func() (context.Context, error) {
			write, err := For(g, "token", "key", []byte("request"))
			if err != nil {
				t.Fatal(err)
			}
			_, _, err = write.Begin(t.Context())
			return write.Mark(t.Context(), actor), err
		}
		change := func(ctx context.Context) error {
			return g.Update(ctx, actor, func(tx *graph.Tx) error {
				tx.Log(graph.Event{Kind: "test"})
				return nil
			})
		}
		want := func(err error, words string) {
			t.Helper()
			if !strings.Contains(fmt.Sprint(err), words) {
				t.Errorf("got %v, want %q", err, words)
			}
		}

		slow, err := begin()
		want(err, "nil")
		_, err = begin()
		want(err, "has not ended")
		now = now.Add(abandoned + time.Second)
		repeat, err := begin()
		want(err, "nil")
		want(change(slow), "taken its place")
		want(change(repeat), "nil")
		now = now.Add(abandoned + time.Second)
		_, err = begin()
		want(err, "took effect")
		if _, changes, err := graph.LogEnd(t.Context(), g.Store()); changes != 1 {
			t.Errorf("%d changes were made (%v)", changes, err)
		}
	})
}

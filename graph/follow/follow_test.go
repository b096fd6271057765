package follow_test

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/follow"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// pad lengthens each claim's wording to a width, one letter to a change.
func pad(g *graph.Graph, width int) follow.Rule {
	return follow.Rule{
		Name: "pad", Version: width,
		Subjects: func(event graph.Event) []graph.Key {
			if event.Kind != graph.EventClaimMade {
				return nil
			}
			return event.Wrote
		},
		Apply: func(ctx context.Context, tx *graph.Tx, subject graph.Key) (bool, error) {
			claim, err := graph.Load[graph.Claim](ctx, g, subject)
			switch {
			case err != nil || len(claim.Wording) >= width:
				return false, err
			case claim.Wording == "!":
				panic("poison")
			}
			claim.Wording += "."
			tx.Put(claim)
			tx.Log(graph.Event{Kind: graph.EventClaimReworded})
			return true, nil
		},
	}
}

func TestRulesTakeEffectOnceGoOnPastPoisonAndReplay(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		g, quiet := graph.New(b.OpenStore(t), time.Now), slog.New(slog.DiscardHandler)
		var keys []graph.Key
		for _, wording := range []string{"a", "!", "bc"} {
			claim := &graph.Claim{Meta: graph.Meta{Key: graph.NewKey(graph.LabelClaim)}, Wording: wording}
			keys = append(keys, claim.Key)
			if err := g.Update(t.Context(), "", func(tx *graph.Tx) error {
				tx.Put(claim)
				tx.Log(graph.Event{Kind: graph.EventClaimMade})
				return nil
			}); err != nil {
				t.Fatal(err)
			}
		}
		for _, want := range [][]string{{"a..", "!", "bc."}, {"a...", "!", "bc.."}} {
			var both sync.WaitGroup
			var errs [2]error
			for i := range errs {
				both.Go(func() { errs[i] = follow.New(g, quiet, pad(g, len(want[0]))).CatchUp(t.Context()) })
			}
			both.Wait()
			claims, err := graph.LoadAll[graph.Claim](t.Context(), g, keys)
			if err = errors.Join(err, errs[0], errs[1]); err != nil {
				t.Fatal(err)
			}
			for i, key := range keys {
				if claims[key].Wording != want[i] {
					t.Errorf("claim %d reads %q, want %q", i, claims[key].Wording, want[i])
				}
			}
		}
	})
}

func TestAnIndependentRuleRunsBesideTheOthersAndIsAwaited(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		g := graph.New(b.OpenStore(t), time.Now)
		if err := g.Update(t.Context(), "", func(tx *graph.Tx) error { tx.Log(graph.Event{Kind: graph.EventClaimMade}); return nil }); err != nil {
			t.Fatal(err)
		}
		// The first rule cannot end until the one after it has begun.
		begun := make(chan struct{})
		waiting := follow.Rule{Name: "waiting", Independent: true, Reconcile: func(ctx context.Context, _ *graph.Tx, _ *graph.Cursor, _ []graph.Event) error {
			select {
			case <-begun:
				return graph.ErrUnavailable
			case <-ctx.Done():
				return ctx.Err()
			}
		}}
		later := follow.Rule{Name: "later", Reconcile: func(context.Context, *graph.Tx, *graph.Cursor, []graph.Event) error {
			close(begun)
			return nil
		}}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		follower := follow.New(g, slog.New(slog.DiscardHandler), waiting, later)
		if err := follower.CatchUp(ctx); !errors.Is(err, graph.ErrUnavailable) || follower.IdleAt() != 0 {
			t.Errorf("got %v and idle at %d, want the independent rule's outage and work left", err, follower.IdleAt())
		}
	})
}

package jobs

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestLedger(t *testing.T) {
	eachDatabase(t, func(t *testing.T, database Config) {
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Error(err)
			}
		}
		database.Log = slog.New(slog.DiscardHandler)
		jobs, err := Open(t.Context(), database)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { must(jobs.Close(t.Context())) }()
		ctx, ledger, today := t.Context(), jobs.Ledger(), time.Date(2026, 3, 1, 23, 59, 0, 0, time.UTC)

		var granted atomic.Int64
		var racing sync.WaitGroup
		for range 12 {
			racing.Go(func() {
				ok, err := ledger.Reserve(ctx, today, 300, 1000)
				if must(err); ok {
					granted.Add(1)
				}
			})
		}
		racing.Wait()
		must(ledger.Settle(ctx, today, 300, 50))
		if spent, err := ledger.Spent(ctx, today); granted.Load() != 3 || spent != 650 {
			t.Errorf("%d reservations were granted and %d tokens spent, want 3 and 650 (%v)", granted.Load(), spent, err)
		}
		for _, tokens := range []int64{1001, 1000} {
			if ok, err := ledger.Reserve(ctx, today.Add(time.Minute), tokens, 1000); ok != (tokens == 1000) {
				t.Errorf("the next day, reserving %d gave %v (%v)", tokens, ok, err)
			}
		}

		must(ledger.Keep(ctx, today.AddDate(0, 0, -replyDays-1), "old", "a"))
		must(ledger.Keep(ctx, today.AddDate(0, 0, -replyDays), "recent", "b"))
		must(ledger.Keep(ctx, today, "new", "c"))
		for request, want := range map[string]string{"old": "", "recent": "b", "new": "c"} {
			if reply, err := ledger.Reply(ctx, request); reply != want {
				t.Errorf("the %s reply is %q, want %q (%v)", request, reply, want, err)
			}
		}
	})
}

package disputes_test

import (
	"errors"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/disputes"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestAnAbandonedDisputeLapsesAndFreesItsRecord(t *testing.T) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		ctx, now := t.Context(), time.Now()
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		g := graph.New(b.OpenStore(t), func() time.Time { return now })
		service := disputes.Service{Library: readings.Library{Graph: g}}
		ada := readings.Caller{Account: &graph.Account{Meta: graph.Meta{Key: graph.AccountKey("ada")}, Role: graph.RoleSteward}}
		bo := readings.Caller{Account: &graph.Account{Meta: graph.Meta{Key: graph.AccountKey("bo")}, Role: graph.RoleSteward}}
		claim := &graph.Claim{Meta: graph.Meta{Key: graph.NewKey(graph.LabelClaim)}, Steward: bo.Key(), Standing: graph.Accepted}
		must(g.Update(ctx, "", func(tx *graph.Tx) error {
			tx.Put(ada.Account, bo.Account, claim)
			tx.Log(graph.Event{Kind: graph.EventClaimMade})
			return nil
		}))
		assess := func() error {
			return claims.Service{Library: service.Library}.Assess(ctx, bo, claim.Key, claims.NewAssessment{Status: graph.Verified, Reasoning: "Plainly."})
		}
		open := func() graph.Key {
			must(assess())
			assessed, err := g.FindClaim(ctx, claim.Key)
			must(err)
			key, err := service.OpenDispute(ctx, ada, disputes.NewDispute{Subject: assessed.Assessment, Verdict: "doubtful", TurnHours: 2})
			must(err)
			return key
		}

		key := open()
		now = now.Add(119 * time.Minute)
		must(service.ExpireDisputes(ctx))
		if err := assess(); !errors.Is(err, readings.ErrStale) {
			t.Fatalf("before the deadline, assessing gave %v", err)
		}
		now = now.Add(time.Minute)
		must(service.ExpireDisputes(ctx))
		lapsed, err := graph.Load[graph.Dispute](ctx, g, key)
		if must(err); lapsed.State != graph.DisputeLapsed || len(lapsed.Untold) != 2 {
			t.Errorf("after the deadline it is %+v", lapsed)
		}

		// A move that comes late is refused, though no sweep has run.
		key = open()
		now = now.Add(3 * time.Hour)
		late := disputes.NewMove{Kind: graph.MoveTurn, Crux: "Why?", Probabilities: []graph.Probability{{Verdict: "doubtful", Percent: 100}}}
		if err := service.Move(ctx, ada, "", key, late); !errors.Is(err, readings.ErrStale) {
			t.Errorf("a late move gave %v", err)
		}
		must(assess())
	})
}

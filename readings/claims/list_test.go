package claims_test

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/graph/follow"
	"stemma/readings"
	"stemma/readings/claims"
	"stemma/readings/collections"
	"stemma/readings/instances"
	"stemma/readings/view"
)

// listed reads the whole list, two claims to a page.
func listed(d *desk.Desk, query claims.ListQuery) (all []claims.ListedClaim) {
	d.T.Helper()
	for query.Limit = 2; ; {
		page, err := d.ListClaims(d.Ctx, query)
		d.OK(err)
		if all, query.Cursor = append(all, page.Items...), page.Next; page.Next == "" {
			return all
		}
	}
}

func ids(items []claims.ListedClaim) []graph.Key {
	return view.Each(items, func(claim claims.ListedClaim) graph.Key { return claim.ID })
}

func expectFirst(d *desk.Desk, query claims.ListQuery, more bool, want ...instances.Instance) {
	d.T.Helper()
	got := ids(listed(d, query))
	if more {
		got = got[:len(want)]
	}
	expect.Equal(d.T, fmt.Sprintf("the list %+v", query), fmt.Sprint(got), fmt.Sprint(view.Each(want, func(i instances.Instance) graph.Key { return i.Claim.ID })))
}

func TestTheListIsSortedAndNarrowed(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		split, common := worded(d, "along a north wall", "Walls shelter ferns."), worded(d, "measured each Monday", "Mondays are for measuring.")
		latest := worded(d, "forty pots", "Pots hold ferns.")
		second, third := d.AddProse("2403.00002", "Walls", "No wall sheltered them.", "We came on Mondays."), d.AddProse("2403.00003", "Days", "Mondays suited us.")
		d.Mark(d.Bo, second, instances.NewInstance{Place: desk.Quote("No wall sheltered"), Claim: string(split.Claim.ID), Stance: graph.Denies})
		d.Mark(d.Bo, second, instances.NewInstance{Place: desk.Quote("came on Mondays"), Claim: string(common.Claim.ID)})
		d.Mark(d.Bo, third, instances.NewInstance{Place: desk.Quote("Mondays suited"), Claim: string(common.Claim.ID)})
		d.AddProse("2403.00004", "Moss", "We find that moss grows significantly faster on wet stone.")
		d.OK(d.Assess(d.Bo, common.Claim.ID, graph.Supported))
		d.OK(d.HandOver(d.Bo, split.Claim.ID, "cy"))

		expectFirst(d, claims.ListQuery{}, true, latest, common, split)
		expectFirst(d, claims.ListQuery{Sort: claims.Contested}, true, split, common, latest)
		expectFirst(d, claims.ListQuery{Sort: claims.MostSources}, true, common, split, latest)
		expectFirst(d, claims.ListQuery{Status: " Supported"}, false, common)
		expectFirst(d, claims.ListQuery{Status: graph.Unassessed}, true, latest, split)
		expectFirst(d, claims.ListQuery{Steward: "cy"}, false, split)
		expectFirst(d, claims.ListQuery{Steward: "cy", Status: graph.Supported}, false)
		expectFirst(d, claims.ListQuery{Source: second, Steward: "bo"}, false, common)
		expectFirst(d, claims.ListQuery{Source: d.Paper}, true, latest, common, split)

		all := listed(d, claims.ListQuery{})
		expect.Equal(t, "claims that are listed once", len(graph.Distinct(ids(all))), len(all))
		expect.Equal(t, "what follows people's work", all[3].Standing, graph.Suggested)
		expect.Equal(t, "the sides", fmt.Sprint(all[2].SourceCount, all[2].Affirming, all[2].Denying), "2 1 1")

		_, err := d.Collections.Ensure(d.Ctx, d.Bo, "collection", "Walls")
		d.OK(err)
		expectFirst(d, claims.ListQuery{Collection: "walls"}, false)
		d.OK(desk.Err(d.Collections.Add(d.Ctx, d.Bo, "Walls", collections.Selection{Sources: []string{third}})))
		expectFirst(d, claims.ListQuery{Collection: "walls", Steward: "bo"}, false, common)
		expectFirst(d, claims.ListQuery{Collection: "walls", Source: second}, false)
	})
}

func TestTheListFollowsMergesAndDismissals(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		suggested := listed(d, claims.ListQuery{})[0]
		grow, harm := worded(d, "forty pots", "Shade helps ferns."), worded(d, "along a north wall", "Shade does nothing for ferns.")
		d.OK(d.Claims.Merge(d.Ctx, d.Bo, harm.Claim.ID, claims.Merger{Into: string(grow.Claim.ID), Opposite: true}))
		expectFirst(d, claims.ListQuery{Steward: "bo"}, false, grow)
		expect.Equal(t, "sources that deny it", listed(d, claims.ListQuery{})[0].Denying, 1)

		d.OK(d.Claims.Unmerge(d.Ctx, d.Bo, harm.Claim.ID, readings.Grounds{}))
		expectFirst(d, claims.ListQuery{Steward: "bo"}, false, harm, grow)
		expect.Equal(t, "sources that deny it after the undo", listed(d, claims.ListQuery{})[1].Denying, 0)

		d.OK(d.Instances.DismissInstance(d.Ctx, d.Bo, d.Claim(suggested.ID).Instances[0].ID, instances.Decision{}))
		expect.Equal(t, "a dismissed claim is listed", slices.Contains(ids(listed(d, claims.ListQuery{})), suggested.ID), false)
		d.Sound()
	})
}

func TestTheListRefusesWhatItCannotMean(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		worded(d, "forty pots", "Pots hold ferns.")
		page, err := d.ListClaims(d.Ctx, claims.ListQuery{Limit: 1})
		d.OK(err)
		for words, query := range map[string]claims.ListQuery{
			"recent, contested, sources": {Sort: "best"},
			"verified":                   {Status: "true"},
			"No account":                 {Steward: "nobody"},
			"in this order":              {Sort: claims.Contested, Cursor: page.Next},
			"cursor":                     {Cursor: "!"},
			"Nowhere":                    {Collection: "Nowhere"},
			"arxiv:2403.09999":           {Source: "arxiv:2403.09999"},
		} {
			expect.Contains(t, fmt.Sprint(desk.Err(d.ListClaims(d.Ctx, query))), words)
		}
	})
}

// BenchmarkList reads pages among 100,000 claims, of which each source has ten.
func BenchmarkList(b *testing.B) {
	ctx, g := b.Context(), graph.New(testenv.Embedded(b).OpenStore(b), time.Now)
	var source *graph.Source
	for n := range 10_000 {
		expect.NoError(b, g.Update(ctx, "", func(tx *graph.Tx) error {
			source = &graph.Source{Meta: graph.Meta{Key: graph.NewKey(graph.LabelSource)}, ID: fmt.Sprint("arxiv:", n), State: graph.SourceStored}
			tx.Put(source)
			for range 10 {
				claim := &graph.Claim{Meta: graph.Meta{Key: graph.NewKey(graph.LabelClaim)}, Wording: "Shade helps.", Status: graph.Unassessed, Standing: graph.Suggested, Created: tx.Now}
				tx.Put(claim, &graph.Instance{Meta: graph.Meta{Key: graph.NewKey(graph.LabelInstance)}, Source: source.Key, Claim: claim.Key, Created: tx.Now})
			}
			tx.Log(graph.Event{Kind: graph.EventClaimsExtracted})
			return nil
		}))
	}
	expect.NoError(b, follow.New(g, slog.Default(), claims.ListRule(g)).CatchUp(ctx))
	service := claims.Service{Library: readings.Library{Graph: g}}
	deep, err := service.List(ctx, claims.ListQuery{Limit: 5000})
	expect.NoError(b, err)
	for name, query := range map[string]claims.ListQuery{
		"first": {}, "deep": {Cursor: deep.Next}, "contested": {Sort: claims.Contested}, "status": {Status: graph.Verified}, "source": {Source: string(source.Key)},
	} {
		b.Run(name, func(b *testing.B) {
			for query.Limit = 50; b.Loop(); {
				expect.NoError(b, desk.Err(service.List(ctx, query)))
			}
		})
	}
}

package claims

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"stemma/graph"
	"stemma/graph/follow"
)

//go:embed entries.go
var entriesCode embed.FS

var entriesVersion = follow.VersionOf(entriesCode)

// ListRule keeps an entry for each standing claim, so that a page of the list reads only its own claims.
func ListRule(g *graph.Graph) follow.Rule {
	return follow.Rule{
		Name: "claim list", Version: entriesVersion(),
		Reconcile: func(ctx context.Context, tx *graph.Tx, _ *graph.Cursor, events []graph.Event) error {
			var keys []graph.Key
			for _, event := range events {
				keys = append(append(keys, event.Wrote...), event.About...)
			}
			return updateEntries(ctx, g, tx, graph.Distinct(keys))
		},
	}
}

// updateEntries brings up to date the entries of the claims among keys, and of those that the instances among them state.
func updateEntries(ctx context.Context, g *graph.Graph, tx *graph.Tx, keys []graph.Key) error {
	claims, err := claimsBehind(ctx, g, keys)
	if err != nil {
		return err
	}
	touched := graph.Distinct(graph.Labelled(slices.Concat(keys, slices.Collect(maps.Keys(claims))), graph.LabelClaim))
	stored, err := graph.LoadAll[graph.ClaimEntry](ctx, g, graph.Keys(touched, graph.ClaimEntryKey))
	if err != nil {
		return err
	}
	stated, err := statementsOf(ctx, g, claims)
	if err != nil {
		return err
	}
	for _, key := range touched {
		old := stored[graph.ClaimEntryKey(key)]
		if !claims[key].Stands() {
			if old != nil {
				tx.Delete(old)
			}
			continue
		}
		entry := entryOf(claims[key], stated[key])
		if old != nil {
			entry.Meta = old.Meta
		}
		if !reflect.DeepEqual(entry, old) {
			tx.Put(entry)
		}
	}
	return nil
}

// claimsBehind reads the claims among keys, those of the instances among them, and all that these were merged into.
func claimsBehind(ctx context.Context, g *graph.Graph, keys []graph.Key) (graph.Claims, error) {
	instances, err := graph.LoadAll[graph.Instance](ctx, g, keys)
	if err != nil {
		return nil, err
	}
	keys = slices.Clone(keys)
	for _, instance := range instances {
		keys = append(keys, instance.Claim)
	}
	return graph.LoadClaims(ctx, g, graph.Distinct(keys))
}

// statement is an instance, with its stance towards the claim that stands for its own.
type statement struct {
	*graph.Instance
	side graph.Stance
}

// statementsOf lists the instances of each standing claim and of its duplicates, the oldest first.
func statementsOf(ctx context.Context, g *graph.Graph, claims graph.Claims) (map[graph.Key][]statement, error) {
	if len(claims) == 0 {
		return nil, nil
	}
	family, _, err := g.Beneath(ctx, slices.Sorted(maps.Keys(claims)))
	if err != nil {
		return nil, err
	}
	all, err := graph.LoadClaims(ctx, g, slices.DeleteFunc(slices.Clone(family), func(key graph.Key) bool { return claims[key] != nil }))
	if err != nil {
		return nil, err
	}
	maps.Copy(all, claims)
	instances, err := graph.Asserting[graph.Instance](ctx, g, family, graph.EdgeInstanceOf)
	slices.SortFunc(instances, graph.ByAge)
	stated := map[graph.Key][]statement{}
	for _, instance := range instances {
		if claim, side := all.Stated(instance); claim != nil {
			stated[claim.Key] = append(stated[claim.Key], statement{instance, side})
		}
	}
	return stated, err
}

func entryOf(claim *graph.Claim, stated []statement) *graph.ClaimEntry {
	const lastRank = 99
	entry := &graph.ClaimEntry{Meta: graph.Meta{Key: graph.ClaimEntryKey(claim.Key)}, Claim: claim.Key, Steward: claim.Steward}
	if claim.Status != graph.Unassessed {
		entry.Status = claim.Status
	}
	worked, rank := claim.Standing == graph.Accepted || claim.Steward != "", lastRank
	sides := map[graph.Stance][]graph.Key{}
	for _, s := range stated {
		if !slices.Contains(entry.Sources, s.Source) {
			entry.Sources = append(entry.Sources, s.Source)
		}
		// A report of someone else's finding is no second vote.
		if s.Voice == graph.Own && !slices.Contains(sides[s.side], s.Source) {
			sides[s.side] = append(sides[s.side], s.Source)
		}
		worked, rank = worked || s.Standing == graph.Accepted, min(rank, cmp.Or(s.Rank, lastRank))
	}
	entry.Affirming, entry.Denying = len(sides[graph.Affirms]), len(sides[graph.Denies])
	// A source's suggestions are of one moment, and its main findings come first among them.
	place := func(sort Sort, counts ...int) string {
		return fmt.Sprintf("%s %d %07d %s %02d", sort, one(worked), counts, claim.Created, lastRank-rank)
	}
	entry.ByRecent, entry.BySources = place(Recent), place(MostSources, len(entry.Sources))
	entry.ByContested = place(Contested, min(entry.Affirming, entry.Denying), one(claim.Dispute != ""), len(sides[graph.Qualifies]), entry.Denying, len(entry.Sources))
	return entry
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

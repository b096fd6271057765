package match

import (
	"context"
	"maps"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"stemma/graph"
	"stemma/readings/assist/sameclaim"
)

// candidate is a standing claim, with what was merged into it.
type candidate struct {
	*graph.Claim
	wording sameclaim.Wording
	// family has the claim itself first.
	family  []graph.Key
	sources []graph.Key
}

type unread struct {
	text         string
	needsContext bool
}

// lastRead spares reading the same neighbours for each claim of a paper.
var lastRead, _ = lru.New[unread, sameclaim.Wording](2000) // only a size below one fails

func newCandidate(claim *graph.Claim) candidate {
	written := unread{claim.Wording, claim.NeedsContext}
	wording, known := lastRead.Get(written)
	if !known {
		wording = sameclaim.Read(written.text, written.needsContext)
		lastRead.Add(written, wording)
	}
	return candidate{Claim: claim, wording: wording, family: []graph.Key{claim.Key}}
}

// candidates reads the claims among found, in their order, whose wording is wanted and that may be offered beside near's.
func (m matcher) candidates(ctx context.Context, near *surroundings, found []graph.Key, wanted func(sameclaim.Wording) bool) ([]*candidate, error) {
	claims, err := graph.LoadAll[graph.Claim](ctx, m.graph, found)
	if err != nil {
		return nil, err
	}
	var others []*candidate
	for _, key := range found {
		claim := claims[key]
		delete(claims, key)
		// Whoever makes a claim by hand is shown its like, so two such claims were meant to be two.
		if !claim.Stands() || key == near.Key || claim.Origin.Program == "" && near.Origin.Program == "" {
			continue
		}
		if other := newCandidate(claim); wanted(other.wording) {
			others = append(others, &other)
		}
	}
	if len(others) == 0 {
		return nil, nil
	}
	if err := m.readFamilies(ctx, append([]*candidate{&near.candidate}, others...)); err != nil {
		return nil, err
	}
	apart, err := m.keptApart(ctx, near.family)
	return slices.DeleteFunc(others, func(other *candidate) bool {
		// What one source says twice is for the extractor to tie.
		oneSource := len(other.sources) == 1 && slices.Equal(other.sources, near.sources)
		return oneSource || slices.ContainsFunc(other.family, func(key graph.Key) bool { return apart[key] })
	}), err
}

func (m matcher) readFamilies(ctx context.Context, candidates []*candidate) error {
	byKey := map[graph.Key]*candidate{}
	for _, c := range candidates {
		byKey[c.Key] = c
	}
	members, _, err := m.graph.Beneath(ctx, slices.Sorted(maps.Keys(byKey)))
	if err != nil {
		return err
	}
	claims, err := graph.LoadClaims(ctx, m.graph, members)
	if err != nil {
		return err
	}
	owners := map[graph.Key]*candidate{}
	for _, member := range members {
		standing, _ := claims.Standing(member)
		owner := byKey[standing.Key]
		if owner == nil {
			return graph.ErrConflict // It was merged a moment ago.
		}
		if owners[member] = owner; member != owner.Key {
			owner.family = append(owner.family, member)
		}
	}
	instances, err := graph.Asserting[graph.Instance](ctx, m.graph, members, graph.EdgeInstanceOf)
	for _, instance := range instances {
		if owner := owners[instance.Claim]; owner != nil && !slices.Contains(owner.sources, instance.Source) {
			owner.sources = append(owner.sources, instance.Source)
		}
	}
	return err
}

// keptApart gives the claims that a person has told from any of a family: by a rejection, an undone merge or a relation.
func (m matcher) keptApart(ctx context.Context, family []graph.Key) (map[graph.Key]bool, error) {
	matches, err := graph.Asserting[graph.ClaimMatch](ctx, m.graph, family, graph.EdgeMatches)
	if err != nil {
		return nil, err
	}
	apart := map[graph.Key]bool{}
	for _, match := range matches {
		if match.Standing == graph.Dismissed {
			apart[match.Claim], apart[match.Other] = true, true
		}
	}
	for _, direction := range []graph.Direction{graph.In, graph.Out} {
		edges, err := m.graph.AllEdges(ctx, family, direction, graph.RelationEdges()...)
		if err != nil {
			return nil, err
		}
		for _, edge := range edges {
			apart[edge.From], apart[edge.To] = true, true
		}
	}
	return apart, nil
}

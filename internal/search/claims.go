package search

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search"

	"stemma/internal/graph"
)

// SimilarClaims returns the claims whose wording shares most with the given one, the nearest first.
// It sees every claim that was committed before the call.
func (x *Index) SimilarClaims(ctx context.Context, wording string, limit int) ([]graph.Key, error) {
	if err := x.claims.catchUp(ctx); err != nil {
		return nil, err
	}
	result, err := x.claims.rank(ctx, anyOf(fieldText, x.words.contentWords(clip(wording))), max(limit, 0))
	if err != nil {
		return nil, err
	}
	return graph.Keys(result.Hits, keyOf), nil
}

func keyOf(match *search.DocumentMatch) graph.Key { return graph.Key(match.ID) }

func (x *Index) refreshClaims(ctx context.Context, w *writer, wrote []graph.Key) error {
	keys, err := x.touchedClaims(ctx, w.index, wrote)
	if err != nil || len(keys) == 0 {
		return err
	}
	claims, err := graph.LoadClaims(ctx, x.graph, keys)
	if err != nil {
		return err
	}
	// What touches a duplicate touches the claim that stands for it.
	keys = distinct(slices.AppendSeq(keys, maps.Keys(claims)))
	places, err := x.placesOfClaims(ctx, keys)
	if err != nil {
		return err
	}
	for _, key := range keys {
		claim := claims[key]
		if claim == nil || claim.Standing == graph.Dismissed || claim.MergedInto != "" {
			w.batch.Delete(string(key))
			continue
		}
		// A claim that no source states can be matched, but is of no kind that Search gives.
		doc := document{Text: claim.Wording}
		if len(places[key]) > 0 {
			doc.Kind = KindClaim
		}
		if err := w.put(string(key), doc, places[key]...); err != nil {
			return err
		}
	}
	return nil
}

// touchedClaims lists the claims that were written, and those that a written instance belongs or belonged to.
func (x *Index) touchedClaims(ctx context.Context, index bleve.Index, wrote []graph.Key) ([]graph.Key, error) {
	keys := labelled(wrote, graph.LabelClaim)
	instances, err := graph.LoadAll[graph.Instance](ctx, x.graph, wrote)
	if err != nil {
		return nil, err
	}
	for _, instance := range instances {
		keys = append(keys, instance.Claim)
	}
	held := bleve.NewDisjunctionQuery()
	for _, key := range labelled(wrote, graph.LabelInstance) {
		held.AddQuery(is(fieldKeys, key))
	}
	former, err := findAll(ctx, index, held)
	return distinct(append(keys, graph.Keys(former, keyOf)...)), err
}

// placesOfClaims lists each standing claim's instances that are not dismissed, its duplicates' included, oldest first.
func (x *Index) placesOfClaims(ctx context.Context, claims []graph.Key) (map[graph.Key][]place, error) {
	family, _, err := x.graph.Beneath(ctx, claims)
	if err != nil {
		return nil, err
	}
	merges, err := graph.LoadClaims(ctx, x.graph, family)
	if err != nil {
		return nil, err
	}
	instances, err := graph.Asserting[graph.Instance](ctx, x.graph, family, graph.EdgeInstanceOf)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(instances, func(a, b *graph.Instance) int {
		return cmp.Or(cmp.Compare(a.Created, b.Created), cmp.Compare(a.Key, b.Key))
	})
	sourceKeys := graph.Keys(instances, func(instance *graph.Instance) graph.Key { return instance.Source })
	sources, err := graph.LoadAll[graph.Source](ctx, x.graph, distinct(sourceKeys))
	if err != nil {
		return nil, err
	}
	places := map[graph.Key][]place{}
	for _, instance := range instances {
		claim, _ := merges.Standing(instance.Claim)
		if source := sources[instance.Source]; source != nil && claim != nil && instance.Standing != graph.Dismissed {
			anchor, _ := instance.AnchorIn(source.CurrentText)
			where := place{Source: source.Key, Claim: claim.Key, Instance: instance.Key, Passage: anchor.Passage}
			places[claim.Key] = append(places[claim.Key], where)
		}
	}
	return places, nil
}

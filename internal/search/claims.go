package search

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/query"
	index "github.com/blevesearch/bleve_index_api"

	"stemma/internal/graph"
	"stemma/internal/segment"
)

// mostWeighed bounds the claims that one wording is set beside, so that the cost does not grow with the library.
const mostWeighed = 1000

// SimilarClaims returns the claims whose wording shares most with the given one, the nearest first.
// It sees every claim that was committed before the call, and in a large library weighs those that have one of its rarer words.
func (x *Index) SimilarClaims(ctx context.Context, wording string, limit int) ([]graph.Key, error) {
	if err := x.claims.catchUp(ctx); err != nil {
		return nil, err
	}
	words := phrase(x.words.contentWords(clip(wording)))
	if len(words) == 0 || limit <= 0 {
		return nil, nil
	}
	var keys []graph.Key
	err := x.claims.read(func(claims *shelf) error {
		best, scorer := ranking{size: limit}, newScorer(ctx, scoring{field: fieldText, meanLength: 25}, []phrase{words}, claims, claims)
		defer scorer.close()
		err := claims.scan(ctx, atLeast(1, fieldText, scorer.rarestTerms(mostWeighed)), func(id index.IndexInternalID) error {
			score, err := scorer.score(id)
			return cmp.Or(err, best.offer(match{shelf: claims, score: score}, id))
		})
		keys = graph.Keys(best.best(), func(m match) graph.Key { return graph.Key(m.id) })
		return err
	})
	return keys, err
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
	places, texts, err := x.placesOfClaims(ctx, keys)
	if err != nil {
		return err
	}
	for _, key := range keys {
		claim := claims[key]
		if !isIndexed(claim) {
			w.batch.Delete(string(key))
			continue
		}
		// A claim that no source states can be matched, but is of no kind that Search gives.
		doc := document{Text: claim.Wording, Lead: segment.Shorten(claim.Wording, ShortWording), Keys: texts[key]}
		if err := w.put(string(key), doc, places[key]...); err != nil {
			return err
		}
	}
	return nil
}

func isIndexed(claim *graph.Claim) bool {
	return claim != nil && claim.Standing != graph.Dismissed && claim.MergedInto == ""
}

// textKey stands among a claim's keys for the state of a source that its places were worked out for.
func textKey(source *graph.Source) graph.Key {
	return source.Key + graph.Key(" "+string(source.State)+" "+source.CurrentText)
}

// touchedClaims lists the claims that were written, those that a written or newly read instance belongs
// or belonged to, and those of a source whose text has changed.
func (x *Index) touchedClaims(ctx context.Context, claims bleve.Index, wrote []graph.Key) ([]graph.Key, error) {
	keys := labelled(wrote, graph.LabelClaim)
	touched, err := x.touchedInstances(ctx, wrote)
	if err != nil {
		return nil, err
	}
	instances, err := graph.LoadAll[graph.Instance](ctx, x.graph, touched)
	if err != nil {
		return nil, err
	}
	sources, err := graph.LoadAll[graph.Source](ctx, x.graph, labelled(wrote, graph.LabelSource))
	if err != nil {
		return nil, err
	}
	for _, instance := range instances {
		keys = append(keys, instance.Claim)
	}
	held := bleve.NewDisjunctionQuery()
	for _, key := range touched {
		held.AddQuery(is(fieldKeys, key))
	}
	for key, source := range sources {
		held.AddQuery(query.NewBooleanQuery([]query.Query{is(fieldKeys, key)}, nil, []query.Query{is(fieldKeys, textKey(source))}))
	}
	former, err := findAll(ctx, claims, held)
	return distinct(append(keys, graph.Keys(former, keyOf)...)), err
}

func (x *Index) touchedInstances(ctx context.Context, wrote []graph.Key) ([]graph.Key, error) {
	keys := labelled(wrote, graph.LabelInstance)
	readings, err := graph.LoadAll[graph.Reading](ctx, x.graph, labelled(wrote, graph.LabelReading))
	for _, reading := range readings {
		keys = append(keys, reading.Instance)
	}
	return distinct(keys), err
}

// placesOfClaims lists the instances that each standing claim is found by, its duplicates' included, oldest first.
// It also gives the textKey of each source that has an instance.
func (x *Index) placesOfClaims(ctx context.Context, claims []graph.Key) (map[graph.Key][]place, map[graph.Key][]graph.Key, error) {
	family, _, err := x.graph.Beneath(ctx, claims)
	if err != nil {
		return nil, nil, err
	}
	merges, err := graph.LoadClaims(ctx, x.graph, family)
	if err != nil {
		return nil, nil, err
	}
	instances, err := graph.Asserting[graph.Instance](ctx, x.graph, family, graph.EdgeInstanceOf)
	if err != nil {
		return nil, nil, err
	}
	slices.SortFunc(instances, func(a, b *graph.Instance) int {
		return cmp.Or(cmp.Compare(a.Created, b.Created), cmp.Compare(a.Key, b.Key))
	})
	sourceKeys := graph.Keys(instances, func(instance *graph.Instance) graph.Key { return instance.Source })
	sources, err := graph.LoadAll[graph.Source](ctx, x.graph, distinct(sourceKeys))
	if err != nil {
		return nil, nil, err
	}
	counts, err := graph.LoadCounts(ctx, x.graph, instances, sources)
	places, texts := map[graph.Key][]place{}, map[graph.Key][]graph.Key{}
	for _, instance := range instances {
		claim, _ := merges.Standing(instance.Claim)
		source := sources[instance.Source]
		if source == nil || claim == nil {
			continue
		}
		texts[claim.Key] = append(texts[claim.Key], textKey(source))
		if anchor, _ := instance.AnchorIn(source.CurrentText); isFindable(instance, source) {
			places[claim.Key] = append(places[claim.Key], place{
				mark:  mark{Kind: KindClaim, Source: source.Key, Status: claim.Status, Verdicts: distinct(counts[instance.Key].Verdicts())},
				Claim: claim.Key, Instance: instance.Key, Passage: anchor.Passage, Suggested: instance.Standing == graph.Suggested,
			})
		}
	}
	return places, texts, err
}

// isFindable leaves out what a program took from a text that is no longer current. What a person vouched for stays.
func isFindable(instance *graph.Instance, source *graph.Source) bool {
	_, current := instance.AnchorIn(source.CurrentText)
	outdated := instance.Standing == graph.Suggested && len(instance.Anchors) > 0 && !current
	return source.State == graph.SourceStored && instance.Standing != graph.Dismissed && !outdated
}

package search

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/query"
	index "github.com/blevesearch/bleve_index_api"

	"stemma/graph"
	"stemma/segment"
)

// mostWeighed bounds the claims that one wording is set beside, so that the cost does not grow with the library.
const mostWeighed = 1000

// SimilarClaims returns the claims whose wording shares most with the given one, the nearest first.
// It sees every claim that was committed before the call, and in a large library weighs those that have one of its rarer words.
func (x *Index) SimilarClaims(ctx context.Context, wording string, limit int) ([]graph.Key, error) {
	// Reading the log would make a page's session forget all that it has read.
	if err := x.claims.catchUp(graph.WithoutSession(ctx)); err != nil {
		return nil, err
	}
	words := phrase(x.words.contentWords(clip(wording)))
	if len(words) == 0 || limit <= 0 {
		return nil, nil
	}
	var keys []graph.Key
	err := x.claims.read(func(claims *snapshot) error {
		best, scorer := ranking{size: limit}, newScorer(ctx, scoring{field: fieldText, meanLength: 25}, []phrase{words}, claims, claims)
		defer scorer.close()
		err := claims.scan(ctx, atLeast(1, fieldText, scorer.rarestTerms(mostWeighed)), func(id index.IndexInternalID) error {
			score, err := scorer.score(id)
			return cmp.Or(err, best.offer(match{snapshot: claims, number: id.Value(), score: score}))
		})
		if err != nil {
			return err
		}
		matches, err := best.best()
		keys = graph.Keys(matches, func(m match) graph.Key { return graph.Key(m.id) })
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
	keys = graph.Distinct(slices.AppendSeq(keys, maps.Keys(claims)))
	family, _, err := x.graph.Beneath(ctx, keys)
	if err != nil {
		return err
	}
	merges, err := graph.LoadClaims(ctx, x.graph, family)
	if err != nil {
		return err
	}
	duplicates := acceptedDuplicates(merges, family)
	places, texts, err := x.placesOfClaims(ctx, merges, family)
	if err != nil {
		return err
	}
	for _, key := range keys {
		claim := claims[key]
		if !claim.Stands() {
			w.batch.Delete(string(key))
			continue
		}
		doc := document{Text: oneLine(claim.Wording), Lead: leadOf(claim), Keys: texts[key]}
		// People look for a claim by the words that they gave it. Only the first line is ever shown.
		for _, duplicate := range duplicates[key] {
			doc.Text, doc.Lead, doc.Keys = doc.Text+"\n"+oneLine(duplicate.Wording), doc.Lead+"\n"+leadOf(duplicate), append(doc.Keys, duplicate.Key)
		}
		// A suggested claim that no source states can be matched, but is of no kind that Search gives.
		if len(places[key]) == 0 && claim.Standing == graph.Accepted {
			places[key] = []place{{mark: mark{Kind: KindClaim, Status: claim.Status}, Claim: key, Accepted: true}}
		}
		if err := w.put(string(key), doc, places[key]...); err != nil {
			return err
		}
	}
	return nil
}

func oneLine(wording string) string { return strings.ReplaceAll(wording, "\n", " ") }

// ownWording leaves the duplicates' wordings out of a claim's indexed text.
func ownWording(text string) string {
	own, _, _ := strings.Cut(text, "\n")
	return own
}

func leadOf(claim *graph.Claim) string { return segment.Shorten(oneLine(claim.Wording), ShortWording) }

// acceptedDuplicates lists, by the claim that stands, the people's claims that were merged into it.
func acceptedDuplicates(merges graph.Claims, family []graph.Key) map[graph.Key][]*graph.Claim {
	duplicates := map[graph.Key][]*graph.Claim{}
	for _, key := range family {
		if standing, _ := merges.Standing(key); standing != nil && standing.Key != key && merges[key].Standing == graph.Accepted {
			duplicates[standing.Key] = append(duplicates[standing.Key], merges[key])
		}
	}
	return duplicates
}

// textKey stands among a claim's keys for the state of a source that its places were worked out for.
func textKey(source *graph.Source) graph.Key {
	return source.Key + graph.Key(" "+string(source.State)+" "+source.CurrentText)
}

// touchedClaims lists the claims that were written, those that a written or newly read instance belongs
// or belonged to, and those of a source whose text has changed.
func (x *Index) touchedClaims(ctx context.Context, claims bleve.Index, wrote []graph.Key) ([]graph.Key, error) {
	keys := graph.Labelled(wrote, graph.LabelClaim)
	touched, err := x.touchedInstances(ctx, wrote)
	if err != nil {
		return nil, err
	}
	instances, err := graph.LoadAll[graph.Instance](ctx, x.graph, touched)
	if err != nil {
		return nil, err
	}
	sources, err := graph.LoadAll[graph.Source](ctx, x.graph, graph.Labelled(wrote, graph.LabelSource))
	if err != nil {
		return nil, err
	}
	for _, instance := range instances {
		keys = append(keys, instance.Claim)
	}
	held := bleve.NewDisjunctionQuery()
	for _, key := range slices.Concat(touched, graph.Labelled(wrote, graph.LabelClaim)) {
		held.AddQuery(is(fieldKeys, key))
	}
	for key, source := range sources {
		// A claim that an earlier text left without a place still has a textKey.
		anyText := &query.PrefixQuery{Prefix: string(key) + " ", FieldVal: fieldKeys}
		held.AddQuery(query.NewBooleanQuery([]query.Query{anyText}, nil, []query.Query{is(fieldKeys, textKey(source))}))
	}
	former, err := findAll(ctx, claims, held)
	return graph.Distinct(append(keys, graph.Keys(former, keyOf)...)), err
}

func (x *Index) touchedInstances(ctx context.Context, wrote []graph.Key) ([]graph.Key, error) {
	keys := graph.Labelled(wrote, graph.LabelInstance)
	readings, err := graph.LoadAll[graph.Reading](ctx, x.graph, graph.Labelled(wrote, graph.LabelReading))
	for _, reading := range readings {
		keys = append(keys, reading.Instance)
	}
	return graph.Distinct(keys), err
}

// placesOfClaims lists the instances that each standing claim is found by, its duplicates' included, oldest first.
// It also gives the textKey of each source that has an instance.
func (x *Index) placesOfClaims(ctx context.Context, merges graph.Claims, family []graph.Key) (map[graph.Key][]place, map[graph.Key][]graph.Key, error) {
	instances, err := graph.Asserting[graph.Instance](ctx, x.graph, family, graph.EdgeInstanceOf)
	if err != nil {
		return nil, nil, err
	}
	slices.SortFunc(instances, graph.ByAge)
	sourceKeys := graph.Keys(instances, func(instance *graph.Instance) graph.Key { return instance.Source })
	sources, err := graph.LoadAll[graph.Source](ctx, x.graph, graph.Distinct(sourceKeys))
	if err != nil {
		return nil, nil, err
	}
	counts, err := graph.LoadCounts(ctx, x.graph, instances, sources)
	places, texts := map[graph.Key][]place{}, map[graph.Key][]graph.Key{}
	for _, instance := range instances {
		claim, stance := merges.Stated(instance)
		source := sources[instance.Source]
		if source == nil || claim == nil {
			continue
		}
		texts[claim.Key] = append(texts[claim.Key], textKey(source))
		if anchor, _ := instance.AnchorIn(source.CurrentText); isFindable(instance, claim, source) {
			places[claim.Key] = append(places[claim.Key], place{
				mark:  mark{Kind: KindClaim, Source: source.Key, Status: claim.Status, Stance: stance, Verdicts: graph.Distinct(counts[instance.Key].Verdicts())},
				Claim: claim.Key, Instance: instance.Key, Passage: anchor.Passage, Suggested: instance.Standing == graph.Suggested,
				Accepted: claim.Standing == graph.Accepted,
			})
		}
	}
	return places, texts, err
}

// isFindable leaves out what a program took from a text that is no longer current. What a person vouched for stays.
func isFindable(instance *graph.Instance, claim *graph.Claim, source *graph.Source) bool {
	_, current := instance.AnchorIn(source.CurrentText)
	outdated := instance.Standing == graph.Suggested && claim.Standing != graph.Accepted && len(instance.Anchors) > 0 && !current
	return source.State == graph.SourceStored && instance.Standing != graph.Dismissed && !outdated
}

package search

import (
	"context"
	"slices"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"
	index "github.com/blevesearch/bleve_index_api"
)

// scope is what of one snapshot a query may find. Hits, counts and suggestions all go through it.
type scope struct {
	*snapshot
	// text is the field that holds the words.
	text          string
	must, mustNot []query.Query
}

func (s snapshots) scopes(q Query) []scope {
	texts, claims := scope{snapshot: s.texts, text: fieldText}, scope{snapshot: s.claims, text: fieldText, must: []query.Query{is(fieldKind, KindClaim)}}
	if q.OpenOnly {
		texts.mustNot, claims.text = []query.Query{is(fieldAccess, restricted)}, fieldLead
	}
	if q.Source != "" {
		texts.must, claims.must = append(texts.must, is(fieldKeys, q.Source)), append(claims.must, is(fieldKeys, q.Source))
	}
	if q.Among != nil {
		among := bleve.NewDisjunctionQuery(bleve.NewMatchNoneQuery())
		for _, source := range q.Among {
			among.AddQuery(is(fieldKeys, source))
		}
		texts.must, claims.must = append(texts.must, among), append(claims.must, among)
	}
	if q.ownWords {
		texts.mustNot = append(texts.mustNot, is(fieldKind, KindNote))
		return []scope{texts}
	}
	return []scope{texts, claims}
}

func (s scope) holding(wanted []query.Query, excluded []phrase) query.Query {
	return query.NewBooleanQuery(slices.Concat(wanted, s.must), nil, slices.Concat(eachIn(s.text, excluded), s.mustNot))
}

// pass is one way of matching, on one snapshot.
type pass struct {
	scope
	closeness closeness
	query     query.Query
}

// plan lists the passes of a search, the closest first. Filters play no part, so that counts and hits agree.
func plan(ctx context.Context, scopes []scope, r request) ([]pass, error) {
	passes := []pass{{scopes[0], byName, scopes[0].holding(eachIn(fieldName, r.wanted()), r.excluded)}}
	for _, s := range scopes {
		passes = append(passes, pass{s, whole, s.holding(eachIn(s.text, r.wanted()), r.excluded)})
	}
	terms := termsOf(r.words)
	lacking := func(least int) (loose []pass) {
		for _, s := range scopes {
			wanted := append(eachIn(s.text, r.quoted), atLeast(least, s.text, terms))
			loose = append(loose, pass{s, partial, s.holding(wanted, r.excluded)})
		}
		return loose
	}
	// Each fallback is taken only where all before it finds nothing.
	var fallbacks []int
	if r.isSentence() {
		passes, fallbacks = append(passes, lacking(max(2, len(terms)/5))...), []int{2, 1}
	} else if len(r.words) == 3 {
		fallbacks = []int{2}
	}
	for _, least := range fallbacks {
		if found, err := findsAny(ctx, passes); found || err != nil {
			return passes, err
		}
		passes = lacking(least)
	}
	return passes, nil
}

func findsAny(ctx context.Context, passes []pass) (bool, error) {
	for _, p := range passes {
		if n, err := p.count(ctx, p.query, 1); n > 0 || err != nil {
			return n > 0, err
		}
	}
	return false, nil
}

// visited keeps a document from being met again in a looser pass.
type visited map[*snapshot][]uint64

func (v visited) scan(ctx context.Context, p pass, visit func(index.IndexInternalID) error) error {
	seen := v[p.snapshot]
	defer func() { v[p.snapshot] = seen }()
	return p.scan(ctx, p.query, func(id index.IndexInternalID) error {
		word, bit := int(id.Value()/64), uint64(1)<<(id.Value()%64)
		if word >= len(seen) {
			seen = append(seen, make([]uint64, word+1-len(seen))...)
		}
		if seen[word]&bit != 0 {
			return nil
		}
		seen[word] |= bit
		return visit(id)
	})
}

package search

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/query"

	"stemma/internal/graph"
	"stemma/internal/segment"
)

// Kind says what a hit is.
type Kind string

// The kinds of hit.
const (
	KindSource  Kind = "source"
	KindPassage Kind = "passage"
	KindClaim   Kind = "claim"
	KindNote    Kind = "note"
)

// Kinds lists every kind of hit.
func Kinds() []Kind { return []Kind{KindSource, KindPassage, KindClaim, KindNote} }

// Query asks for what holds all of Words, which may have "phrases" and -exclusions.
type Query struct {
	Words string
	// Kind and Source narrow the search, if they are set.
	Kind   Kind
	Source graph.Key
	// Cursor is the Next of the page before, or empty.
	Cursor string
	// Limit is 20 if it is unset.
	Limit int
	// OpenOnly leaves out the passages that the public may not see.
	OpenOnly bool
	// MaxWording, if it is set, takes a claim's snippet from so many of its first characters.
	MaxWording int
}

// Hit is one thing found. Source is always set, and the other places as far as they apply.
type Hit struct {
	Kind                    Kind
	Source, Claim, Instance graph.Key
	Passage                 string
	Snippet                 []Fragment
	Score                   float64
}

// Results is one page of hits. Paging ends after the best 1,000, however large Total is.
type Results struct {
	Hits  []Hit
	Total int
	Next  string
}

const (
	defaultLimit = 20
	maxHits      = 1000
)

// Search gives first the sources whose title and authors hold the words, and then all else by score.
func (x *Index) Search(ctx context.Context, q Query) (Results, error) {
	from, err := strconv.Atoi(cmp.Or(q.Cursor, "0"))
	if err != nil || from < 0 || from >= maxHits {
		return Results{}, graph.ErrBadCursor
	}
	r := x.words.parse(q.Words)
	if len(r.wanted) == 0 {
		return Results{}, nil
	}
	to := from + min(cmp.Or(max(q.Limit, 0), defaultLimit), maxHits-from)
	matches, total, err := x.best(ctx, q, r, to)
	if err != nil {
		return Results{}, err
	}
	results := Results{Total: total}
	if to < min(total, maxHits) {
		results.Next = strconv.Itoa(to)
	}
	for _, match := range matches[min(from, len(matches)):min(to, len(matches))] {
		hit, err := hitOf(match, q.Source)
		if err != nil {
			return Results{}, err
		}
		text := stored(match, fieldText)
		if hit.Kind == KindClaim && q.MaxWording > 0 {
			text = segment.Shorten(text, q.MaxWording)
		}
		hit.Snippet = x.words.snippet(text, r.terms())
		results.Hits = append(results.Hits, hit)
	}
	return results, nil
}

// best returns at least the first size matches, in order, and the number of all.
func (x *Index) best(ctx context.Context, q Query, r request, size int) (search.DocumentMatchCollection, int, error) {
	byName := q.narrowed(r, fieldName)
	byName.AddShould(anyOf(fieldTitle, x.words.terms(clip(q.Words))))
	named, err := x.texts.rank(ctx, byName, size)
	if err != nil {
		return nil, 0, err
	}
	byText := q.narrowed(r, fieldText)
	byText.AddMustNot(bleve.NewConjunctionQuery(eachIn(fieldName, r.wanted)...))
	texts, err := x.texts.rank(ctx, byText, size)
	if err != nil {
		return nil, 0, err
	}
	claims, err := x.claims.rank(ctx, q.narrowed(r, fieldText, is(fieldKind, KindClaim)), size)
	if err != nil {
		return nil, 0, err
	}
	rest := slices.Concat(claims.Hits, texts.Hits)
	slices.SortStableFunc(rest, func(a, b *search.DocumentMatch) int { return cmp.Compare(b.Score, a.Score) })
	return slices.Concat(named.Hits, rest), int(named.Total + texts.Total + claims.Total), nil //nolint:gosec // counts of documents
}

// narrowed looks for the request in one field, within the query's bounds and any others.
func (q Query) narrowed(r request, field string, bounds ...query.Query) *query.BooleanQuery {
	narrowed := query.NewBooleanQuery(eachIn(field, r.wanted), nil, eachIn(fieldText, r.excluded))
	if q.OpenOnly {
		narrowed.AddMustNot(is(fieldAccess, restricted))
	}
	if q.Kind != "" {
		bounds = append(bounds, is(fieldKind, q.Kind))
	}
	if q.Source != "" {
		bounds = append(bounds, is(fieldKeys, q.Source))
	}
	if len(bounds) > 0 {
		narrowed.AddFilter(bleve.NewConjunctionQuery(bounds...))
	}
	return narrowed
}

// withLengths gives BM25 its mean lengths in words. bleve's own estimate is distinct terms per document,
// about 2, which puts every stray short line above every paragraph. Text is given more than its
// true mean, because bleve also takes the root of a term's count, so that length would outweigh it.
func withLengths(ctx context.Context, documents int) context.Context {
	const text, name, title = 240, 20, 10
	n := max(documents, 1)
	return context.WithValue(ctx, search.BM25StatsKey, &search.BM25Stats{DocCount: float64(n), FieldCardinality: map[string]int{
		fieldText: n * text, fieldName: n * name, fieldTitle: n * title,
		fieldKind: n, fieldKeys: n, fieldAccess: n, "*": n, // bleve's name for filters that it has joined
	}})
}

func (f *follower) rank(ctx context.Context, q query.Query, size int) (*bleve.SearchResult, error) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	if f.index == nil {
		return nil, bleve.ErrorIndexClosed
	}
	count, err := f.index.DocCount()
	if err != nil {
		return nil, fmt.Errorf("search: %w", err)
	}
	ctx = withLengths(ctx, int(count)) //nolint:gosec // a count of documents
	request := bleve.NewSearchRequestOptions(q, size, 0, false)
	request.Fields = []string{fieldKind, fieldText, fieldPlaces}
	request.SortBy([]string{"-_score", "_id"})
	result, err := f.index.SearchInContext(ctx, request)
	if err != nil {
		return nil, fmt.Errorf("search: %w", err)
	}
	return result, nil
}

// hitOf leads to the match's place in the given source, or else to its first.
func hitOf(match *search.DocumentMatch, source graph.Key) (Hit, error) {
	var places []place
	if err := json.Unmarshal([]byte(stored(match, fieldPlaces)), &places); err != nil {
		return Hit{}, fmt.Errorf("read search hit %s: %w", match.ID, err)
	}
	p := places[max(0, slices.IndexFunc(places, func(p place) bool { return p.Source == source }))]
	return Hit{
		Kind: Kind(stored(match, fieldKind)), Score: match.Score,
		Source: p.Source, Claim: p.Claim, Instance: p.Instance, Passage: p.Passage,
	}, nil
}

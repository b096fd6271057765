package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"

	"stemma/internal/web/client"
	websites "stemma/internal/web/site"
)

// queryKind draws so many words from a band of ranks.
type queryKind struct {
	name            string
	words, from, to int
}

var queryKinds = []queryKind{
	{"one rare word", 1, 5000, 20_000},
	{"two words", 2, 60, 1000},
	{"one common word", 1, 60, 200},
}

func (b *bench) queries(kind queryKind, count int) (queries []string) {
	random := rand.New(rand.NewPCG(3, uint64(kind.to))) //nolint:gosec // seeded on purpose
	for range count {
		var words []string
		for range kind.words {
			words = append(words, b.library.Word(kind.from+random.IntN(kind.to-kind.from)))
		}
		queries = append(queries, strings.Join(words, " "))
	}
	return queries
}

const queriesOfAKind = 60

// timeSearch asks the API, and then stops the server to put the same queries to its index through bleve alone.
func (s *site) timeSearch(ctx context.Context, _ int) (figures []figure, err error) {
	hits := make([]int, len(queryKinds))
	for i, kind := range queryKinds {
		var searching, counting times
		for _, words := range s.queries(kind, queriesOfAKind) {
			if err := errors.Join(searching.take(func() error {
				found, err := client.Get[websites.Results](ctx, s.api, "/search?limit=20&q="+url.QueryEscape(words))
				hits[i] += found.Total
				return err
			}), counting.take(func() error { return s.open(ctx, "/api/v1/search/counts?q="+url.QueryEscape(words)) })); err != nil {
				return nil, err
			}
		}
		figures = append(figures,
			figure{"search, " + kind.name + ", median", searching.median(), "p95 " + ms(searching.p95())},
			figure{name: "  its facet counts, median", took: counting.median()})
	}
	if err := s.stop(); err != nil {
		return nil, err
	}
	bare, err := s.timeBleve(ctx)
	for i, took := range bare {
		f := &figures[2*i]
		f.note += fmt.Sprintf("; %d hits; bare bleve %s: %.2f times", hits[i]/queriesOfAKind, ms(took), ratio(f.took, took))
	}
	return figures, errors.Join(err, s.serve(ctx))
}

// timeBleve gives a median for each kind of query: all its words, the best twenty, with their text and highlights.
func (s *site) timeBleve(ctx context.Context) (medians times, err error) {
	index, err := bleve.OpenUsing(filepath.Join(s.data, "index", "texts"), map[string]any{"read_only": true})
	if err != nil {
		return nil, err
	}
	defer index.Close()
	for _, kind := range queryKinds {
		var took times
		for _, words := range s.queries(kind, queriesOfAKind) {
			request := bleve.NewSearchRequestOptions(&query.MatchQuery{Match: words, FieldVal: "text", Operator: query.MatchQueryOperatorAnd}, 20, 0, false)
			request.Highlight = bleve.NewHighlight()
			if err := took.take(func() error {
				_, err := index.SearchInContext(ctx, request)
				return err
			}); err != nil {
				return nil, err
			}
		}
		medians = append(medians, took.median())
	}
	return medians, nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"

	"stemma/internal/graph"
	"stemma/internal/graph/blob"
	"stemma/internal/graph/neo4j"
	"stemma/internal/graph/sqlite"
	"stemma/internal/search"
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

// timeSearch asks the API. Then it stops the server, and puts the same queries to its index: through Stemma's search, and through bleve alone.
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
	own, err := s.timeIndex(ctx)
	if err != nil {
		return nil, err
	}
	bare, bareHits, err := s.timeBleve(ctx)
	for i, took := range bare {
		f := &figures[2*i]
		f.note += fmt.Sprintf("; %d hits; in the index %s; bare bleve %s for %d hits: %.2f times",
			hits[i]/queriesOfAKind, ms(own[i]), ms(took), bareHits[i]/queriesOfAKind, ratio(own[i], took))
	}
	return figures, errors.Join(err, s.serve(ctx))
}

// timeQueries gives a median for each kind of query, and its hits in all.
func (b *bench) timeQueries(ask func(words string) (hits int, err error)) (medians times, hits []int, err error) {
	hits = make([]int, len(queryKinds))
	for i, kind := range queryKinds {
		var took times
		for _, words := range b.queries(kind, queriesOfAKind) {
			if err := took.take(func() error {
				found, err := ask(words)
				hits[i] += found
				return err
			}); err != nil {
				return nil, nil, err
			}
		}
		medians = append(medians, took.median())
	}
	return medians, hits, nil
}

func (s *site) timeIndex(ctx context.Context) (medians times, err error) {
	var store graph.Store
	if s.neo4j != "" {
		store, err = neo4j.Open(ctx, s.neo4j)
	} else {
		store, err = sqlite.Open(ctx, filepath.Join(s.data, "graph.db"))
	}
	if err != nil {
		return nil, err
	}
	defer store.Close()
	blobs, err := blob.New(blob.Folder(filepath.Join(s.data, "blobs")))
	if err != nil {
		return nil, err
	}
	index, err := search.Open(ctx, filepath.Join(s.data, "index"), graph.New(store, time.Now), blobs, slog.Default())
	if err != nil {
		return nil, err
	}
	medians, _, err = s.timeQueries(func(words string) (int, error) {
		found, err := index.Search(ctx, search.Query{Words: words})
		return found.Total, err
	})
	return medians, errors.Join(err, index.Close())
}

// timeBleve asks for all the words, and takes the best twenty with their text and highlights.
func (s *site) timeBleve(ctx context.Context) (medians times, hits []int, err error) {
	index, err := bleve.OpenUsing(filepath.Join(s.data, "index", "texts"), map[string]any{"read_only": true})
	if err != nil {
		return nil, nil, err
	}
	defer index.Close()
	return s.timeQueries(func(words string) (int, error) {
		request := bleve.NewSearchRequestOptions(&query.MatchQuery{Match: words, FieldVal: "text", Analyzer: "prose", Operator: query.MatchQueryOperatorAnd}, 20, 0, false)
		request.Highlight = bleve.NewHighlight()
		found, err := index.SearchInContext(ctx, request)
		if err != nil {
			return 0, err
		}
		return int(found.Total), nil
	})
}

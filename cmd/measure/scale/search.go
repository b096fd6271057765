package scale

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/graph/store/neo4j"
	"stemma/graph/store/sqlite"
	"stemma/search"
	"stemma/web/client"
	"stemma/web/operations"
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

// timeSearch asks the API.
func timeSearch(ctx context.Context, sites []*site) error {
	for _, kind := range queryKinds {
		queries, hits := sites[0].queries(kind, queriesOfAKind), make([]int, len(sites))
		// The first time, a query may wait for the disk. The second time, its part of the index is in memory.
		var searching, again []times
		for _, taken := range []*[]times{&searching, &again} {
			clear(hits)
			var err error
			if *taken, err = inTurns(sites, len(queries), func(at, i int) error {
				found, err := client.Get[operations.Results](ctx, sites[at].api, "/search?limit=20&q="+url.QueryEscape(queries[i]))
				hits[at] += found.Total
				return err
			}); err != nil {
				return err
			}
		}
		counting, err := inTurns(sites, len(queries), func(at, i int) error {
			return sites[at].open(ctx, "/api/v1/search/counts?q="+url.QueryEscape(queries[i]))
		})
		if err != nil {
			return err
		}
		sites[0].printRow("search, "+kind.name+", median", searching, times.median)
		sites[0].printRow("  p95", searching, times.p95)
		sites[0].printRow("  facet counts, median", counting, times.median)
		sites[0].printf("    hits of a query: %d to %d\n", hits[0]/len(queries), hits[len(hits)-1]/len(queries))
		for at, s := range sites {
			if median := searching[at].median(); (at+1)%len(s.sizes) == 0 {
				s.printf("    %s, %d papers, beside the search's median: its p95 x%.2f, its facet counts x%.2f; asked again, %s and a p95 of x%.2f\n",
					s.kind, s.papers, ratio(searching[at].p95(), median), ratio(counting[at].median(), median), ms(again[at].median()), ratio(again[at].p95(), again[at].median()))
			}
		}
	}
	return nil
}

// timeBareSearch stops the servers, and puts the same queries to the largest index: through Stemma's search, and through bleve alone.
func timeBareSearch(ctx context.Context, sites []*site) (err error) {
	for _, s := range sites {
		err = errors.Join(err, s.stop())
	}
	s := sites[len(sites)-1]
	var own, bare [rounds]times
	for round := 0; err == nil && round < rounds; round++ {
		if own[round], err = s.timeIndex(ctx); err == nil {
			bare[round], err = s.timeBleve(ctx)
		}
	}
	for k := 0; err == nil && k < len(queryKinds); k++ {
		var inBleve, inStemma times
		for round := range rounds {
			inBleve, inStemma = append(inBleve, bare[round][k]), append(inStemma, own[round][k])
		}
		s.printPair("bare bleve and Stemma, "+queryKinds[k].name, inBleve.median(), inStemma.median())
	}
	return err
}

// timeQueries gives a median for each kind of query.
func (b *bench) timeQueries(ask func(words string) error) (medians times, err error) {
	for _, kind := range queryKinds {
		var took times
		for _, words := range b.queries(kind, queriesOfAKind) {
			if err := took.take(func() error { return ask(words) }); err != nil {
				return nil, err
			}
		}
		medians = append(medians, took.median())
	}
	return medians, nil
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
	index, err := search.Open(ctx, filepath.Join(s.data, "index"), graph.New(store, time.Now), blobs, search.Models{}, slog.Default())
	if err != nil {
		return nil, err
	}
	medians, err = s.timeQueries(func(words string) error {
		_, err := index.Search(ctx, search.Query{Words: words})
		return err
	})
	return medians, errors.Join(err, index.Close())
}

// timeBleve asks for all the words, and takes the best twenty with their text and highlights.
func (s *site) timeBleve(ctx context.Context) (medians times, err error) {
	index, err := bleve.OpenUsing(filepath.Join(s.data, "index", "texts"), map[string]any{"read_only": true})
	if err != nil {
		return nil, err
	}
	defer index.Close()
	return s.timeQueries(func(words string) error {
		request := bleve.NewSearchRequestOptions(&query.MatchQuery{Match: words, FieldVal: "text", Analyzer: "prose", Operator: query.MatchQueryOperatorAnd}, 20, 0, false)
		request.Highlight = bleve.NewHighlight()
		_, err := index.SearchInContext(ctx, request)
		return err
	})
}

// Package search measures nDCG@10 on SciFact: it adds the abstracts with the add command,
// and puts each claim to the search that the page, the API and the commands share.
package search

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"stemma/cmd/internal/app"
	"stemma/cmd/measure/datafolder"
	"stemma/cmd/measure/dataset"
	"stemma/cmd/measure/recorded"
	"stemma/graph"
	"stemma/search"
)

const depth = 10

type options struct {
	set, split, data, fit string
	papers                int
}

// Command takes SciFact's folder.
func Command(flags *flag.FlagSet) func(context.Context) error {
	var o options
	flags.StringVar(&o.split, "split", "dev", "the claims to ask: dev, or train for tuning")
	flags.StringVar(&o.data, "data", "", "a data folder to keep, so that a later run need not add the abstracts again")
	flags.StringVar(&o.fit, "fit", "", "with -split train, write the best weights to this `file`")
	flags.IntVar(&o.papers, "papers", 0, "measure the index of meaning with so many made-up papers, in place of the ranking")
	return func(ctx context.Context) error {
		if o.set = flags.Arg(0); flags.NArg() != 1 {
			return errors.New("give the folder that holds scifact.zip and claims_dev.jsonl")
		} else if o.fit != "" && o.split != "train" {
			return errors.New("weights are fitted on -split train alone")
		}
		return recorded.WithLocal(func(models *recorded.Reader) error { return measure(ctx, o, models) })
	}
}

func measure(ctx context.Context, o options, models *recorded.Reader) (err error) {
	claims, err := dataset.SciFactClaims(o.set, dataset.Split(o.split))
	if err != nil {
		return err
	}
	articles, err := os.MkdirTemp("", "scifact")
	if err != nil {
		return err
	}
	defer os.RemoveAll(articles)
	numbers, err := writeArticles(filepath.Join(o.set, "scifact.zip"), articles)
	if err != nil {
		return err
	}
	if o.data == "" {
		o.data = articles + "-data"
		defer os.RemoveAll(o.data)
	}
	a, err := datafolder.Open(ctx, o.data, articles, models)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.Close(ctx)) }()
	l := library{app: a, numbers: numbers}
	if o.fit != "" {
		return l.fit(ctx, claims, o.fit)
	} else if o.papers > 0 {
		return l.scale(ctx, claims, o.papers)
	}
	return l.report(ctx, claims, o.split)
}

// library has the set's number for each source's id.
type library struct {
	app     *app.App
	numbers map[string]int
}

func (l library) report(ctx context.Context, claims []dataset.Claim, split string) error {
	for _, way := range []struct {
		name      string
		wordsOnly bool
	}{{"words", true}, {"words and meaning, reranked", false}} {
		sum := 0.0
		for _, claim := range claims {
			hits, err := l.ask(ctx, search.Query{Words: claim.Claim, PerSource: 1, Limit: depth, WordsOnly: way.wordsOnly})
			if err != nil {
				return err
			}
			sum += ndcg(hits, claim.Cited)
		}
		fmt.Printf("SciFact %s, %d claims, %d abstracts, by %s: nDCG@%d %.4f\n", split, len(claims), len(l.numbers), way.name, depth, sum/float64(len(claims)))
	}
	return nil
}

// hit has the set's number for its abstract.
type hit struct {
	search.Hit
	abstract int
}

func (l library) ask(ctx context.Context, q search.Query) (hits []hit, err error) {
	results, err := l.app.Index.Search(ctx, q)
	if meaning := results.Meaning; err == nil && !q.WordsOnly && (meaning.Use != search.MeaningUsed || meaning.WithVectors < len(l.numbers)) {
		err = fmt.Errorf("meaning was not used in the whole library: %+v", meaning)
	}
	if err != nil {
		return nil, fmt.Errorf("search for %q: %w", q.Words, err)
	}
	sources, err := graph.LoadAll[graph.Source](ctx, l.app.Graph, graph.Keys(results.Hits, func(hit search.Hit) graph.Key { return hit.Source }))
	if err != nil {
		return nil, err
	}
	for _, found := range results.Hits {
		number, ok := l.numbers[sources[found.Source].ID]
		if !ok {
			return nil, fmt.Errorf("%s is not of the set", sources[found.Source].ID)
		}
		hits = append(hits, hit{found, number})
	}
	return hits, nil
}

// ndcg ranks each abstract by its first hit.
func ndcg(hits []hit, relevant []int) float64 {
	var ranked []int
	for _, hit := range hits {
		if len(ranked) < depth && !slices.Contains(ranked, hit.abstract) {
			ranked = append(ranked, hit.abstract)
		}
	}
	relevant = graph.Distinct(relevant)
	gain, ideal := 0.0, 0.0
	for i := range depth {
		discount := 1 / math.Log2(float64(i+2))
		if i < len(ranked) && slices.Contains(relevant, ranked[i]) {
			gain += discount
		}
		if i < len(relevant) {
			ideal += discount
		}
	}
	return gain / ideal
}

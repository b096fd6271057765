package scale

import (
	"context"
	"fmt"

	"stemma/cmd/internal/app"
	"stemma/graph/vectors"
	"stemma/search"
)

// timeMeaning sets search by meaning beside search by words, on the largest library. Each query is first asked untimed,
// so that the reranker's answers are remembered. So is its vector, which is why the real model makes one again.
func (b *bench) timeMeaning(ctx context.Context, apps []*app.App, model vectors.Embedder) error {
	index := apps[len(apps)-1].Index
	byWords := func(words string) error {
		_, err := index.Search(ctx, search.Query{Words: words, WordsOnly: true})
		return err
	}
	byMeaning := func(words string) error {
		if _, err := model.Embed(ctx, []string{words}); err != nil {
			return err
		}
		found, err := index.Search(ctx, search.Query{Words: words})
		if used := found.Meaning; err == nil && (used.Use != search.MeaningUsed || used.WithVectors < used.Texts) {
			err = fmt.Errorf("meaning was not used in the whole library: %+v", used)
		}
		return err
	}
	b.printf("search by words, and by meaning before reranking, medians at %d papers\n", b.sizes[len(apps)-1])
	for _, kind := range append([]queryKind{{"a sentence of eight words", 8, 60, 5000}}, queryKinds...) {
		var words, meaning times
		for _, query := range b.queries(kind, b.pagesOfAKind/10) {
			if err := byMeaning(query); err != nil {
				return err
			}
			if err := words.take(func() error { return byWords(query) }); err != nil {
				return err
			}
			if err := meaning.take(func() error { return byMeaning(query) }); err != nil {
				return err
			}
		}
		b.printPair(kind.name, words.median(), meaning.median())
	}
	return nil
}

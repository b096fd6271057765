package search

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"stemma/graph/vectors"
)

// Reader is the models that search asks.
type Reader interface {
	vectors.Embedder
	// Rank gives a logit for each text: the higher, the better it answers the query.
	Rank(ctx context.Context, query string, texts []string) ([]float32, error)
	// Knows reports for each word whether its vector says anything of its meaning.
	Knows(ctx context.Context, words []string) ([]bool, error)
}

// Models is what a search by meaning needs. With the zero value, search goes by words.
type Models struct {
	Vectors *vectors.Store
	Reader  Reader
	// Ready reports whether the Reader can be asked yet.
	Ready func() bool
}

const (
	// modelPatience is how long a model may hold up a search, which then goes on without it.
	modelPatience = 15 * time.Second
	// A search's counts and later pages ask the models what its first page did.
	rememberedQueries, rememberedLogits = 256, 8192
)

// asker puts questions to the models, and remembers the answers by hash.
type asker struct {
	Models
	vectors *lru.Cache[[sha256.Size]byte, []float32]
	logits  *lru.Cache[[sha256.Size]byte, float32]
}

func newAsker(models Models) (*asker, error) {
	embedded, err := lru.New[[sha256.Size]byte, []float32](rememberedQueries)
	logits, other := lru.New[[sha256.Size]byte, float32](rememberedLogits)
	return &asker{Models: models, vectors: embedded, logits: logits}, errors.Join(err, other)
}

func (a *asker) ready() bool { return a != nil && a.Ready != nil && a.Ready() }

func (a *asker) embed(ctx context.Context, query string) ([]float32, error) {
	key := sha256.Sum256([]byte(query))
	if vector, ok := a.vectors.Get(key); ok {
		return vector, nil
	}
	ctx, cancel := context.WithTimeout(ctx, modelPatience)
	defer cancel()
	made, err := a.Reader.Embed(ctx, []string{query})
	if err != nil {
		return nil, fmt.Errorf("embed a query: %w", err)
	}
	a.vectors.Add(key, made[0])
	return made[0], nil
}

// rank gives the logit of each text.
func (a *asker) rank(ctx context.Context, query string, texts []string) (map[string]float32, error) {
	keyOf := func(text string) [sha256.Size]byte { return sha256.Sum256([]byte(query + "\x00" + text)) }
	logits := make(map[string]float32, len(texts))
	unknown := slices.DeleteFunc(slices.Clone(texts), func(text string) (known bool) {
		logits[text], known = a.logits.Get(keyOf(text))
		return known
	})
	if len(unknown) == 0 {
		return logits, nil
	}
	ctx, cancel := context.WithTimeout(ctx, modelPatience)
	defer cancel()
	ranked, err := a.Reader.Rank(ctx, query, unknown)
	if err != nil {
		return nil, fmt.Errorf("rerank hits: %w", err)
	}
	for i, text := range unknown {
		logits[text] = ranked[i]
		a.logits.Add(keyOf(text), ranked[i])
	}
	return logits, nil
}

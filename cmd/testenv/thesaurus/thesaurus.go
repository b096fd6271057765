// Package thesaurus stands in for the local models in tests. Texts are near to it if they share words or synonyms.
package thesaurus

import (
	"context"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"unicode"

	"stemma/graph/vectors"
	"stemma/readings/assist/model"
)

// Reader is a model.Reader that remembers what it was given to read.
type Reader struct {
	// Synonyms give the word that each of their keys counts as.
	Synonyms map[string]string
	// Before, if it is set, runs ahead of each call, and fails the call with its error.
	Before func(ctx context.Context, texts []string) error

	mu   sync.Mutex
	read []string
}

// Times counts the texts that held some words, of all that were embedded or ranked.
func (r *Reader) Times(words string) (n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, text := range r.read {
		if strings.Contains(text, words) {
			n++
		}
	}
	return n
}

func (r *Reader) note(ctx context.Context, texts []string) error {
	if r.Before != nil {
		if err := r.Before(ctx, texts); err != nil {
			return err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.read = append(r.read, texts...)
	return nil
}

// ideas leaves out words of under four letters.
func (r *Reader) ideas(text string) (ideas []string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if idea, ok := r.Synonyms[word]; ok {
			ideas = append(ideas, idea)
		} else if len(word) >= 4 {
			ideas = append(ideas, word)
		}
	}
	return ideas
}

// Embed sums a random direction for each idea.
func (r *Reader) Embed(ctx context.Context, texts []string) (all [][]float32, _ error) {
	for _, text := range texts {
		sum, squares := make([]float32, vectors.Dimensions), 1e-9
		for _, idea := range r.ideas(text) {
			seed := fnv.New64a()
			_, _ = seed.Write([]byte(idea))
			random := rand.New(rand.NewPCG(seed.Sum64(), 0)) //nolint:gosec // seeded on purpose
			for i := range sum {
				sum[i] += float32(random.NormFloat64())
			}
		}
		for _, value := range sum {
			squares += float64(value * value)
		}
		for i := range sum {
			sum[i] /= float32(math.Sqrt(squares))
		}
		all = append(all, sum)
	}
	return all, r.note(ctx, texts)
}

// Rank gives 10 to a text that has the query's ideas side by side and in order, and -10 to any other.
func (r *Reader) Rank(ctx context.Context, query string, texts []string) (logits []float32, _ error) {
	for _, text := range texts {
		if strings.Contains(strings.Join(r.ideas(text), " "), strings.Join(r.ideas(query), " ")) {
			logits = append(logits, 10)
		} else {
			logits = append(logits, -10)
		}
	}
	return logits, r.note(ctx, texts)
}

// Knows knows every word.
func (r *Reader) Knows(_ context.Context, words []string) ([]bool, error) {
	return slices.Repeat([]bool{true}, len(words)), nil
}

// Entail finds every pair neutral.
func (r *Reader) Entail(_ context.Context, pairs []model.Pair) ([]model.Entailment, error) {
	return slices.Repeat([]model.Entailment{{Neutral: 1}}, len(pairs)), nil
}

// Package model says what Stemma asks of a model that reads for meaning, so
// that the code which judges need not know whether the model runs in this
// process, on a server, or in a test.
package model

import (
	"context"
	"errors"
)

// ErrUnavailable means that a model is not on this machine, or not yet.
// Callers go on by words, and say so.
var ErrUnavailable = errors.New("the local models are not on this machine")

// Embedder places texts so that those with a like meaning lie close together.
type Embedder interface {
	// Embed gives a vector for each text, in order. The local model's are
	// unit vectors of 384 numbers, and it reads a long text in windows.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// Ranker tells how well texts answer a query.
type Ranker interface {
	// Rank gives a logit for each text, in order. Higher is better, and a
	// long text scores as its best window.
	Rank(ctx context.Context, query string, texts []string) ([]float32, error)
}

// Entailer tells whether one text follows from another.
type Entailer interface {
	// Entail gives a judgement of each pair, in order.
	Entail(ctx context.Context, pairs []Pair) ([]Entailment, error)
}

// Reader does all three jobs. Any of them may fail with [ErrUnavailable].
type Reader interface {
	Embedder
	Ranker
	Entailer
}

// Pair asks whether the hypothesis follows from the premise.
type Pair struct{ Premise, Hypothesis string }

// Entailment holds three probabilities that add up to one.
type Entailment struct {
	Entail, Neutral, Contradict float32
	// Cut is set if the pair was too long for the model, which read only a part.
	Cut bool
}

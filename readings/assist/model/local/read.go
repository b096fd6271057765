package local

import (
	"context"
	"fmt"
	"math"
	"slices"

	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local/encoder"
)

const (
	// embedWindow is the length that the embedding model was trained for, less its two special tokens.
	embedWindow = 256 - 2
	// pairTokens are the special tokens around and between two texts.
	pairTokens = 3
	// rankOverlap is about two sentences, so that an answer which straddles two windows stands whole in one.
	rankOverlap = 64
)

// runner is a model on the cores that a call may use.
type runner struct {
	*loaded
	lane encoder.Lane
}

func (r runner) single(text []int32) encoder.Input {
	return encoder.Input{IDs: slices.Concat([]int32{r.tokenizer.Start}, text, []int32{r.tokenizer.Separator})}
}

func (r runner) pair(first, second []int32) encoder.Input {
	head := r.single(first).IDs
	return encoder.Input{IDs: slices.Concat(head, second, []int32{r.tokenizer.Separator}), Second: len(head)}
}

// Embed gives a unit vector for each text. That of a long text is the mean of its windows'.
func (m *Models) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	if m == nil {
		return nil, model.ErrUnavailable
	} else if m.config.StandIn != nil {
		return m.config.StandIn.Embed(ctx, texts)
	}
	return use(ctx, m, Embedding, func(r runner) ([][]float32, error) {
		return inWindows(ctx, r, texts, meanDirection, func(text []int32) (inputs []encoder.Input) {
			for _, window := range windows(text, embedWindow, 0) {
				inputs = append(inputs, r.single(window))
			}
			return inputs
		})
	})
}

// Rank gives a logit for each text. Where the text or the query is long, it is that of their best windows.
func (m *Models) Rank(ctx context.Context, query string, texts []string) ([]float32, error) {
	if m == nil {
		return nil, model.ErrUnavailable
	} else if m.config.StandIn != nil {
		return m.config.StandIn.Rank(ctx, query, texts)
	}
	return use(ctx, m, Ranking, func(r runner) ([]float32, error) {
		room := r.encoder.MaxTokens() - pairTokens
		queries := windows(r.tokenizer.Encode(query), room/2, 0)
		return inWindows(ctx, r, texts, bestLogit, func(text []int32) (inputs []encoder.Input) {
			for _, query := range queries {
				for _, window := range windows(text, room-len(query), rankOverlap) {
					inputs = append(inputs, r.pair(query, window))
				}
			}
			return inputs
		})
	})
}

// Entail judges each pair. One that is too long loses the end of its longer text, and is marked as cut.
func (m *Models) Entail(ctx context.Context, pairs []model.Pair) ([]model.Entailment, error) {
	if m == nil {
		return nil, model.ErrUnavailable
	} else if m.config.StandIn != nil {
		return m.config.StandIn.Entail(ctx, pairs)
	}
	return use(ctx, m, Entailing, func(r runner) ([]model.Entailment, error) {
		labels := r.encoder.Labels()
		entail, neutral, contradict := slices.Index(labels, "entailment"), slices.Index(labels, "neutral"), slices.Index(labels, "contradiction")
		if min(entail, neutral, contradict) < 0 {
			return nil, fmt.Errorf("its labels are %q, which are not those of entailment", labels)
		}
		inputs, cut := make([]encoder.Input, len(pairs)), make([]bool, len(pairs))
		for i, pair := range pairs {
			premise, hypothesis := r.tokenizer.Encode(pair.Premise), r.tokenizer.Encode(pair.Hypothesis)
			first, second := share(len(premise), len(hypothesis), r.encoder.MaxTokens()-pairTokens)
			inputs[i], cut[i] = r.pair(premise[:first], hypothesis[:second]), first+second < len(premise)+len(hypothesis)
		}
		logits, err := r.encoder.Run(ctx, r.lane, inputs)
		if err != nil {
			return nil, err
		}
		judged := make([]model.Entailment, len(pairs))
		for i := range judged {
			p := softmax(logits[i])
			judged[i] = model.Entailment{Entail: p[entail], Neutral: p[neutral], Contradict: p[contradict], Cut: cut[i]}
		}
		return judged, nil
	})
}

// inWindows runs the windows of all texts together, so that they can be batched, and joins each text's outputs.
func inWindows[T any](ctx context.Context, r runner, texts []string, join func([][]float32) T, split func([]int32) []encoder.Input) ([]T, error) {
	var inputs []encoder.Input
	bounds := make([]int, len(texts)+1)
	for i, text := range texts {
		inputs = append(inputs, split(r.tokenizer.Encode(text))...)
		bounds[i+1] = len(inputs)
	}
	outputs, err := r.encoder.Run(ctx, r.lane, inputs)
	if err != nil {
		return nil, err
	}
	results := make([]T, len(texts))
	for i := range results {
		results[i] = join(outputs[bounds[i]:bounds[i+1]])
	}
	return results, nil
}

func bestLogit(outputs [][]float32) float32 {
	best := outputs[0][0]
	for _, logits := range outputs {
		best = max(best, logits[0])
	}
	return best
}

func meanDirection(vectors [][]float32) []float32 {
	if len(vectors) == 1 {
		return vectors[0]
	}
	mean, squares := make([]float32, len(vectors[0])), 0.0
	for i := range mean {
		for _, vector := range vectors {
			mean[i] += vector[i]
		}
		squares += float64(mean[i] * mean[i])
	}
	for i := range mean {
		mean[i] /= float32(math.Sqrt(squares))
	}
	return mean
}

func softmax(logits []float32) []float32 {
	highest, sum := slices.Max(logits), float32(0)
	shares := make([]float32, len(logits))
	for i, logit := range logits {
		shares[i] = float32(math.Exp(float64(logit - highest)))
		sum += shares[i]
	}
	for i := range shares {
		shares[i] /= sum
	}
	return shares
}

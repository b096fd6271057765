package local

import (
	"context"
	"slices"
	"unicode/utf8"

	"stemma/readings/assist/model"
)

// shortestMeanPiece parts words from noise: "infarction" has three pieces, and so has "xqzzy".
const shortestMeanPiece = 3

// Knows reports for each word whether the embedding model's vocabulary has it, whole or in long pieces.
// The vector of any other stands for its letters, and lies near formulas and abbreviations.
func (m *Models) Knows(ctx context.Context, words []string) ([]bool, error) {
	if m == nil {
		return nil, model.ErrUnavailable
	} else if m.config.StandIn != nil {
		return slices.Repeat([]bool{true}, len(words)), nil
	}
	return use(ctx, m, Embedding, func(r runner) ([]bool, error) {
		known := make([]bool, len(words))
		for i, word := range words {
			known[i] = len(r.tokenizer.Encode(word)) <= max(1, utf8.RuneCountInString(word)/shortestMeanPiece)
		}
		return known, nil
	})
}

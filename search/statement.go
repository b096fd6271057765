package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"stemma/graph"
	"stemma/graph/vectors"
)

// Statement asks which sources speak to some prose.
type Statement struct {
	// Words are read as they stand: a quote mark or a minus sign is no operator.
	Words string
	// Among, unless it is nil, are the only sources to search.
	Among []graph.Key
	// OpenOnly leaves out the sentences that the public may not see.
	OpenOnly bool
	// Limit counts sources, and is 20 if it is unset. PerSource counts each one's sentences, and is 3.
	Limit, PerSource int
}

// SourceSentences are the sentences of one source that bear most on a statement, the best first.
type SourceSentences struct {
	Source *graph.Source
	// Sentences stand in the source's current text.
	Sentences []vectors.Sentence
}

const defaultSentences = 3

// BestSources gives the sources whose texts speak to a statement, by words and meaning, the best first. Which sentences
// may be seen is read from the graph, so an index that is behind gives away nothing.
func (x *Index) BestSources(ctx context.Context, statement Statement) (best []SourceSentences, _ Meaning, err error) {
	limit := cmp.Or(max(statement.Limit, 0), defaultLimit)
	q := Query{PerSource: 1, OpenOnly: statement.OpenOnly, Among: statement.Among, ownWords: true}
	f, err := x.find(ctx, q, x.words.parseProse(statement.Words), 0, maxHits)
	if err != nil {
		return nil, Meaning{}, err
	}
	for hits := range slices.Chunk(f.results.Hits, limit) {
		sources, err := graph.LoadAll[graph.Source](ctx, x.graph, graph.Keys(hits, func(hit Hit) graph.Key { return hit.Source }))
		if err != nil {
			return nil, Meaning{}, err
		}
		for _, hit := range hits {
			sentences, err := f.bestSentences(ctx, sources[hit.Source], cmp.Or(max(statement.PerSource, 0), defaultSentences))
			if err != nil && (ctx.Err() != nil || errors.Is(err, graph.ErrUnavailable)) {
				return nil, Meaning{}, err
			} else if len(sentences) > 0 { // a text that is lost has none
				best = append(best, SourceSentences{Source: sources[hit.Source], Sentences: sentences})
			}
			if len(best) == limit {
				return best, f.near.Meaning, nil
			}
		}
	}
	return best, f.near.Meaning, nil
}

// bestSentences weighs every sentence of a source's text as a hit is weighed.
func (f *finder) bestSentences(ctx context.Context, source *graph.Source, most int) ([]vectors.Sentence, error) {
	if source == nil || source.State != graph.SourceStored {
		return nil, nil
	}
	text, err := f.index.currentText(ctx, source)
	if err != nil {
		return nil, err
	}
	sentences, cosines := vectors.Sentences(text), []float32(nil)
	if f.near.Use == MeaningUsed {
		if set, err := f.index.vectors.store.Load(ctx, source.CurrentText); err == nil {
			sentences, cosines = set.Sentences, set.Cosines(f.near.vector)
		} else if !errors.Is(err, vectors.ErrNotMade) {
			return nil, err
		}
	}
	closed, isPublic := f.query.OpenOnly && accessTo(source) != open, publicPassages(text)
	scores := map[vectors.Sentence]float64{}
	var kept []vectors.Sentence
	for i, sentence := range sentences {
		if closed && !isPublic(text.Passages[sentence.Index]) {
			continue
		}
		signals := Signals{Words: f.scoreSentence(sentence.Words)}
		if cosines != nil {
			signals.Nearest = float64(max(cosines[i]-related, 0))
		}
		if scores[sentence] = fitted().Score(signals); scores[sentence] > 0 {
			kept = append(kept, sentence)
		}
	}
	slices.SortStableFunc(kept, func(a, b vectors.Sentence) int { return cmp.Compare(scores[b], scores[a]) })
	return kept[:min(len(kept), most)], nil
}

// scoreSentence is Signals.Words for a text so short that neither its length nor a repeated word matters.
func (f *finder) scoreSentence(sentence string) (score float64) {
	var held []string
	for _, word := range wordsOf(sentence) {
		held = append(held, f.index.words.termsOfWord(string(word.Term))...)
	}
	for _, term := range f.terms {
		if slices.Contains(held, term.term) {
			score += term.weight / (1 + saturation)
		}
	}
	return score / math.Sqrt(float64(len(f.terms)))
}

package questions

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"stemma/readings/assist/drift"
	"stemma/readings/assist/model"
	"stemma/readings/assist/stance/question"
	"stemma/readings/view"
)

// query is what is asked, ready to be set beside sentences.
type query struct {
	words  string
	topics []string
	// sides is nil unless it is a comparison.
	sides *sides
	// vector and reader are nil without the models.
	vector []float32
	reader model.Reader
}

func (s Service) newQuery(ctx context.Context, words string) (query, error) {
	q := query{words: words, topics: drift.Topics(words)}
	if s.Reader == nil {
		return q, nil
	}
	compared, compares := question.Compare(words)
	if compares {
		words = compared.Plain
	}
	made, err := s.Reader.Embed(ctx, []string{words})
	if errors.Is(err, model.ErrUnavailable) {
		return q, nil
	} else if err != nil {
		return q, fmt.Errorf("read the question: %w", err)
	}
	q.words, q.vector, q.reader = words, made[0], s.Reader
	if compares {
		q.sides = sidesOf(compared)
	}
	return q, nil
}

// coverage is the share of the query's topics that a text has.
func (q query) coverage(text string) float64 {
	held := drift.Topics(text)
	shared := slices.DeleteFunc(slices.Clone(q.topics), func(topic string) bool { return !slices.Contains(held, topic) })
	return float64(len(shared)) / float64(max(len(q.topics), 1))
}

// rank gives each text's relevance. By words, a text needs half of the topics to bear on the query.
func (q query) rank(ctx context.Context, texts []string) ([]float64, error) {
	if q.reader != nil && len(texts) > 0 {
		logits, err := q.reader.Rank(ctx, q.words, texts)
		if err == nil {
			return view.Each(logits, func(logit float32) float64 { return float64(logit) }), nil
		} else if !errors.Is(err, model.ErrUnavailable) {
			return nil, fmt.Errorf("rank sentences: %w", err)
		}
	}
	const spread = 16
	return view.Each(texts, func(text string) float64 { return leastRelevance + spread*(q.coverage(text)-0.5) }), nil
}

// rankSentences sets each sentence's relevance.
func (q query) rankSentences(ctx context.Context, sentences []*sentence) error {
	logits, err := q.rank(ctx, view.Each(sentences, func(s *sentence) string { return s.spelled }))
	for i, logit := range logits {
		sentences[i].relevance = logit
	}
	return err
}

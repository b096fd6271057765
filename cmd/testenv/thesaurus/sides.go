package thesaurus

import (
	"context"
	"slices"
	"strings"

	"stemma/readings/assist/model"
)

// Sided is a Reader that also takes sides. A text bears on another if it has most of its ideas, and each "not" turns it round.
type Sided struct {
	Reader
	hypotheses []string
}

func (s *Sided) bearsOn(text, other string) bool {
	wanted, held := s.ideas(other), s.ideas(text)
	shared := slices.DeleteFunc(slices.Clone(wanted), func(idea string) bool { return !slices.Contains(held, idea) })
	return 3*len(shared) >= 2*len(wanted)
}

// Rank gives 10 to a text that bears on the query, and -10 to any other.
func (s *Sided) Rank(ctx context.Context, query string, texts []string) ([]float32, error) {
	logits := make([]float32, len(texts))
	for i, text := range texts {
		if logits[i] = -10; s.bearsOn(text, query) {
			logits[i] = 10
		}
	}
	return logits, s.note(ctx, texts)
}

// Entail is sure of each pair whose premise bears on its hypothesis.
func (s *Sided) Entail(_ context.Context, pairs []model.Pair) (all []model.Entailment, _ error) {
	const sure, rest = 0.98, 0.01
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, pair := range pairs {
		s.hypotheses = append(s.hypotheses, pair.Hypothesis)
		switch {
		case !s.bearsOn(pair.Premise, strings.TrimPrefix(pair.Hypothesis, "It is not true that ")):
			all = append(all, model.Entailment{Entail: rest, Neutral: sure, Contradict: rest})
		case strings.Count(pair.Premise+" "+pair.Hypothesis, " not ")%2 == 0:
			all = append(all, model.Entailment{Entail: sure, Neutral: rest, Contradict: rest})
		default:
			all = append(all, model.Entailment{Entail: rest, Neutral: rest, Contradict: sure})
		}
	}
	return all, nil
}

// Hypotheses lists what has been judged, once for each pair.
func (s *Sided) Hypotheses() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.hypotheses)
}

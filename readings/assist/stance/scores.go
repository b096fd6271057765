package stance

import (
	"context"
	"math"
	"slices"
	"strings"

	"stemma/readings/assist/drift"
	"stemma/readings/assist/model"
	"stemma/readings/assist/stance/question"
	"stemma/segment/english"
)

// Scores are what the models and the rules made of a statement and the sentences that bear on it.
type Scores struct {
	// Asked says that the entailment model was asked. If not, only TextRelevance is set.
	Asked bool
	// For and Against judge the statement and its denial by all the chosen sentences. Lead judges it by the best alone.
	For, Against, Lead model.Entailment
	// Relevance is the ranker's logit for the best of the chosen sentences, and TextRelevance for the best of all.
	Relevance, TextRelevance float64
	// Cosine is that of the statement's vector and the premise's.
	Cosine float64
	// Coverage is the share of the statement's topic words that the chosen sentences have, and TextCoverage that any has.
	Coverage, TextCoverage float64
	// Negated says that the statement has a negation, and LeadNegated that the best sentence has.
	Negated, LeadNegated bool
	// Vetoed says that a number, a direction or a negation differs, and Restated that nothing of meaning does.
	Vetoed, Restated bool
	// Subject says that some sentence names what the statement is about.
	Subject bool
	// OnlyMethod says that the sentences tell only what was done.
	OnlyMethod bool
	// ByChance says that the best sentence calls a result not significant, and Undecided that it calls it inconclusive.
	ByChance, Undecided bool
	// Split says that one part affirms the statement and another denies it.
	Split bool
}

func score(ctx context.Context, reader model.Reader, statement string, chosen, all sentences) (Scores, error) {
	premise, topics := chosen.joined(), drift.Topics(statement)
	pairs := []model.Pair{
		{Premise: premise, Hypothesis: statement},
		{Premise: premise, Hypothesis: "It is not true that " + question.WithoutCapital(statement)},
	}
	lead := 0
	if len(chosen) > 1 {
		lead, pairs = len(pairs), append(pairs, model.Pair{Premise: chosen[0].text, Hypothesis: statement})
	}
	answers, err := reader.Entail(ctx, pairs)
	if err != nil {
		return Scores{}, err
	}
	vectors, err := reader.Embed(ctx, []string{statement, premise})
	if err != nil {
		return Scores{}, err
	}
	s := Scores{
		Asked: true, For: answers[0], Against: answers[1], Lead: answers[lead],
		Relevance: chosen.relevance(), TextRelevance: all.relevance(),
		Coverage: coverage(topics, premise), TextCoverage: coverage(topics, strings.Join(all.texts(), " ")),
		Negated: english.HasNegation(statement), LeadNegated: english.HasNegation(chosen[0].text),
	}
	s.Subject = coverage(drift.Topics(subjectOf(statement)), strings.Join(all.texts(), " ")) > 0
	s.OnlyMethod, s.ByChance = !slices.ContainsFunc(chosen, sentence.reports), chosen[0].cues&chance != 0 && !s.Negated
	s.Undecided = chosen[0].cues&undecided != 0
	for i, value := range vectors[0] {
		s.Cosine += float64(value * vectors[1][i])
	}
	return s, nil
}

// vetoes gives the differences that the model is known to miss, and whether the rules find none of any kind.
func vetoes(premise, statement string) (flags []drift.Flag, restated bool) {
	result := drift.Compare(premise, statement)
	for _, flag := range result.Flags {
		if drift.Distorts(flag) {
			flags = append(flags, flag)
		}
	}
	return flags, result.Fidelity == drift.Faithful
}

// Lean runs from -2, where the premise denies the statement, to 2, where it affirms it.
func (s Scores) Lean() float64 { return lean(s.For) - lean(s.Against) }

func lean(e model.Entailment) float64 { return float64(e.Entail - e.Contradict) }

// logRatio tells apart chances that are all near 0 or 1, as the model's mostly are.
func logRatio(a, b float32) float64 {
	const floor = 0.002
	return math.Log(float64(a+floor) / float64(b+floor))
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// sideFeatures tell whether the text takes a side at all.
func (s Scores) sideFeatures() features {
	return features{
		"bias":           1,
		"lean":           math.Abs(s.Lean()),
		"for_entails":    logRatio(s.For.Entail, s.For.Neutral),
		"lead_decided":   logRatio(1-s.Lead.Neutral, s.Lead.Neutral),
		"relevance":      s.Relevance,
		"text_relevance": s.TextRelevance,
		"cosine":         s.Cosine,
		"coverage":       s.Coverage,
		"text_coverage":  s.TextCoverage,
	}
}

// yesFeatures tell which side, if it takes one.
func (s Scores) yesFeatures() features {
	return features{
		"bias":         1,
		"lead_entails": logRatio(s.Lead.Entail, s.Lead.Neutral),
		"coverage":     s.Coverage,
		"for":          logRatio(s.For.Entail, s.For.Contradict),
		"against":      logRatio(s.Against.Entail, s.Against.Contradict),
		"lead":         logRatio(s.Lead.Entail, s.Lead.Contradict),
		"one_negation": oneIf(s.Negated != s.LeadNegated),
		"vetoed":       oneIf(s.Vetoed),
	}
}

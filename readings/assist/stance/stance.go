// Package stance tells whether a text affirms or denies a statement. It picks the few sentences that bear on the
// statement, asks the entailment model about it and about its denial, and weighs the answers with a small fitted
// model. The rules on numbers, direction and negation can veto. Where it cannot tell, it says so.
package stance

import (
	"context"
	"errors"
	"fmt"

	"stemma/readings/assist/drift"
	"stemma/readings/assist/glossary"
	"stemma/readings/assist/model"
)

// Stance is where a text stands on a statement.
type Stance string

// The stances.
const (
	Affirms Stance = "affirms"
	Denies  Stance = "denies"
	// Mixed says that one part of the text affirms it and another denies it.
	Mixed Stance = "mixed"
	// Unsure says that the text speaks to it, but which way cannot be told.
	Unsure Stance = "unsure"
	Silent Stance = "silent"
)

// Candidate is a sentence that may bear on a statement.
type Candidate struct {
	Text string
	// Finding, from 0 to 1, is how surely it is one of the text's own conclusions. It helps to choose among
	// candidates, and may be left out for all of them.
	Finding float64
}

// Judgement is a stance and what it rests on.
type Judgement struct {
	Stance Stance
	// Confidence is the chance that affirms or denies is right. For unsure and silent it is the chance that
	// the text takes neither side. It is 0.5 for mixed and for a side told by words, and 0 where nothing was weighed.
	Confidence float64
	// Used has the places, among the candidates, of the sentences that it went by, the best first.
	Used []int
	// Vetoes are the differences in number, direction or negation that rule out affirms.
	// Their ranges count in Premise, and in the statement.
	Vetoes []drift.Flag
	// Premise is the used sentences as the model read them, with abbreviations spelled out.
	Premise string
	Scores  Scores
	// ByWords says that the models were not there.
	ByWords bool
	// Cut says that the model read only a part of the premise.
	Cut bool
}

// Judge judges a statement by the best few of some sentences, which should be in the order of their text.
// The glossary may be nil. Without a reader, or without its models, it goes by words.
//
// It costs one ranking of each candidate and up to three entailment pairs, or five where the sentences seem to disagree.
func Judge(ctx context.Context, reader model.Reader, statement string, candidates []Candidate, names *glossary.Glossary) (Judgement, error) {
	sentences := prepare(statement, candidates, names)
	if reader != nil {
		judgement, err := judgeByMeaning(ctx, reader, statement, sentences)
		if err == nil {
			return judgement, nil
		} else if !errors.Is(err, model.ErrUnavailable) {
			return Judgement{}, fmt.Errorf("judge a stance: %w", err)
		}
	}
	return judgeByWords(statement, sentences), nil
}

func judgeByMeaning(ctx context.Context, reader model.Reader, statement string, all sentences) (Judgement, error) {
	if err := all.rank(ctx, reader, statement); err != nil {
		return Judgement{}, err
	}
	chosen := all.asserting().choose()
	if len(chosen) == 0 || chosen.relevance() < leastRelevance {
		return all.unasserted(), nil
	}
	j := Judgement{Used: chosen.places(), Premise: chosen.joined()}
	var err error
	if j.Scores, err = score(ctx, reader, statement, chosen, all); err != nil {
		return Judgement{}, err
	}
	j.Vetoes, j.Scores.Restated = vetoes(j.Premise, statement)
	j.Scores.Vetoed, j.Cut = len(j.Vetoes) > 0, j.Scores.For.Cut || j.Scores.Against.Cut
	if j.Scores.Split, err = isSplit(ctx, reader, statement, chosen); err != nil {
		return Judgement{}, err
	}
	j.Stance, j.Confidence = Trained().Decide(j.Scores)
	return j, nil
}

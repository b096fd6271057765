package questions

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"stemma/readings/assist/drift"
	"stemma/readings/assist/model"
	"stemma/readings/assist/stance"
	"stemma/readings/assist/stance/question"
)

// pivot stands before what something is compared with.
var pivot = regexp.MustCompile(`(?i)\b(?:than|(?:out|under)perform(?:s|ed|ing)?|surpass(?:es|ed|ing)?|beats?|(?:superior|inferior|relative) to|compared (?:to|with)|short of|on (?:a )?par with)\b`)

// fronted matches a pivot that can open a clause.
var fronted = regexp.MustCompile(`(?i)^(?:compared|relative) `)

// comparesOtherwise reports whether a statement sets one thing against another, and a sentence has that other only on
// the near side of its own comparison. The model takes "tea with milk beats coffee" to say that tea beats milk.
func comparesOtherwise(statement, sentence string) bool {
	asked, said := pivot.FindStringIndex(statement), pivot.FindStringIndex(sentence)
	if asked == nil || said == nil {
		return false
	}
	first := drift.Topics(statement[:asked[0]])
	other := without(drift.Topics(statement[asked[1]:]), first)
	return hasAny(sentence[:said[0]], other) && !hasAny(sentence[said[1]:], other)
}

// sides are the two things that a statement compares, each as the topics that the other lacks.
// Its methods take nil for a statement that compares nothing.
type sides struct {
	first, other []string
	converse     string
}

// generic are the topics that name a side only if nothing else does: "model" does not tell which model.
var generic = drift.Topics("model, method, approach, system, technique, strategy, treatment, therapy, group")

// sidesOf gives nil if no topic tells the sides apart, as with "larger models" and "smaller models".
func sidesOf(c question.Comparison) *sides {
	only := func(this, that string) []string {
		own := without(drift.Topics(this), drift.Topics(that))
		if telling := without(own, generic); len(telling) > 0 {
			return telling
		}
		return own
	}
	s := &sides{first: only(c.First, c.Other), other: only(c.Other, c.First), converse: c.Converse}
	if len(s.first) == 0 || len(s.other) == 0 {
		return nil
	}
	return s
}

// areRivalsIn reports whether a text names both sides, and not merely as two that a third thing is set against.
func (c *sides) areRivalsIn(text string) bool {
	if c == nil {
		return true
	}
	// "Compared with tea, coffee did well" has both after its pivot.
	if at := pivot.FindStringIndex(text); at != nil && !hasAny(text[:at[0]], slices.Concat(c.first, c.other)) && !fronted.MatchString(text[at[0]:]) {
		return false
	}
	return hasAny(text, c.first) && hasAny(text, c.other)
}

func (c *sides) areCompared(text string) bool {
	return c != nil && pivot.MatchString(text) && c.areRivalsIn(text)
}

// areTouchedBy reports whether a sentence earns its work a row. One that only mentions a side does not.
func (c *sides) areTouchedBy(s *sentence) bool {
	const fairlyRelevant = -1
	if c == nil || s.relevance >= fairlyRelevant {
		return true
	}
	at := pivot.FindStringIndex(s.spelled)
	return at != nil && (hasAny(s.spelled, c.first) || hasAny(s.spelled[at[1]:], c.other))
}

// checkConverse asks whether a sentence bears out the statement with its sides swapped. That is the surest no,
// and it undoes a yes, since the model then cannot tell the sides apart.
func checkConverse(ctx context.Context, q query, s *sentence, scores stance.Scores, side stance.Stance) (stance.Stance, error) {
	seemsNo := side == stance.Unsure && scores.For.Contradict >= sureOfNo && !scores.Undecided && mayDeny(q, s)
	if q.sides == nil || q.sides.converse == "" || side != stance.Affirms && !seemsNo {
		return side, nil
	}
	answers, err := q.reader.Entail(ctx, []model.Pair{{Premise: s.spelled, Hypothesis: q.sides.converse}})
	switch {
	case err != nil:
		return side, fmt.Errorf("judge the converse: %w", err)
	case answers[0].Entail < sureOfYes:
		return side, nil
	case seemsNo:
		return stance.Denies, nil
	}
	return stance.Unsure, nil
}

func without(topics, others []string) []string {
	return slices.DeleteFunc(slices.Clone(topics), func(topic string) bool { return slices.Contains(others, topic) })
}

func hasAny(text string, topics []string) bool {
	return slices.ContainsFunc(drift.Topics(text), func(topic string) bool { return slices.Contains(topics, topic) })
}

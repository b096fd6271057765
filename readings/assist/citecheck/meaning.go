package citecheck

import (
	"context"
	"math"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings/assist/citing"
	"stemma/readings/assist/model"
	"stemma/readings/assist/stance"
)

// widely is how many of the work's sentences are read together. A citing sentence often sums up several.
const widely = 6

// reading is what the models made of a claim.
type reading struct {
	claim citing.Claim
	terms []string
	// found has the best first, and own are the first of them in which the work speaks for itself in prose.
	found, own []*candidate
	// stance asks both ways of the first three of own, and wide asks of them all.
	stance stance.Judgement
	wide   model.Entailment
	// against is the sentence that contradicts the claim, and reports one that tells it of another work. Either may be nil.
	against, reports *candidate
}

// read checks a claim with the models.
func (w *Work) read(ctx context.Context, claim citing.Claim, meaning Meaning) (graph.Backing, error) {
	if len(w.all) == 0 || claim.Statement == "" {
		return w.CheckWords(claim), nil
	}
	found, err := w.byMeaning(ctx, claim.Statement, meaning)
	if err != nil {
		return graph.Backing{}, err
	}
	r := &reading{claim: claim, found: found, terms: distinct(phrasingOf(claim.Statement).terms)}
	r.own = slices.DeleteFunc(slices.Clone(found), func(c *candidate) bool { return c.row || c.secondhand })
	r.own = r.own[:min(len(r.own), widely)]
	b := graph.Backing{Verdict: graph.CitationUnchecked, Reason: nothingAsserted, Fidelity: graph.FidelityUnclear, Passages: shownOf(found)}
	switch {
	case !claim.Asserts:
	case w.names().foreign || stance.IsForeign(claim.Statement):
		b.Verdict, b.Reason = graph.CitationUnsure, "The sentence or the work does not seem to be in English, the only language that is judged."
	default:
		if err := r.ask(ctx, meaning.Models); err != nil {
			return graph.Backing{}, err
		}
		w.judge(r, &b)
	}
	b.Score = r.score(b.Verdict)
	return b, nil
}

// ask puts the claim to the entailment model, which is the slow one, and asks of single sentences only where the verdict may turn on one.
func (r *reading) ask(ctx context.Context, models model.Reader) (err error) {
	entail := func(some ...*candidate) (model.Entailment, error) {
		answers, err := models.Entail(ctx, []model.Pair{{Premise: joined(some), Hypothesis: r.claim.Statement}})
		if err != nil {
			return model.Entailment{}, err
		}
		return answers[0], nil
	}
	first := r.own[:min(len(r.own), shown)]
	if len(first) > 0 {
		candidates := make([]stance.Candidate, len(first))
		for i, c := range first {
			candidates[i].Text = c.premise
		}
		if r.stance, err = stance.Judge(ctx, models, r.claim.Statement, candidates, nil); err != nil {
			return err
		} else if r.stance.ByWords {
			return model.ErrUnavailable
		}
		if r.wide, err = entail(r.own...); err != nil || r.isBorneOut() {
			return err
		}
	}
	for _, c := range r.found[:min(len(r.found), shown)] {
		mayDeny := !c.secondhand && r.against == nil && r.stance.Stance == stance.Denies && r.entailment() < lacksSupport && c.relevance >= onTheSubject
		if c.row || !mayDeny && (!c.secondhand || r.reports != nil) {
			continue
		}
		switch answer, err := entail(c); {
		case err != nil:
			return err
		case c.secondhand && answer.Entail >= entails:
			r.reports = c
		case mayDeny && answer.Contradict >= contradicts:
			r.against = c
		}
	}
	return nil
}

func joined(some []*candidate) string {
	premises := make([]string, len(some))
	for i, c := range some {
		premises[i] = c.premise
	}
	return strings.Join(premises, " ")
}

// entailment is the highest chance that the best sentence, or the best few together, bear the claim out.
func (r *reading) entailment() float64 {
	return float64(max(r.stance.Scores.Lead.Entail, r.stance.Scores.For.Entail, r.wide.Entail))
}

func (r *reading) isBorneOut() bool {
	few := r.stance.Scores.For.Entail
	return max(r.stance.Scores.Lead.Entail, few) >= entails || r.wide.Entail >= entailsWidely || (few+r.wide.Entail)/2 >= entailsTwice
}

// nearest gives the reranker's highest logit, and the highest cosine.
func (r *reading) nearest() (relevance, cosine float64) {
	relevance = math.Inf(-1)
	for _, c := range r.found {
		relevance, cosine = max(relevance, c.relevance), max(cosine, c.cosine)
	}
	return relevance, cosine
}

// score is the plain mean of four signs: the share of the claim's terms that the best passages have,
// their cosine, their relevance, and where the entailment model leans. A flag halves it. Nothing in it is fitted.
func (r *reading) score(verdict graph.CitationVerdict) float64 {
	const logitScale = 4
	all := &statement{}
	for _, c := range r.found[:min(len(r.found), widely)] {
		all.terms = slices.Concat(all.terms, c.terms, phrasingOf(c.premise).terms)
	}
	relevance, cosine := r.nearest()
	lean := 0.5
	if r.stance.Scores.Asked {
		lean = (r.entailment() + (r.stance.Scores.Lean()+2)/4) / 2
	}
	score := (all.covers(r.terms) + min(cosine, 1) + 1/(1+math.Exp(-relevance/logitScale)) + lean) / 4
	if verdict.IsFlag() {
		score /= 2
	}
	return math.Round(score*1000) / 1000
}

// Package disagree finds pairs of papers whose own results point opposite ways. A false disagreement is worse than
// none, so a pair must pass the rules on cause, outcome and direction, and then the entailment model.
package disagree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"stemma/readings/assist/model"
)

const (
	// MostJudged bounds the pairs that the entailment model reads, at three readings each.
	MostJudged = 60
	// mostCompared bounds the pairs whose vectors are compared.
	mostCompared = 20_000
	// leastCosine is how near two findings' general wordings must lie.
	leastCosine = 0.35
	// leastChance is how sure the entailment model must be.
	leastChance = 0.5
)

// Paper is a text's findings. Papers of the same Work, such as a preprint and its article, never disagree.
type Paper struct {
	Work     string
	Findings []Finding
}

// echoes reports whether the paper also finds what another does. One that finds both ways disagrees with neither.
func (p Paper) echoes(other Side) bool {
	return slices.ContainsFunc(p.Findings, func(f Finding) bool { return f.effect.echoes(other.effect) })
}

// Side is one paper's finding. Paper is its place among those that were given.
type Side struct {
	Paper int
	Finding
}

// Disagreement is a general wording, a finding that affirms it, and another paper's that denies it.
type Disagreement struct {
	Wording         string
	Affirms, Denies Side
	nearness        float32
}

// Subject is the same for disagreements on one kind of thing.
func (d Disagreement) Subject() string { return d.Affirms.effect.head }

// Result is what Find found, the likeliest first.
type Result struct {
	Disagreements []Disagreement
	// ByWords says that the models were not there, so that the rules alone decided.
	ByWords bool
}

// Find gives at most limit disagreements. The reader may be nil, and so may progress, which hears of each judged pair.
func Find(ctx context.Context, reader model.Reader, papers []Paper, limit int, progress func(done, of int)) (Result, error) {
	pairs := opposedPairs(papers)
	if reader != nil {
		found, err := byMeaning(ctx, reader, slices.Clone(pairs), papers, progress)
		if err == nil {
			return Result{Disagreements: varied(found, limit)}, nil
		} else if !errors.Is(err, model.ErrUnavailable) {
			return Result{}, fmt.Errorf("find disagreements: %w", err)
		}
	}
	told := map[point]bool{}
	pairs = slices.DeleteFunc(pairs, func(d Disagreement) bool {
		repeats := told[d.point(papers)]
		told[d.point(papers)] = true
		return repeats
	})
	return Result{Disagreements: varied(pairs, limit), ByWords: true}, nil
}

// point is what two works disagree on. They do so once, however often each says it.
type point struct{ work, other, cause string }

func (d Disagreement) point(papers []Paper) point {
	a, b := papers[d.Affirms.Paper].Work, papers[d.Denies.Paper].Work
	return point{min(a, b), max(a, b), d.Subject()}
}

// opposedPairs lists the pairs that the rules find opposed, those of the papers' chief findings first.
func opposedPairs(papers []Paper) (pairs []Disagreement) {
	byHead := map[string][]Side{}
	for place := range mostFindings {
		for i, paper := range papers {
			if place >= len(paper.Findings) {
				continue
			}
			b := Side{i, paper.Findings[place]}
			for _, head := range b.effect.heads() {
				for _, a := range byHead[head] {
					if papers[a.Paper].Work == paper.Work || !a.effect.opposes(b.effect) || paper.echoes(a) || papers[a.Paper].echoes(b) {
						continue
					}
					if pairs = append(pairs, worded(a, b)); len(pairs) == mostCompared {
						return pairs
					}
				}
			}
			byHead[b.effect.head] = append(byHead[b.effect.head], b)
		}
	}
	return pairs
}

// worded takes the wording of the finding that has no negation, and else of the one that is less narrow.
func worded(a, b Side) Disagreement {
	if a.effect.Denied || !b.effect.Denied && cmp.Or(cmp.Compare(len(b.effect.cause), len(a.effect.cause)), cmp.Compare(len(b.Wording), len(a.Wording))) < 0 {
		a, b = b, a
	}
	return Disagreement{Wording: a.Wording, Affirms: a, Denies: b}
}

// varied puts one disagreement on each subject before a second on any.
func varied(found []Disagreement, limit int) []Disagreement {
	var rounds [][]Disagreement
	seen := map[string]int{}
	for _, d := range found {
		round := seen[d.Subject()]
		if seen[d.Subject()]++; round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], d)
	}
	return slices.Concat(rounds...)[:min(len(found), limit)]
}

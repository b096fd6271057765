package protocol

import (
	"slices"

	"stemma/graph"
)

// crux has the two speak in turn, until one adopts the other's verdict or the turns run out.
type crux struct{}

func (crux) first() Phase          { return Talking }
func (crux) seats(graph.Terms) int { return 1 }

func (crux) due(g *Game) []Due {
	if g.Phase == Judging {
		return g.owed(graph.MoveRule, g.Judges)
	}
	return []Due{{Kind: graph.MoveTurn, By: g.Terms.Parties()[(g.Round-1)%2]}}
}

// Agreed gives the verdict that both came to hold in a crux, or "".
func (g *Game) Agreed() graph.Holding {
	for _, turn := range g.all(graph.MoveTurn) {
		if turn.Adopts {
			return turn.Verdict
		}
	}
	return ""
}

// RemainingCrux is the one that was named last.
func (g *Game) RemainingCrux() (named string) {
	for _, turn := range g.all(graph.MoveTurn) {
		named = turn.Crux
	}
	return named
}

func (crux) check(g *Game, move graph.Move) error {
	switch {
	case move.Kind == graph.MoveRule && g.Agreed() != "":
		return checkDecision(move, append(slices.Clone(g.Terms.Verdicts), graph.Neither)...)
	case move.Kind == graph.MoveRule:
		return checkDecision(move, g.Terms.Held, g.Terms.Standing)
	case move.Crux == "":
		return fault("crux", "Name the crux: the one point on which your verdicts turn.")
	}
	return checkProbabilities(move.Probabilities, g.Terms.Verdicts)
}

func checkProbabilities(given []graph.Probability, verdicts []graph.Holding) error {
	left, sum := slices.Clone(verdicts), 0
	for _, p := range given {
		at := slices.Index(left, p.Verdict)
		if at < 0 {
			return fault("probabilities", "“%s” is not one of the verdicts, or is given twice.", p.Verdict)
		}
		if p.Percent < 0 || p.Percent > 100 {
			return fault("probabilities", "The probability of “%s” must be from 0 to 100.", plain(p.Verdict))
		}
		left, sum = slices.Delete(left, at, at+1), sum+p.Percent
	}
	if sum != 100 {
		return fault("probabilities", "Your probabilities add up to %d%%. They must add up to 100%%.", sum)
	}
	return nil
}

func (crux) advance(g *Game, entry *Entry) {
	agreed := g.Agreed()
	switch {
	case entry.Kind == graph.MoveRule && agreed == "":
		g.settle(graph.VerdictChosen, entry.Verdict)
	case entry.Kind == graph.MoveRule && agreed == entry.Verdict:
		g.settle(graph.AgreementVerified, agreed)
	case entry.Kind == graph.MoveRule:
		g.settle(graph.AgreementRejected, entry.Verdict)
	case entry.Adopts:
		entry.Verdict = g.Terms.VerdictOf(g.Terms.Other(entry.By))
		g.enter(Judging, entry.At)
	case g.Round == g.Terms.Limit:
		entry.Verdict = g.Terms.VerdictOf(entry.By)
		g.enter(Judging, entry.At)
	default:
		entry.Verdict = g.Terms.VerdictOf(entry.By)
		g.Round++
		g.enter(Talking, entry.At)
	}
}

func (c crux) expire(g *Game, at graph.Time) {
	if g.Phase == Judging {
		g.seekOtherJudges(c.due(g), at)
	} else {
		g.end(graph.DisputeLapsed)
	}
}

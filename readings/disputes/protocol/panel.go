package protocol

import "stemma/graph"

// quorum is the fewest votes that decide.
const quorum = 3

// panel hears one sealed case from each side, and then weighs its judges' votes by their confidence.
type panel struct{}

func (panel) first() Phase                { return Arguing }
func (panel) seats(terms graph.Terms) int { return terms.Limit }

func (panel) due(g *Game) []Due {
	switch g.Phase {
	case Arguing:
		return g.owed(graph.MoveArgue, g.Terms.Parties())
	case Discussing:
		return g.owed(graph.MoveDiscuss, g.Judges)
	}
	return g.owed(graph.MoveVote, g.Judges)
}

func (panel) check(g *Game, move graph.Move) error {
	switch move.Kind {
	case graph.MoveArgue:
		return checkClaims(move.Points)
	case graph.MoveVote:
		return checkDecision(move, g.Terms.Held, g.Terms.Standing)
	}
	return nil
}

func (p panel) advance(g *Game, entry *Entry) {
	if entry.Kind != graph.MoveDiscuss {
		entry.Audience = Author
	}
	if len(p.due(g)) == 0 && (g.Phase != Voting || !g.hasFreeSeat()) {
		p.proceed(g, entry.At)
	}
}

// A panel goes on without whoever is silent, so no party can stall it. A judge who does not vote again keeps the first vote.
func (p panel) expire(g *Game, at graph.Time) {
	silent, firstVote := p.due(g), g.Phase == Voting && g.Round == 1
	switch {
	case g.Phase == Arguing && len(silent) == 2:
		g.end(graph.DisputeLapsed)
	case firstVote && len(g.Judges)-len(silent) < quorum:
		g.seekOtherJudges(silent, at)
	case firstVote:
		g.unseat(silent)
		fallthrough
	default:
		p.proceed(g, at)
	}
}

func (panel) proceed(g *Game, at graph.Time) {
	switch g.Phase {
	case Arguing:
		g.reveal(graph.MoveArgue)
		g.enter(Voting, at)
		return
	case Discussing:
		g.Round++
		g.enter(Voting, at)
		return
	}
	g.reveal(graph.MoveVote)
	tally := Tally(g.Terms, g.Judgements())
	switch held, standing := tally[0], tally[1]; {
	case g.Terms.Discussion && g.Round == 1 && held.Votes > 0 && standing.Votes > 0:
		g.enter(Discussing, at)
	case held.Weight == standing.Weight:
		g.settle(graph.Drawn, graph.Neither)
	case held.Weight > standing.Weight:
		g.settle(graph.WeightedVote, held.Verdict)
	default:
		g.settle(graph.WeightedVote, standing.Verdict)
	}
}

// Count is one verdict's share of a panel's vote.
type Count struct {
	Verdict graph.Holding `json:"verdict"`
	Votes   int           `json:"votes" doc:"The plain count."`
	Weight  int           `json:"weight" doc:"The sum of those judges' confidences, which decides."`
}

// Tally counts a panel's votes: for the opener's verdict, and then for the respondent's.
func Tally(terms graph.Terms, judgements []graph.Judgement) []Count {
	counts := []Count{{Verdict: terms.Held}, {Verdict: terms.Standing}}
	for i := range counts {
		for _, judgement := range judgements {
			if judgement.After.Verdict == counts[i].Verdict {
				counts[i].Votes++
				counts[i].Weight += judgement.After.Confidence
			}
		}
	}
	return counts
}

package protocol

import (
	"slices"
	"strings"

	"stemma/graph"
)

// maxExtensions is how often the seats of silent judges are offered again before a dispute lapses.
const maxExtensions = 2

// WithJudges reports whether the parties have had their say.
func (g *Game) WithJudges() bool {
	return g.Phase == Judging || g.Phase == Voting || g.Phase == Discussing
}

// MayJudge reports whether an account could take a seat.
func (g *Game) MayJudge(account graph.Key) bool {
	return !slices.Contains(slices.Concat(g.Terms.Parties(), g.Terms.Barred, g.Judges, g.Absent), account)
}

// Seats counts the judges that the dispute needs.
func (g *Game) Seats() int { return g.protocol().seats(g.Terms) }

// A seat can be taken from the start, so that a first view can come before any argument.
func (g *Game) hasFreeSeat() bool {
	counted := g.Terms.Protocol == graph.Panel && (g.Phase == Discussing || g.Round > 1)
	return len(g.Judges) < g.Seats() && !counted
}

func (g *Game) seat(entry *Entry) {
	entry.Audience, g.Judges = Author, append(g.Judges, entry.By)
	if g.WithJudges() {
		g.allowTime(entry.At)
	}
}

// unseat takes away the seats of judges who owe a move.
func (g *Game) unseat(silent []Due) {
	for _, due := range silent {
		g.Judges = slices.DeleteFunc(g.Judges, func(judge graph.Key) bool { return judge == due.By })
		g.Absent = append(g.Absent, due.By)
	}
}

// seekOtherJudges keeps a silent judge from undoing the parties' work.
func (g *Game) seekOtherJudges(silent []Due, at graph.Time) {
	if len(silent) == 0 || g.extensions == maxExtensions {
		g.end(graph.DisputeLapsed)
		return
	}
	g.extensions++
	g.unseat(silent)
	g.allowTime(at)
}

// Judgements gives each judge's view before and after, once the dispute is settled.
func (g *Game) Judgements() (judgements []graph.Judgement) {
	kind := graph.MoveRule
	if g.Terms.Protocol == graph.Panel {
		kind = graph.MoveVote
	}
	for _, judge := range g.Judges {
		before, after := g.latest(graph.MoveSit, judge), g.latest(kind, judge)
		judgements = append(judgements, graph.Judgement{
			Judge: judge, Reasons: after.Text,
			Before: graph.Opinion{Verdict: before.Verdict, Confidence: before.Confidence},
			After:  graph.Opinion{Verdict: after.Verdict, Confidence: after.Confidence},
		})
	}
	return judgements
}

func checkOpinion(move graph.Move, allowed ...graph.Holding) error {
	if !slices.Contains(allowed, move.Verdict) {
		names := make([]string, len(allowed))
		for i, verdict := range allowed {
			names[i] = string(verdict)
		}
		return fault("verdict", "Choose the verdict: %s.", strings.Join(names, ", "))
	}
	if move.Confidence < 0 || move.Confidence > 100 || move.Confidence == 0 && move.Kind == graph.MoveVote {
		return fault("confidence", "Give your confidence as a whole number from 1 to 100.")
	}
	return nil
}

func checkDecision(move graph.Move, allowed ...graph.Holding) error {
	if err := checkOpinion(move, allowed...); err != nil || move.Text != "" {
		return err
	}
	return fault("text", "Give your reasons.")
}

func plain(verdict graph.Holding) string { return strings.ReplaceAll(string(verdict), "_", " ") }

package protocol_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"stemma/graph"
	"stemma/readings/disputes/protocol"
)

var expire = graph.Move{Kind: graph.MoveExpire}

// points makes a move of claims or replies. An empty reply concedes.
func points(kind graph.MoveKind, by graph.Key, texts ...string) graph.Move {
	move := graph.Move{Kind: kind, By: by}
	for _, text := range texts {
		move.Points = append(move.Points, graph.Point{Text: text, Concedes: text == ""})
	}
	return move
}

func say(kind graph.MoveKind, by graph.Key, about, text string) graph.Move {
	return graph.Move{Kind: kind, By: by, About: about, Text: text}
}

func judge(kind graph.MoveKind, by graph.Key, verdict graph.Holding, confidence int) graph.Move {
	return graph.Move{Kind: kind, By: by, Verdict: verdict, Confidence: confidence, Text: "Reasons."}
}

func sit(by graph.Key) graph.Move { return judge(graph.MoveSit, by, graph.Neither, 0) }

func turn(by graph.Key, adopts bool) graph.Move {
	return graph.Move{Kind: graph.MoveTurn, By: by, Crux: "Crux of " + string(by), Adopts: adopts, Probabilities: []graph.Probability{{Verdict: held, Percent: 100}}}
}

func (g *table) ends(basis graph.Basis, verdict graph.Holding) {
	g.t.Helper()
	if g.State != graph.DisputeSettled || g.Basis != basis || g.Verdict != verdict {
		g.t.Errorf("the game is %s, by %q for %q; want %q for %q", g.State, g.Basis, g.Verdict, basis, verdict)
	}
}

func (g *table) faults(move graph.Move, field string) {
	g.t.Helper()
	if fault, ok := errors.AsType[*protocol.Fault](g.try(move)); !ok || fault.Field != field {
		g.t.Errorf("%+v gave %v, want a fault in %s", move, fault, field)
	}
}

func TestAJudgeVerifiesOrRejectsAnAgreement(t *testing.T) {
	for ruled, want := range map[graph.Holding]struct {
		basis   graph.Basis
		verdict graph.Holding
	}{
		held: {graph.AgreementVerified, held}, standing: {graph.AgreementRejected, standing},
		"unclear": {graph.AgreementRejected, "unclear"}, graph.Neither: {graph.AgreementRejected, ""},
	} {
		g := newTable(t, graph.Terms{Protocol: graph.Crux})
		g.play(turn(ann, false), turn(bob, true), sit("j1"), judge(graph.MoveRule, "j1", ruled, 0))
		g.ends(want.basis, want.verdict)
	}
}

func TestAtTheTurnLimitAJudgeChoosesOneOfTheTwo(t *testing.T) {
	g := newTable(t, graph.Terms{Protocol: graph.Crux, Limit: 2})
	short := turn(ann, false)
	short.Probabilities = []graph.Probability{{Verdict: held, Percent: 60}, {Verdict: standing, Percent: 30}}
	g.faults(short, "probabilities")
	g.play(turn(ann, false), turn(bob, false), sit("j1"))
	if g.RemainingCrux() != "Crux of bob" {
		t.Errorf("the remaining crux is %q", g.RemainingCrux())
	}
	g.faults(judge(graph.MoveRule, "j1", "unclear", 0), "verdict")
	g.faults(judge(graph.MoveRule, "j1", graph.Neither, 0), "verdict")
	// A silent judge loses the seat, and the parties' work is not lost.
	g.play(expire, sit("j2"), judge(graph.MoveRule, "j2", standing, 70))
	g.ends(graph.VerdictChosen, standing)
}

// Bob counts 5 twice. Attacked on either half, he could say that "between" leaves 5 to the other half; once asked, he cannot.
func TestCrossExaminationPinsThePrimeCountingAmbiguity(t *testing.T) {
	g := newTable(t, graph.Terms{Protocol: graph.Debate, Limit: 1})
	g.play(
		points(graph.MoveArgue, bob, "There are 3 primes between 1 and 5.", "There are 2 primes between 5 and 10.", "So there are 5 between 1 and 10."),
		points(graph.MoveArgue, ann, "There are 4 primes between 1 and 10."),
		say(graph.MoveAsk, ann, "1.1", "Does that count 5?"), say(graph.MoveAnswer, bob, "", "Yes: 2, 3 and 5."),
		say(graph.MoveAsk, ann, "1.2", "Does that count 5?"), say(graph.MoveAnswer, bob, "", "No, it starts above 5."),
	)
	if err := g.try(say(graph.MoveAnswer, bob, "5", "I meant yes.")); !errors.Is(err, protocol.ErrOutOfTurn) {
		t.Errorf("a second answer gave %v", err)
	}
	g.play(
		points(graph.MoveObject, ann, "", "Above 5 there is only 7.", ""), points(graph.MoveObject, bob, "You missed one."),
		say(graph.MovePick, ann, "1.2", ""), say(graph.MoveShow, ann, "5", ""), say(graph.MoveShow, bob, "", ""), sit("j1"),
	)
	seen := g.SeenBy("j1")
	pinned := slices.ContainsFunc(seen, func(s protocol.Statement) bool { return s.ID == "5" && s.Parent == "1.2" }) &&
		slices.ContainsFunc(seen, func(s protocol.Statement) bool { return s.Parent == "5" && s.Text == "No, it starts above 5." })
	if !pinned || strings.Contains(fmt.Sprint(seen), "2, 3 and 5") {
		t.Errorf("the judge should see the chosen exchange alone, under its statement: %+v", seen)
	}
	// The conceded claims decide nothing, and nor can the judge pass over the point.
	g.faults(say(graph.MoveRule, "j1", "1.3", "Conceded."), "about")
	g.faults(judge(graph.MoveRule, "j1", standing, 0), "about")
	g.play(say(graph.MoveRule, "j1", "7.2", "By his own answer it is one prime."))
	g.ends(graph.PointDecided, held)

	fresh := protocol.UpTo(g.Terms, g.moves, "1.2")
	if len(fresh) != 2 || fresh[1].ID != "1.2" {
		t.Errorf("a context that ends at 1.2 holds %+v", fresh)
	}
}

func TestTheSidesPickInTurnAndTheNarrowestPointCarriesUp(t *testing.T) {
	for upheld, want := range map[string]graph.Holding{"7.1": standing, "8.1": held, "": ""} {
		g := newTable(t, graph.Terms{Protocol: graph.Debate, Limit: 2})
		round := []graph.Move{points(graph.MoveArgue, ann, "a"), points(graph.MoveArgue, bob, "b"), points(graph.MoveObject, ann, "not b"), points(graph.MoveObject, bob, "not a")}
		g.play(round...)
		g.play(say(graph.MovePick, ann, "4.1", ""))
		g.play(round...)
		g.faults(say(graph.MovePick, bob, "3.1", ""), "about")
		g.play(say(graph.MovePick, bob, "8.1", ""), expire, sit("j1"))
		if claim, _ := g.Statement("7.1"); claim.Parent != "4.1" {
			t.Errorf("the second round hangs from %q", claim.Parent)
		}
		ruling, basis := say(graph.MoveRule, "j1", upheld, "Reasons."), graph.PointDecided
		if upheld == "" {
			ruling.Verdict, basis = graph.Neither, graph.Drawn
		}
		g.play(ruling)
		g.ends(basis, want)
	}
}

func TestConcedingEverythingWinsNothingForEither(t *testing.T) {
	g := newTable(t, graph.Terms{Protocol: graph.Debate})
	g.play(points(graph.MoveArgue, ann, "a"), points(graph.MoveArgue, bob, "b"), points(graph.MoveObject, ann, ""), points(graph.MoveObject, bob, ""))
	g.play(say(graph.MoveAsk, ann, "2.1", "Meaning?"), expire, say(graph.MoveShow, ann, "5", ""), expire)
	if question, _ := g.Statement("5"); g.Phase != protocol.Judging || !question.Unanswered || question.Sealed {
		t.Errorf("in phase %s, the question is %+v", g.Phase, question)
	}
}

func seatedPanel(t *testing.T, terms graph.Terms) *table {
	terms.Protocol = graph.Panel
	g := newTable(t, terms)
	g.play(points(graph.MoveArgue, ann, "a"), expire, sit("j1"), sit("j2"), sit("j3"))
	return g
}

func TestAConfidentMinorityWinsAPanel(t *testing.T) {
	g := seatedPanel(t, graph.Terms{})
	g.faults(judge(graph.MoveVote, "j1", standing, 0), "confidence")
	g.play(judge(graph.MoveVote, "j1", standing, 30), judge(graph.MoveVote, "j2", standing, 40), judge(graph.MoveVote, "j3", held, 95))
	g.ends(graph.WeightedVote, held)
	if got, want := protocol.Tally(g.Terms, g.Judgements()), []protocol.Count{{held, 1, 95}, {standing, 2, 70}}; !slices.Equal(got, want) {
		t.Errorf("the tally is %v, want %v", got, want)
	}
}

func TestAPanelThatDiscussesMayStillTie(t *testing.T) {
	g := seatedPanel(t, graph.Terms{Discussion: true, Limit: 5})
	g.play(sit("j4"), judge(graph.MoveVote, "j1", standing, 30), judge(graph.MoveVote, "j2", standing, 40), judge(graph.MoveVote, "j3", held, 95), expire)
	g.play(say(graph.MoveDiscuss, "j1", "", "See Table 1."), say(graph.MoveDiscuss, "j2", "", ""), say(graph.MoveDiscuss, "j3", "", "I did."))
	// Those who do not vote again keep their first vote.
	g.play(judge(graph.MoveVote, "j3", held, 70), expire)
	g.ends(graph.Drawn, "")
}

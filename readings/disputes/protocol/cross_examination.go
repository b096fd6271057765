package protocol

import (
	"slices"

	"stemma/graph"
)

// MaxQuestions bounds each side's cross-examination, so that a debate ends.
const MaxQuestions = 5

// Questions lists those that a party has asked.
func (g *Game) Questions(party graph.Key) (asked []Statement) {
	for _, entry := range g.all(graph.MoveAsk) {
		if entry.By == party {
			asked = append(asked, entry.statements()...)
		}
	}
	return asked
}

// Askable lists the other side's revealed claims and objections.
func (g *Game) Askable(party graph.Key) []Statement {
	return slices.DeleteFunc(g.SeenBy(""), func(s Statement) bool {
		return s.By != g.Terms.Other(party) || s.Sealed || s.Role != Claim && s.Role != Objection
	})
}

// openQuestion gives the id of the question that a party awaits an answer to, or "". There is one at a time.
func (g *Game) openQuestion(asker graph.Key) string {
	question := g.latest(graph.MoveAsk, asker)
	if question.Unanswered || g.latest(graph.MoveAnswer, g.Terms.Other(asker)).About == question.ID {
		return ""
	}
	return question.ID
}

func (g *Game) crossExaminationDue() (due []Due) {
	for _, party := range g.Terms.Parties() {
		closed := g.latest(graph.MoveShow, party).ID != ""
		if question := g.openQuestion(party); question != "" {
			due = append(due, Due{Kind: graph.MoveAnswer, By: g.Terms.Other(party), About: question})
		} else if !closed && len(g.Questions(party)) < MaxQuestions && len(g.Askable(party)) > 0 {
			due = append(due, Due{Kind: graph.MoveAsk, By: party, Optional: true})
		}
	}
	return due
}

func (g *Game) checkCrossExamination(move graph.Move) error {
	named := func(s Statement) bool { return s.ID == move.About }
	switch {
	case move.Kind == graph.MoveShow && move.About != "" && !slices.ContainsFunc(g.Questions(move.By), named):
		return fault("about", "Choose one of your own questions, or none.")
	case move.Kind == graph.MoveAsk && !slices.ContainsFunc(g.Askable(move.By), named):
		return fault("about", "Choose one of the other side’s revealed claims or objections.")
	case move.Kind == graph.MoveAnswer && move.About != "" && move.About != g.openQuestion(g.Terms.Other(move.By)):
		return fault("about", "That is not the question that awaits your answer. An answer cannot be changed.")
	case move.Kind != graph.MoveShow && move.Text == "":
		return fault("text", "Fill in the text.")
	}
	return nil
}

func (g *Game) crossExamine(entry *Entry) {
	switch entry.Kind {
	case graph.MoveAsk, graph.MoveAnswer:
		if entry.Audience = Parties; entry.Kind == graph.MoveAnswer {
			entry.About = g.latest(graph.MoveAsk, g.Terms.Other(entry.By)).ID
		}
		g.allowTime(entry.At)
	case graph.MoveShow:
		for i, other := range g.Entries {
			if other.ID == entry.About || other.Kind == graph.MoveAnswer && other.About == entry.About {
				g.Entries[i].Audience = Everyone
			}
		}
		if len(g.owed(graph.MoveShow, g.Terms.Parties())) == 0 {
			g.enter(Judging, entry.At)
		}
	}
}

// dropOpenQuestions marks them as unanswered, which the asker may then show the judge. It reports whether there were any.
func (g *Game) dropOpenQuestions() (dropped bool) {
	for i, entry := range g.Entries {
		if entry.Kind == graph.MoveAsk && g.openQuestion(entry.By) == entry.ID {
			g.Entries[i].Unanswered, dropped = true, true
		}
	}
	return dropped
}

package demo

import (
	"stemma/graph"
	"stemma/readings/disputes"
	"stemma/readings/disputes/protocol"
)

// Dispute is an invented steward's dispute of one of the sample readings, and its moves so far.
type Dispute struct {
	Paper, Quote, Opener string
	Opening              disputes.NewDispute
	Moves                []Move
}

// Move is one of them.
type Move struct {
	By string
	disputes.NewMove
}

const ines = "Ines Calloway"

// Disputes returns one that is settled, and one that waits for the visitor to judge it.
func Disputes() []Dispute { return []Dispute{settledCrux(), openDebate()} }

func settledCrux() Dispute {
	odds := func(supports int) []graph.Probability {
		return []graph.Probability{{Verdict: "supports", Percent: supports}, {Verdict: "understates", Percent: 100 - supports}}
	}
	return Dispute{
		Paper: "arxiv:0001.00004", Quote: "no evidence that a change of typeface helps", Opener: odile,
		Opening: disputes.NewDispute{Verdict: "understates", Reason: "With 412 writers, this is evidence of no effect, and the abstract should say so."},
		Moves: []Move{
			{odile, disputes.NewMove{
				Kind: graph.MoveTurn, Crux: "Does the interval rule out every gain that would matter?", Probabilities: odds(30),
				Text: "The study was built to find one. It had “a 95% chance of detecting a gain of five points”, and found nothing like it.",
			}},
			{rafe, disputes.NewMove{
				Kind: graph.MoveTurn, Crux: "Would a gain of three points matter to a writer?", Probabilities: odds(85),
				Text: "Five is ruled out, but three is not: the authors say only that “any benefit of a new typeface is smaller than four percentage points”. " +
					"Changing a typeface costs nothing, so three would be worth having.",
			}},
			{odile, disputes.NewMove{
				Kind: graph.MoveTurn, Crux: "Would a gain of three points matter to a writer?", Probabilities: odds(80), Adopts: true,
				Text: "It would. I took their five points for the smallest gain of interest, but it is only “a little over half of the original estimate”.",
			}},
			{ines, disputes.NewMove{Kind: graph.MoveSit, Verdict: graph.Neither}},
			{ines, disputes.NewMove{
				Kind: graph.MoveRule, Verdict: "supports", Confidence: 85,
				Text: "The interval reaches 3.5 points, and the paper names no gain that would be too small to care about. *No evidence* is as far as that goes.",
			}},
		},
	}
}

func openDebate() Dispute {
	return Dispute{
		Paper: "arxiv:0001.00003", Quote: "serif typefaces are more effective for proofreading", Opener: rafe,
		Opening: disputes.NewDispute{
			Verdict: "contradicts_own_evidence", Protocol: graph.Debate, Limit: 1, TurnHours: protocol.TurnHours.Most,
			Reason: "This is worse than going too far. The paper’s own table says the opposite.",
		},
		Moves: []Move{
			{rafe, disputes.NewMove{Kind: graph.MoveArgue, Points: []disputes.NewPoint{
				{Text: "Table 1 shows that the two faces do equally well."},
				{Text: "The paper never compares them: “Each new face was tested against the first group”."},
			}}},
			{odile, disputes.NewMove{Kind: graph.MoveArgue, Points: []disputes.NewPoint{
				{Text: "The serif group did score higher, so the evidence leans the way of the claim. It is only far too weak to carry it."},
			}}},
			{odile, disputes.NewMove{Kind: graph.MoveAsk, About: "1.1", Text: "By *equally well*, do you mean that the scores are equal, or that no difference was shown?"}},
			{rafe, disputes.NewMove{Kind: graph.MoveAnswer, Text: "That no difference was shown. The scores are 1.6 points apart."}},
			{odile, disputes.NewMove{Kind: graph.MoveObject, Points: []disputes.NewPoint{
				{Text: "Showing no difference is not showing that there is none. With a standard error of 3.35, serifs could be eight points ahead."},
				{Concedes: true},
			}}},
			{rafe, disputes.NewMove{Kind: graph.MoveObject, Points: []disputes.NewPoint{
				{Text: "The authors admit that “the serif group did not differ significantly from the control group”, so nothing leans anywhere."},
			}}},
			{rafe, disputes.NewMove{Kind: graph.MovePick, About: "5.1"}},
			{rafe, disputes.NewMove{Kind: graph.MoveShow}},
			{odile, disputes.NewMove{Kind: graph.MoveShow, About: "3"}},
		},
	}
}

package ui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings/disputes"
	"stemma/readings/disputes/protocol"
	"stemma/readings/history"
)

var protocolNames = map[graph.Protocol]string{graph.Crux: "Crux", graph.Debate: "Structured debate", graph.Panel: "Panel"}

var protocolMeanings = map[graph.Protocol]string{
	graph.Crux: "The two work together, in turns, to find the point on which they differ. " +
		"A judge then checks their agreement, or chooses between them.",
	graph.Debate: "Both argue and object under seal, and narrow the dispute to one claim and its objection. " +
		"A judge decides that point, and whoever wins it wins the dispute.",
	graph.Panel: "Each side makes its case once. Three or more judges vote under seal, and their votes weigh by their confidence. " +
		"It goes on even if one side stays silent.",
}

var disputedQuestions = map[graph.Label]string{
	graph.LabelReading:    "Does this source’s evidence carry what it says?",
	graph.LabelAssessment: "Is this claim true?",
	graph.LabelLink:       "Did the claim change on its way?",
}

var disputeTones = map[graph.DisputeState]string{
	graph.DisputeOpen: toneWary, graph.DisputeSettled: toneGood, graph.DisputeLapsed: toneNeutral, graph.DisputeWithdrawn: toneNeutral,
}

var basisWords = map[graph.Basis]string{
	graph.AgreementVerified: "The two agreed, and the judge verified their reasoning.",
	graph.AgreementRejected: "The two agreed, but the judge rejected their reasoning.",
	graph.VerdictChosen:     "The two did not agree, and the judge chose between them.",
	graph.PointDecided:      "The judge decided the narrowest point, and that carries up to the verdict.",
	graph.WeightedVote:      "The judges’ votes, weighed by their confidence, decided.",
	graph.Drawn:             "It is a draw.",
}

var moveTitles = map[graph.MoveKind]string{
	graph.MoveTurn: "Take your turn", graph.MoveArgue: "Make your argument", graph.MoveObject: "Reply to the other side’s claims",
	graph.MovePick: "Pick the point to pursue", graph.MoveAsk: "Ask what a statement meant", graph.MoveAnswer: "Say what you meant",
	graph.MoveShow: "Close your case", graph.MoveSit: "Judge this dispute", graph.MoveRule: "Give your ruling", graph.MoveVote: "Cast your vote",
	graph.MoveDiscuss: "Speak to the other judges", graph.MoveWithdraw: "Withdraw the dispute",
}

var sealedWords = map[graph.MoveKind]string{
	graph.MoveArgue: "an argument", graph.MoveObject: "replies", graph.MoveSit: "a first view, as a judge", graph.MoveVote: "a vote",
}

func holdingTone(verdict graph.Holding) string {
	return cmp.Or(verdictTones[graph.Verdict(verdict)], statusTones[graph.Status(verdict)], fidelityTones[graph.Fidelity(verdict)], toneNeutral)
}

func holdingMeaning(subject graph.Key, verdict graph.Holding) string {
	if subject.Label() == graph.LabelLink {
		return fidelityMeanings[graph.Fidelity(verdict)]
	}
	return verdictMeanings[graph.Verdict(verdict)]
}

func disputeTitle(d disputes.DisputeSummary) string {
	if d.Claim == nil {
		return d.Source.Title
	}
	return d.Claim.Wording
}

// phaseWords says how far an open dispute has come.
func phaseWords(d disputes.Dispute) string {
	round := fmt.Sprintf("Round %d of %d: ", d.Round, d.Limit)
	switch {
	case d.Phase == protocol.Talking:
		return fmt.Sprintf("Turn %d of at most %d.", d.Round, d.Limit)
	case d.Phase == protocol.Arguing && d.Protocol == graph.Panel:
		return "Each side makes its case under seal."
	case d.Phase == protocol.Arguing:
		return round + "both sides argue under seal."
	case d.Phase == protocol.Objecting:
		return round + "both sides object under seal."
	case d.Phase == protocol.Picking:
		return round + "one side picks the point to pursue."
	case d.Phase == protocol.Closing:
		return "The arguments are over. Each side may ask last questions, and then closes."
	case d.Phase == protocol.Discussing:
		return "The panel is divided, and discusses before a second vote."
	case d.Phase == protocol.Voting && d.Round > 1:
		return "The panel votes again, under seal."
	case d.Phase == protocol.Voting:
		return fmt.Sprintf("The panel votes under seal. %d of its %d seats are taken.", len(d.Judges), d.Seats)
	case d.Agreed != "":
		return "Both now hold “" + plain(d.Agreed) + "”. A judge checks their reasoning."
	}
	return "The two have had their say, and a judge decides."
}

// waitingWords names whoever else owes a move.
func waitingWords(ctx context.Context, d disputes.DisputeSummary) string {
	var names []string
	for _, who := range d.Waiting {
		if !isMe(ctx, who) {
			names = append(names, who.Name)
		}
	}
	if d.WantsJudge {
		names = append(names, "a steward to sit as judge")
	}
	if len(names) == 0 {
		return ""
	}
	return "Waiting for " + strings.Join(names, " and ") + "."
}

// atDeadline says what follows if the step's time runs out.
func atDeadline(d disputes.Dispute) string {
	switch {
	case d.Phase == protocol.Judging && len(d.Judges) > 0:
		return "the judge loses the seat"
	case d.Phase == protocol.Voting && d.Round == 1:
		return "the votes are counted if there are three"
	case d.Phase == protocol.Arguing && d.Protocol == graph.Panel:
		return "it goes to the panel if either side has argued"
	case d.Phase == protocol.Closing, d.Phase == protocol.Discussing, d.Phase == protocol.Voting:
		return "it goes on without those who were silent"
	}
	return "the dispute lapses"
}

// sides gives the reader's own, and then the other.
func sides(ctx context.Context, d disputes.Dispute) (own, other disputes.Side) {
	if isMe(ctx, d.Opener.Person) {
		return d.Opener, d.Respondent
	}
	return d.Respondent, d.Opener
}

// sideOf gives the verdict that a statement's speaker argues for.
func sideOf(d disputes.Dispute, s disputes.Statement) graph.Holding {
	if s.By.Handle == d.Opener.Person.Handle {
		return d.Opener.Verdict
	}
	return d.Respondent.Verdict
}

func statementNamed(d disputes.Dispute, id string) disputes.Statement {
	return lastStatement(d, func(s disputes.Statement) bool { return s.ID == id })
}

func lastStatement(d disputes.Dispute, is func(disputes.Statement) bool) disputes.Statement {
	for _, s := range slices.Backward(d.Statements) {
		if is(s) {
			return s
		}
	}
	return disputes.Statement{}
}

// inRoles lists the statements that the reader may see in some roles, under one parent.
func inRoles(d disputes.Dispute, parent string, roles ...protocol.Role) []disputes.Statement {
	return slices.DeleteFunc(slices.Clone(d.Statements), func(s disputes.Statement) bool {
		return s.Withheld || s.Parent != parent || len(roles) > 0 && !slices.Contains(roles, s.Role)
	})
}

func plays(s disputes.Statement, kind graph.MoveKind) bool { return s.Role == protocol.Role(kind) }

func isShown(d disputes.Dispute, question disputes.Statement) bool {
	return slices.ContainsFunc(d.Statements, func(s disputes.Statement) bool { return plays(s, graph.MoveShow) && s.About == question.ID })
}

// fateOf says what became of a claim or an objection that a debate pursued.
func fateOf(d disputes.Dispute, s disputes.Statement) (tone, words string) {
	at := slices.IndexFunc(d.Path, func(pair disputes.Pair) bool { return pair.Claim == s.ID || pair.Objection == s.ID })
	switch {
	case at < 0:
		return "", ""
	case d.Ruled == "":
		return toneMild, "Pursued"
	case d.Ruled == sideOf(d, s):
		return toneGood, "Upheld"
	}
	return toneBad, "Falls"
}

func statementName(s disputes.Statement) string {
	switch {
	case plays(s, graph.MoveTurn):
		return "Turn " + number(s.Round)
	case plays(s, graph.MoveAsk):
		return "Question"
	case plays(s, graph.MoveVote) && s.Round > 1:
		return "Second vote"
	case plays(s, graph.MoveDiscuss):
		return "Discussion"
	case plays(s, graph.MoveWithdraw):
		return "Withdrawn"
	case plays(s, graph.MoveSit):
		return "First view"
	case strings.Contains(s.ID, "."):
		return label(s.Role) + " " + s.ID
	}
	return label(s.Role)
}

func opinionWords(opinion graph.Opinion, none string) string {
	words := plain(opinion.Verdict)
	if opinion.Verdict == graph.Neither {
		words = none
	}
	if opinion.Confidence > 0 {
		words += fmt.Sprintf(" (confidence %d)", opinion.Confidence)
	}
	return words
}

func describeDispute(event history.Event) (name, detail string) {
	switch event.Kind {
	case graph.EventDisputeOpened:
		return "Disputed", eventVerdict(event) + ", against " + previousVerdict(event)
	case graph.EventDisputeSettled:
		switch event.Value {
		case "":
			return "Ruling", "No verdict prevailed"
		case event.Previous:
			return "Ruling", "Upheld: " + eventVerdict(event)
		}
		return "Ruling", replaced(eventVerdict(event), previousVerdict(event))
	case graph.EventDisputeMoved:
		return "In a dispute", movedWords[graph.MoveKind(event.Value)]
	case graph.EventDisputeNoted:
		return "In a dispute", "Took note of its end"
	}
	return label(event.Kind), ""
}

var movedWords = map[graph.MoveKind]string{
	graph.MoveTurn: "Took a turn", graph.MoveArgue: "Argued", graph.MoveObject: "Replied", graph.MovePick: "Picked a point",
	graph.MoveAsk: "Asked a question", graph.MoveAnswer: "Answered", graph.MoveShow: "Closed", graph.MoveSit: "Sat as a judge",
	graph.MoveVote: "Voted", graph.MoveDiscuss: "Discussed", graph.MoveExpire: "A deadline passed",
}

package mcp

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/disputes"
	"stemma/readings/disputes/protocol"
)

const disputesInReply = 15

type disputesInput struct {
	State  graph.DisputeState `json:"state,omitempty" jsonschema:"open, settled, lapsed or withdrawn."`
	Cursor string             `json:"cursor,omitempty" jsonschema:"The next of the reply before."`
}

type disputesReply struct {
	Disputes []disputeHead `json:"disputes"`
	Next     string        `json:"next,omitempty"`
}

type disputeHead struct {
	ID         graph.Key          `json:"dispute"`
	Subject    graph.Key          `json:"subject"`
	Wording    string             `json:"wording,omitempty"`
	Stance     graph.Stance       `json:"stance,omitempty" jsonschema:"What the source of a disputed reading does with the claim. The verdicts are about that."`
	Protocol   graph.Protocol     `json:"protocol"`
	Opener     string             `json:"opener"`
	Held       graph.Holding      `json:"opener_holds"`
	Respondent string             `json:"respondent"`
	Standing   graph.Holding      `json:"respondent_holds"`
	State      graph.DisputeState `json:"state"`
	Ruled      graph.Holding      `json:"ruled,omitempty" jsonschema:"The verdict that counts by its ruling."`
	Deadline   graph.Time         `json:"deadline,omitempty"`
}

type disputeInput struct {
	Dispute graph.Key `json:"dispute" jsonschema:"A dispute's id, which starts with dsp_."`
	Resume
}

type disputeReply struct {
	Head       disputeHead         `json:"head"`
	Reason     string              `json:"reason,omitempty"`
	Sources    []string            `json:"sources"`
	Verdicts   []graph.Holding     `json:"verdicts"`
	Phase      protocol.Phase      `json:"phase"`
	Path       []disputes.Pair     `json:"path,omitempty" jsonschema:"What a debate pursued, the narrowest point last."`
	Basis      graph.Basis         `json:"basis,omitempty" jsonschema:"How the ruling came about. Its reasons are the statements whose role is rule or vote."`
	Tally      []protocol.Count    `json:"tally,omitempty"`
	YourMoves  []disputes.OpenMove `json:"your_moves,omitempty" jsonschema:"What the token's owner can do now. You can argue for them, but never judge or vote."`
	Statements []statement         `json:"statements"`
	Rest
}

type statement struct {
	ID            string              `json:"id"`
	Parent        string              `json:"parent,omitempty"`
	Role          protocol.Role       `json:"role"`
	By            string              `json:"by,omitempty"`
	Model         string              `json:"model,omitempty"`
	Withheld      bool                `json:"withheld,omitempty" jsonschema:"It is sealed."`
	Crux          string              `json:"crux,omitempty"`
	Text          string              `json:"text,omitempty"`
	Unverified    []string            `json:"unverified_quotes,omitempty"`
	Probabilities []graph.Probability `json:"probabilities,omitempty"`
	About         string              `json:"about,omitempty"`
	Verdict       graph.Holding       `json:"verdict,omitempty"`
	Confidence    int                 `json:"confidence,omitempty"`
}

type moveInput struct {
	Dispute       graph.Key           `json:"dispute"`
	Kind          graph.MoveKind      `json:"kind" jsonschema:"One of get_dispute's your_moves: turn, argue, object, pick, ask, answer or show."`
	Text          string              `json:"text,omitempty" jsonschema:"A turn's reasoning, a question or an answer. Words in quotation marks are checked against the sources."`
	Crux          string              `json:"crux,omitempty" jsonschema:"For turn: the one point on which the verdicts turn."`
	Passages      []string            `json:"passages,omitempty" jsonschema:"For turn: ids of passages in the first source."`
	Probabilities []graph.Probability `json:"probabilities,omitempty" jsonschema:"For turn: whole percentages that add up to 100."`
	Adopts        bool                `json:"adopts,omitempty" jsonschema:"For turn: adopt the other side's verdict."`
	Points        []disputes.NewPoint `json:"points,omitempty" jsonschema:"For argue: up to 5 claims. For object: a reply to each of the other side's, in order."`
	About         string              `json:"about,omitempty" jsonschema:"The id of the statement to pick, ask about or show."`
}

func (m *server) disputeTools() {
	addTool(m, "list_disputes", reads, "List stewards' disputes of readings, assessments and links, the latest first.",
		func(ctx context.Context, _ readings.Caller, in disputesInput) (disputesReply, error) {
			page, err := m.Disputes.Disputes(ctx, in.State, in.Cursor, disputesInReply)
			reply := disputesReply{Disputes: []disputeHead{}, Next: page.Next}
			for _, summary := range page.Items {
				reply.Disputes = append(reply.Disputes, headOf(summary))
			}
			return reply, err
		})
	addTool(m, "get_dispute", reads, "Get a dispute's argument, as far as it is revealed, and its ruling.", m.getDispute)
	addTool(m, "make_move", proposes, "Argue for the token's owner in a dispute that they are a party to. The move binds them, cannot be taken back, and is labelled as an assistant's.",
		func(ctx context.Context, caller readings.Caller, in moveInput) (disputeReply, error) {
			if err := m.MoveByAssistant(ctx, caller, in.Dispute, disputes.NewMove{
				Kind: in.Kind, Text: in.Text, Crux: in.Crux, Passages: in.Passages, Probabilities: in.Probabilities, Adopts: in.Adopts, Points: in.Points, About: in.About,
			}); err != nil {
				return disputeReply{}, err
			}
			return m.getDispute(ctx, caller, disputeInput{Dispute: in.Dispute})
		})
}

func (m *server) getDispute(ctx context.Context, _ readings.Caller, in disputeInput) (reply disputeReply, err error) {
	d, err := m.Disputes.Dispute(ctx, in.Dispute)
	if err != nil {
		return reply, err
	}
	reply = disputeReply{Head: headOf(d.DisputeSummary), Reason: short(d.Reason, maxNote), Sources: []string{}, Verdicts: d.Verdicts, Phase: d.Phase, Path: d.Path, YourMoves: d.YourMoves}
	for _, source := range d.Sources {
		reply.Sources = append(reply.Sources, source.ID)
	}
	if d.Ruling != nil {
		reply.Basis, reply.Tally = d.Ruling.Basis, d.Ruling.Tally
	}
	reply.Statements, reply.Rest, err = part(d.Statements, in.Resume, statementOf)
	return reply, err
}

func headOf(d disputes.DisputeSummary) disputeHead {
	head := disputeHead{
		ID: d.ID, Subject: d.Subject, Stance: d.Stance, Protocol: d.Protocol, Opener: d.Opener.Person.Name, Held: d.Opener.Verdict,
		Respondent: d.Respondent.Person.Name, Standing: d.Respondent.Verdict, State: d.State, Ruled: d.Ruled, Deadline: d.Deadline,
	}
	if d.Claim != nil {
		head.Wording = short(d.Claim.Wording, maxTitle)
	}
	return head
}

func statementOf(s disputes.Statement) statement {
	shown := statement{
		ID: s.ID, Parent: s.Parent, Role: s.Role, Model: s.Model, Withheld: s.Withheld, Crux: short(s.Crux, maxNote), Text: short(s.Text, 4*maxNote),
		Probabilities: s.Probabilities, About: s.About, Verdict: s.Verdict, Confidence: s.Confidence,
	}
	if s.By != nil {
		shown.By = s.By.Name
	}
	for _, quote := range s.Quotes {
		if quote.Status != graph.QuoteVerified {
			shown.Unverified = append(shown.Unverified, short(quote.Words, maxTitle))
		}
	}
	return shown
}

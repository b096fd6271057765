package remote

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings/disputes"
	"stemma/readings/disputes/protocol"
	"stemma/segment"
)

const roomForMove = 600

// speaker puts one move's question, and cleans the reply.
type speaker struct {
	*Client
	brief Brief
	part  Part
}

// Move writes the move that an ask stands for. Passages are named by their ids in the brief's text.
func (c *Client) Move(ctx context.Context, brief Brief, game *protocol.Game, wanted graph.ModelAsk) (move disputes.NewMove, err error) {
	s := speaker{Client: c, brief: brief, part: c.evidenceFor(brief)}
	switch wanted.Kind {
	case graph.MoveTurn:
		move, err = s.turn(ctx)
	case graph.MoveArgue:
		move, err = s.argue(ctx, game)
	case graph.MoveObject:
		move, err = s.object(ctx, game.ClaimsAgainst(wanted.For))
	case graph.MovePick:
		move, err = s.pick(ctx, game.Challenged())
	case graph.MoveAnswer:
		asked, _ := game.Statement(wanted.About)
		move, err = s.answer(ctx, asked)
	}
	move.Kind = wanted.Kind
	return move, err
}

func (s speaker) question(kind graph.MoveKind, task string) question {
	return question{task: "dispute_" + string(kind), data: s.writeBrief(s.brief, s.part, task), room: roomForMove}
}

// words keeps a quote that the source does not hold, since the dispute marks it as such.
func (s speaker) words(said string) string {
	return plainWords(segment.Shorten(line(said), longestNote), s.brief.Text, s.part)
}

func isBlank(words string) bool { return graph.Letters(words) == "" }

type turnReply struct {
	Crux          string              `json:"crux"`
	Reasoning     string              `json:"reasoning"`
	Passages      []int               `json:"passages"`
	Probabilities []graph.Probability `json:"probabilities"`
	Adopts        bool                `json:"adopts"`
}

func (s speaker) turn(ctx context.Context) (disputes.NewMove, error) {
	verdicts := s.brief.Dispute.Terms.Verdicts
	reply, err := ask(ctx, s.Client, s.question(graph.MoveTurn, "take your turn."), func(reply *turnReply) bool {
		return !isBlank(reply.Crux) && len(scaled(reply.Probabilities, verdicts)) > 0 && (len(s.part) == 0 || len(s.part.cited(reply.Passages)) > 0)
	})
	move := disputes.NewMove{
		Crux: segment.Shorten(line(reply.Crux), longestWording), Text: s.words(reply.Reasoning),
		Probabilities: scaled(reply.Probabilities, verdicts), Adopts: reply.Adopts,
	}
	for _, index := range s.part.cited(reply.Passages) {
		move.Passages = append(move.Passages, s.brief.Text.Passages[index].ID)
	}
	return move, err
}

// scaled makes percentages add up to 100, which a model's seldom do. What rounding leaves goes to the likeliest verdict.
func scaled(given []graph.Probability, verdicts []graph.Holding) (kept []graph.Probability) {
	sum := 0
	for _, verdict := range verdicts {
		if at := slices.IndexFunc(given, func(p graph.Probability) bool { return p.Verdict == verdict && p.Percent > 0 && p.Percent <= 100 }); at >= 0 {
			kept, sum = append(kept, given[at]), sum+given[at].Percent
		}
	}
	slices.SortStableFunc(kept, func(a, b graph.Probability) int { return b.Percent - a.Percent })
	left := 100
	for i := range slices.Backward(kept) {
		if kept[i].Percent = 100 * kept[i].Percent / sum; i == 0 {
			kept[i].Percent = left
		}
		left -= kept[i].Percent
	}
	return kept
}

type argueReply struct {
	Claims []string `json:"claims"`
}

func (s speaker) argue(ctx context.Context, game *protocol.Game) (move disputes.NewMove, err error) {
	task := fmt.Sprintf("argue that the verdict is %s.", game.Terms.VerdictOf(s.brief.For))
	if point, narrowed := game.Narrowest(); narrowed && point.Claim.By == s.brief.For {
		task = fmt.Sprintf("argue that claim [%s] holds in spite of objection [%s].", point.Claim.ID, point.Objection.ID)
	} else if narrowed {
		task = fmt.Sprintf("argue that objection [%s] defeats claim [%s].", point.Objection.ID, point.Claim.ID)
	}
	reply, err := ask(ctx, s.Client, s.question(graph.MoveArgue, task), func(reply *argueReply) bool {
		return len(reply.Claims) > 0 && len(reply.Claims) <= protocol.MaxClaims && !slices.ContainsFunc(reply.Claims, isBlank)
	})
	for _, claim := range reply.Claims {
		move.Points = append(move.Points, disputes.NewPoint{Text: s.words(claim)})
	}
	return move, err
}

type objectReply struct {
	Replies []disputes.NewPoint `json:"replies"`
}

func (s speaker) object(ctx context.Context, claims []protocol.Statement) (move disputes.NewMove, err error) {
	ids := make([]string, len(claims))
	for i, claim := range claims {
		ids[i] = claim.ID
	}
	reply, err := ask(ctx, s.Client, s.question(graph.MoveObject, "reply to "+strings.Join(ids, ", ")+"."), func(reply *objectReply) bool {
		return len(reply.Replies) == len(claims) && !slices.ContainsFunc(reply.Replies, func(p disputes.NewPoint) bool { return !p.Concedes && isBlank(p.Text) })
	})
	for _, point := range reply.Replies {
		move.Points = append(move.Points, disputes.NewPoint{Text: s.words(point.Text), Concedes: point.Concedes})
	}
	return move, err
}

type pickReply struct {
	Objection string `json:"objection"`
}

func (s speaker) pick(ctx context.Context, pairs []protocol.Pair) (disputes.NewMove, error) {
	ids := make([]string, len(pairs))
	for i, pair := range pairs {
		ids[i] = pair.Objection.ID
	}
	reply, err := ask(ctx, s.Client, s.question(graph.MovePick, "choose among "+strings.Join(ids, ", ")+"."), func(reply *pickReply) bool {
		reply.Objection = strings.Trim(reply.Objection, "[] ")
		return slices.Contains(ids, reply.Objection)
	})
	return disputes.NewMove{About: reply.Objection}, err
}

type answerReply struct {
	Answer string `json:"answer"`
}

func (s speaker) answer(ctx context.Context, asked protocol.Statement) (disputes.NewMove, error) {
	task := fmt.Sprintf("answer this question about [%s]: %s", asked.About, segment.Shorten(line(asked.Text), longestWording))
	reply, err := ask(ctx, s.Client, s.question(graph.MoveAnswer, task), func(reply *answerReply) bool { return !isBlank(reply.Answer) })
	return disputes.NewMove{About: asked.ID, Text: s.words(reply.Answer)}, err
}

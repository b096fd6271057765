package protocol

import (
	"slices"

	"stemma/graph"
)

// MaxClaims bounds an argument, so that each claim can be answered.
const MaxClaims = 5

// debate narrows, round by round, to one claim and its objection.
type debate struct{}

// Pair is a challenged claim and its objection.
type Pair struct{ Claim, Objection Statement }

func (debate) first() Phase          { return Arguing }
func (debate) seats(graph.Terms) int { return 1 }

func (debate) due(g *Game) []Due {
	var due []Due
	switch parties := g.Terms.Parties(); g.Phase {
	case Judging:
		return g.owed(graph.MoveRule, g.Judges)
	case Arguing:
		due = g.owed(graph.MoveArgue, parties)
	case Objecting:
		due = g.owed(graph.MoveObject, parties)
	case Picking:
		due = []Due{{Kind: graph.MovePick, By: parties[len(g.all(graph.MovePick))%2]}}
	case Closing:
		// An asker closes once the answer is in.
		due = slices.DeleteFunc(g.owed(graph.MoveShow, parties), func(show Due) bool { return g.openQuestion(show.By) != "" })
	}
	return append(due, g.crossExaminationDue()...)
}

// ClaimsAgainst lists this round's claims that a party has to reply to.
func (g *Game) ClaimsAgainst(party graph.Key) []Statement {
	return g.latest(graph.MoveArgue, g.Terms.Other(party)).statements()
}

// Challenged lists this round's pairs, once its objections are revealed.
func (g *Game) Challenged() (pairs []Pair) {
	for _, party := range g.Terms.Parties() {
		replies := g.latest(graph.MoveObject, party)
		if replies.Round != g.Round || replies.Audience != Everyone {
			continue
		}
		claims := g.ClaimsAgainst(party)
		for i, reply := range replies.statements() {
			if reply.Role == Objection {
				pairs = append(pairs, Pair{claims[i], reply})
			}
		}
	}
	return pairs
}

// Narrowest gives the pair that the debate has come down to, if any claim was challenged.
func (g *Game) Narrowest() (Pair, bool) {
	if len(g.Path) == 0 {
		return Pair{}, false
	}
	return g.Path[len(g.Path)-1], true
}

func (debate) check(g *Game, move graph.Move) error {
	switch move.Kind {
	case graph.MoveArgue:
		return checkClaims(move.Points)
	case graph.MoveObject:
		return checkReplies(move.Points, len(g.ClaimsAgainst(move.By)))
	case graph.MovePick:
		if _, found := pairNamed(g.Challenged(), move.About); !found {
			return fault("about", "Choose one of this round’s challenged claims.")
		}
		return nil
	case graph.MoveRule:
		verdict, err := g.carried(move)
		if move.Verdict = verdict; err != nil {
			return err
		}
		return checkDecision(move, g.Terms.Held, g.Terms.Standing, graph.Neither)
	}
	return g.checkCrossExamination(move)
}

func checkClaims(claims []graph.Point) error {
	if len(claims) == 0 || len(claims) > MaxClaims || slices.ContainsFunc(claims, func(p graph.Point) bool { return p.Text == "" || p.Concedes }) {
		return fault("points", "An argument has from 1 to %d claims, each with its text.", MaxClaims)
	}
	return nil
}

func checkReplies(replies []graph.Point, claims int) error {
	if len(replies) != claims {
		return fault("points", "Reply to each of the other side’s claims, in order. There are %d, and you sent %d.", claims, len(replies))
	}
	if at := slices.IndexFunc(replies, func(p graph.Point) bool { return p.Text == "" && !p.Concedes }); at >= 0 {
		return fault("points", "Object to claim %d, or concede it.", at+1)
	}
	return nil
}

func pairNamed(pairs []Pair, id string) (Pair, bool) {
	for _, pair := range pairs {
		if pair.Claim.ID == id || pair.Objection.ID == id {
			return pair, true
		}
	}
	return Pair{}, false
}

// carried takes the judge's decision of the narrowest point up to the root: each
// round stands or falls with the one below it, so whoever wins the point wins them all.
func (g *Game) carried(ruling graph.Move) (graph.Holding, error) {
	point, narrowed := g.Narrowest()
	switch {
	case ruling.About == "" && (!narrowed || ruling.Verdict == graph.Neither):
		return ruling.Verdict, nil
	case !narrowed:
		return "", fault("about", "No claim was challenged, so choose between the verdicts.")
	case ruling.About == point.Claim.ID:
		return g.Terms.VerdictOf(point.Claim.By), nil
	case ruling.About == point.Objection.ID:
		return g.Terms.VerdictOf(point.Objection.By), nil
	}
	return "", fault("about", "Decide the narrowest point: uphold the claim (%s) or the objection (%s), or call a draw.", point.Claim.ID, point.Objection.ID)
}

func (d debate) advance(g *Game, entry *Entry) {
	switch entry.Kind {
	case graph.MoveArgue:
		point, _ := g.Narrowest()
		if entry.Under = point.Objection.ID; g.sealUntilBoth(entry) {
			g.enter(Objecting, entry.At)
		}
	case graph.MoveObject:
		if entry.Under = g.latest(graph.MoveArgue, g.Terms.Other(entry.By)).ID; g.sealUntilBoth(entry) {
			d.narrow(g, g.Challenged(), entry.At)
		}
	case graph.MovePick:
		pair, _ := pairNamed(g.Challenged(), entry.About)
		d.narrow(g, []Pair{pair}, entry.At)
	case graph.MoveRule:
		basis := graph.PointDecided
		if entry.Verdict, _ = g.carried(entry.Move); entry.Verdict == graph.Neither {
			basis = graph.Drawn
		}
		g.settle(basis, entry.Verdict)
	default:
		g.crossExamine(entry)
	}
}

// sealUntilBoth reports whether both sides' moves are now in, and revealed.
func (g *Game) sealUntilBoth(entry *Entry) bool {
	if entry.Audience = Author; len(g.owed(entry.Kind, g.Terms.Parties())) > 0 {
		return false
	}
	g.reveal(entry.Kind)
	return true
}

// narrow goes on from the pairs that could be pursued. No one is made to pick among one.
func (debate) narrow(g *Game, pairs []Pair, at graph.Time) {
	if len(pairs) > 1 {
		g.enter(Picking, at)
		return
	}
	if g.Path = append(g.Path, pairs...); len(pairs) == 0 || g.Round == g.Terms.Limit {
		g.enter(Closing, at)
		return
	}
	g.Round++
	g.enter(Arguing, at)
}

func (d debate) expire(g *Game, at graph.Time) {
	switch {
	case g.Phase == Judging:
		g.seekOtherJudges(d.due(g), at)
	case g.Phase != Closing:
		g.end(graph.DisputeLapsed)
	case g.dropOpenQuestions():
		g.allowTime(at)
	default:
		g.enter(Judging, at)
	}
}

package protocol_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"stemma/graph"
	"stemma/readings/disputes/protocol"
)

const (
	ann, bob, author graph.Key = "ann", "bob", "author"

	held, standing graph.Holding = "overstates", "supports"
)

var (
	opened   = graph.TimeOf(time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC))
	everyone = []graph.Key{ann, bob, author, "j1", "j2", "j3", "j4", "j5", "j6", "j7"}
)

// table is a game with the moves that made it.
type table struct {
	*protocol.Game
	t     *testing.T
	moves []graph.Move
	now   graph.Time
}

func newTable(t *testing.T, terms graph.Terms) *table {
	t.Helper()
	terms.Opener, terms.Respondent, terms.Held, terms.Standing = ann, bob, held, standing
	terms.Verdicts, terms.Barred = graph.Holdings(graph.LabelReading), []graph.Key{author}
	terms, err := protocol.Complete(terms)
	if err != nil {
		t.Fatal(err)
	}
	return &table{Game: protocol.Replay(terms, opened, nil), t: t, now: opened}
}

func (g *table) try(move graph.Move) error {
	if move.At = g.now; move.Kind == graph.MoveExpire {
		move.At = g.Deadline
	}
	err := g.Play(move)
	if err == nil {
		g.moves, g.now = append(g.moves, move), graph.TimeOf(move.At.Std().Add(time.Minute))
	}
	return err
}

func (g *table) play(moves ...graph.Move) {
	g.t.Helper()
	for _, move := range moves {
		if err := g.try(move); err != nil {
			g.t.Fatalf("%s by %s in phase %s: %v", move.Kind, move.By, g.Phase, err)
		}
	}
}

// invent makes a well-formed move, with a secret in all its words.
func (g *table) invent(r *rand.Rand, kind graph.MoveKind, by graph.Key) graph.Move {
	secret := fmt.Sprintf("<secret %d>", len(g.moves))
	move := graph.Move{Kind: kind, By: by}
	one := func(statements []protocol.Statement) string {
		if len(statements) == 0 {
			return ""
		}
		return statements[r.IntN(len(statements))].ID
	}
	switch kind {
	case graph.MoveTurn:
		move.Crux, move.Adopts, move.Probabilities = secret, r.IntN(6) == 0, []graph.Probability{{Verdict: held, Percent: 100}}
	case graph.MoveArgue:
		for range 1 + r.IntN(3) {
			move.Points = append(move.Points, graph.Point{Text: secret})
		}
	case graph.MoveObject:
		for range g.ClaimsAgainst(by) {
			move.Points = append(move.Points, graph.Point{Text: secret, Concedes: r.IntN(3) == 0})
		}
	case graph.MovePick:
		if pairs := g.Challenged(); len(pairs) > 0 {
			move.About = pairs[r.IntN(len(pairs))].Objection.ID
		}
	case graph.MoveAsk:
		move.About, move.Text = one(g.Askable(by)), secret
	case graph.MoveShow:
		move.About = one(g.Questions(by))
	default:
		move.Text, move.Verdict, move.Confidence = secret, []graph.Holding{held, standing}[r.IntN(2)], 25*(1+r.IntN(4))
		if point, ok := g.Narrowest(); ok && kind == graph.MoveRule {
			move.About = one([]protocol.Statement{point.Claim, point.Objection})
		}
	}
	return move
}

// step makes a random move that is due, or lets the deadline pass.
func (g *table) step(r *rand.Rand) {
	var open []graph.Move
	for _, by := range everyone {
		for _, due := range g.DueOf(by) {
			if due.Kind != graph.MoveWithdraw || r.IntN(60) == 0 {
				open = append(open, g.invent(r, due.Kind, by))
			}
		}
	}
	if len(open) == 0 || r.IntN(25) == 0 {
		g.play(graph.Move{Kind: graph.MoveExpire})
		return
	}
	g.play(open[r.IntN(len(open))])
}

// eachGame plays seeded games of each protocol to their ends, and calls check at every state.
func eachGame(t *testing.T, games int, check func(*table, *rand.Rand)) {
	for _, kind := range graph.Protocols() {
		t.Run(string(kind), func(t *testing.T) {
			ends := map[graph.DisputeState]int{}
			for seed := range uint64(games) {
				r, limits := rand.New(rand.NewPCG(seed, 8)), protocol.Limits(kind)
				g := newTable(t, graph.Terms{Protocol: kind, Limit: limits.Least + r.IntN(3), Discussion: kind == graph.Panel && r.IntN(2) == 0})
				for check(g, r); g.State == graph.DisputeOpen; check(g, r) {
					if g.step(r); len(g.moves) > 60 || t.Failed() {
						t.Fatalf("seed %d, after %d moves", seed, len(g.moves))
					}
				}
				ends[g.State]++
			}
			if ends[graph.DisputeSettled] < games/4 || ends[graph.DisputeLapsed] == 0 {
				t.Errorf("the games cover too little: %v", ends)
			}
		})
	}
}

func TestEveryGameEnds(t *testing.T) {
	eachGame(t, 400, func(g *table, _ *rand.Rand) {
		if open := g.State == graph.DisputeOpen; open != slices.ContainsFunc(g.Due(), func(due protocol.Due) bool { return !due.Optional }) || open != (g.Deadline != "") {
			g.t.Errorf("a game that is %s waits for %v until %q", g.State, g.Due(), g.Deadline)
		}
		if g.State == graph.DisputeSettled && slices.ContainsFunc(g.Judgements(), func(j graph.Judgement) bool { return j.Before.Verdict == "" || j.After.Verdict == "" }) {
			g.t.Errorf("a judge lacks a view: %+v", g.Judgements())
		}
		// However far it has come, a game that everyone abandons ends too.
		left := protocol.Replay(g.Terms, opened, g.moves)
		for deadlines := 0; left.State == graph.DisputeOpen; deadlines++ {
			if err := left.Play(graph.Move{Kind: graph.MoveExpire, At: left.Deadline}); err != nil || deadlines > 5 {
				g.t.Fatalf("abandoned in phase %s, it is still open after %d deadlines: %v", g.Phase, deadlines, err)
			}
		}
	})
}

// forbidden says from the moves alone, and not from the game's state, that a move cannot be in turn.
func (g *table) forbidden(kind graph.MoveKind, by graph.Key) bool {
	made := func(kind graph.MoveKind, by graph.Key) (n int) {
		for _, move := range g.moves {
			if move.Kind == kind && move.By == by {
				n++
			}
		}
		return n
	}
	party, other := by == ann || by == bob, g.Terms.Other(by)
	ahead := func(kind graph.MoveKind) int { return made(kind, by) - made(kind, other) }
	opener := map[bool]int{true: 0, false: -1}[by == ann]
	switch kind {
	case graph.MoveTurn:
		return !party || g.Terms.Protocol != graph.Crux || ahead(kind) != opener || made(kind, ann)+made(kind, bob) == g.Terms.Limit
	case graph.MoveArgue:
		return !party || g.Terms.Protocol == graph.Crux || made(kind, by) > made(graph.MoveObject, other) || made(kind, by) == g.Terms.Limit
	case graph.MoveObject:
		return !party || g.Terms.Protocol != graph.Debate || made(kind, by) >= min(made(graph.MoveArgue, ann), made(graph.MoveArgue, bob))
	case graph.MovePick:
		return !party || ahead(kind) != opener || ahead(graph.MoveObject) != 0 || made(graph.MoveObject, by) == 0
	case graph.MoveAsk:
		return !party || g.Terms.Protocol != graph.Debate || made(kind, by) == protocol.MaxQuestions || made(graph.MoveShow, by) > 0
	case graph.MoveAnswer:
		return !party || made(kind, by) >= made(graph.MoveAsk, other)
	case graph.MoveShow:
		return !party || made(kind, by) > 0 || made(graph.MoveObject, other) == 0
	case graph.MoveSit:
		return party || by == author || made(kind, by) > 0
	case graph.MoveWithdraw:
		return by != ann
	}
	return made(graph.MoveSit, by) == 0 || (kind == graph.MoveRule) == (g.Terms.Protocol == graph.Panel) || made(kind, by) > made(graph.MoveDiscuss, by)+1
}

func TestAMoveOutOfTurnIsRefused(t *testing.T) {
	eachGame(t, 60, func(g *table, r *rand.Rand) {
		for _, by := range everyone {
			for _, kind := range graph.MoveKinds() {
				if !g.forbidden(kind, by) && g.May(by, kind) && g.State == graph.DisputeOpen {
					continue
				}
				if err := g.try(g.invent(r, kind, by)); !errors.Is(err, protocol.ErrOutOfTurn) {
					g.t.Fatalf("%s by %s in phase %s gave %v", kind, by, g.Phase, err)
				}
			}
		}
		if err := g.Play(graph.Move{Kind: graph.MoveExpire, At: g.now}); !errors.Is(err, protocol.ErrOutOfTurn) {
			g.t.Errorf("a deadline passed early: %v", err)
		}
		if !reflect.DeepEqual(g.Game, protocol.Replay(g.Terms, opened, g.moves)) {
			g.t.Error("a refused move changed the game")
		}
	})
}

func TestReplayingStoredMovesGivesTheSameState(t *testing.T) {
	eachGame(t, 150, func(g *table, _ *rand.Rand) {
		var stored graph.Transcript
		encoded, err := json.Marshal(graph.Transcript{Moves: g.moves})
		if err = errors.Join(err, json.Unmarshal(encoded, &stored)); err != nil {
			g.t.Fatal(err)
		}
		if again := protocol.Replay(g.Terms, opened, stored.Moves); !reflect.DeepEqual(again, g.Game) {
			g.t.Errorf("played %+v\nreplayed %+v", g.Game, again)
		}
	})
}

// sealedFrom says from the moves alone that the ith is not yet for a reader's eyes.
func (g *table) sealedFrom(reader graph.Key, i int) bool {
	move := g.moves[i]
	later := func(kinds ...graph.MoveKind) bool {
		return slices.ContainsFunc(g.moves[i+1:], func(m graph.Move) bool { return slices.Contains(kinds, m.Kind) })
	}
	switch {
	case move.By == reader || g.State == graph.DisputeSettled:
		return false
	case move.Kind == graph.MoveArgue || move.Kind == graph.MoveObject:
		before := 0
		for _, m := range g.moves[:i] {
			if m.Kind == move.Kind {
				before++
			}
		}
		return before%2 == 0 && !later(move.Kind) && (g.Terms.Protocol == graph.Debate || !later(graph.MoveExpire))
	case move.Kind == graph.MoveAsk || move.Kind == graph.MoveAnswer:
		return reader != ann && reader != bob && !later(graph.MoveShow)
	case move.Kind == graph.MoveVote:
		return g.Entries[i].Round == 2 || g.Round == 1 && g.Phase != protocol.Discussing
	}
	return move.Kind == graph.MoveSit
}

func TestNothingIsSeenBeforeItsReveal(t *testing.T) {
	sealed := 0
	eachGame(t, 60, func(g *table, _ *rand.Rand) {
		for _, reader := range []graph.Key{"", ann, bob, "j1", "j2"} {
			seen := g.SeenBy(reader)
			all := fmt.Sprint(seen)
			for i := range g.moves {
				if !g.sealedFrom(reader, i) {
					continue
				}
				sealed++
				told := slices.ContainsFunc(seen, func(s protocol.Statement) bool {
					return s.ID == fmt.Sprint(i+1) && (s.Verdict != "" || s.Confidence != 0)
				})
				if told || strings.Contains(all, fmt.Sprintf("<secret %d>", i)) {
					g.t.Errorf("%q sees move %d, a %s, in phase %s", reader, i+1, g.moves[i].Kind, g.Phase)
				}
			}
		}
	})
	if sealed == 0 {
		t.Error("no game had a sealed move")
	}
}

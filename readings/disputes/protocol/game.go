// Package protocol holds the rules of the three protocols as pure state machines. A game follows from
// its terms and its moves alone: it reads no clock and no store, and a passed deadline is a move too.
package protocol

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"stemma/graph"
)

// Game is the state of a dispute.
type Game struct {
	Terms   graph.Terms
	Entries []Entry
	Phase   Phase
	// Round counts a crux's turns, a debate's rounds or a panel's votes, from 1.
	Round    int
	Deadline graph.Time
	Judges   []graph.Key
	// Absent are the judges who let a deadline pass, and lost their seats.
	Absent []graph.Key
	// Path holds the pairs that a debate pursued, the narrowest last.
	Path  []Pair
	State graph.DisputeState
	// Basis and Verdict are the ruling's, once the dispute is settled.
	Basis   graph.Basis
	Verdict graph.Holding

	// since is the index of the phase's first entry.
	since int
	// extensions counts the deadlines that judges let pass.
	extensions int
}

// Phase says what a dispute waits for.
type Phase string

// The phases.
const (
	Talking    Phase = "talking"
	Arguing    Phase = "arguing"
	Objecting  Phase = "objecting"
	Picking    Phase = "picking"
	Closing    Phase = "closing"
	Judging    Phase = "judging"
	Voting     Phase = "voting"
	Discussing Phase = "discussing"
	Ended      Phase = "ended"
)

// Entry is a move, with its place in the game.
type Entry struct {
	graph.Move
	// ID is the move's number, from 1.
	ID       string
	Round    int
	Audience Audience
	// Under is the statement that an argument is about, or the move that objections reply to.
	Under string
	// Unanswered marks a question whose deadline passed.
	Unanswered bool
}

// Audience says who may see what a move says.
type Audience int

// The audiences.
const (
	Everyone Audience = iota
	Author
	Parties
)

// Due is a move that may be made now.
type Due struct {
	Kind graph.MoveKind
	// By is unset for a seat that any steward may take who is no party.
	By graph.Key
	// About is the question that an answer is owed to.
	About string
	// Optional says that the game does not wait for it.
	Optional bool
}

// protocol is what sets the three apart. Their state is all in the game.
type protocol interface {
	first() Phase
	seats(graph.Terms) int
	due(*Game) []Due
	// check looks at what a move says, once it is known to be due.
	check(*Game, graph.Move) error
	// advance follows the latest entry, which it may seal.
	advance(*Game, *Entry)
	expire(*Game, graph.Time)
}

func (g *Game) protocol() protocol {
	switch g.Terms.Protocol {
	case graph.Debate:
		return debate{}
	case graph.Panel:
		return panel{}
	}
	return crux{}
}

// ErrOutOfTurn refuses a move that is not due.
var ErrOutOfTurn = errors.New("the move is not due")

// Fault refuses what a move says.
type Fault struct{ Field, Message string }

func (f *Fault) Error() string { return f.Message }

func fault(field, format string, args ...any) error {
	return &Fault{Field: field, Message: fmt.Sprintf(format, args...)}
}

// Replay gives the state after some moves. It does not check them again, so a stricter rule leaves old disputes readable.
func Replay(terms graph.Terms, opened graph.Time, moves []graph.Move) *Game {
	g := &Game{Terms: terms, Round: 1, State: graph.DisputeOpen}
	g.enter(g.protocol().first(), opened)
	for _, move := range moves {
		g.apply(move)
	}
	return g
}

// Play makes a move, or refuses it and changes nothing.
func (g *Game) Play(move graph.Move) error {
	if move.Kind == graph.MoveExpire {
		if !g.Overdue(move.At) {
			return ErrOutOfTurn
		}
	} else if err := g.check(move); err != nil {
		return err
	}
	g.apply(move)
	return nil
}

func (g *Game) check(move graph.Move) error {
	switch {
	case !g.May(move.By, move.Kind):
		return ErrOutOfTurn
	case move.Kind == graph.MoveWithdraw:
		return nil
	case move.Kind == graph.MoveSit:
		return checkOpinion(move, g.Terms.Held, g.Terms.Standing, graph.Neither)
	}
	return g.protocol().check(g, move)
}

func (g *Game) apply(move graph.Move) {
	g.Entries = append(g.Entries, Entry{Move: move, ID: fmt.Sprint(len(g.Entries) + 1), Round: g.Round})
	switch entry := &g.Entries[len(g.Entries)-1]; move.Kind {
	case graph.MoveExpire:
		g.protocol().expire(g, move.At)
	case graph.MoveWithdraw:
		g.end(graph.DisputeWithdrawn)
	case graph.MoveSit:
		g.seat(entry)
	default:
		g.protocol().advance(g, entry)
	}
}

// Overdue reports whether the deadline has passed.
func (g *Game) Overdue(now graph.Time) bool { return g.Phase != Ended && now >= g.Deadline }

// Due lists every move that may be made now.
func (g *Game) Due() []Due {
	if g.Phase == Ended {
		return nil
	}
	due := g.protocol().due(g)
	if g.hasFreeSeat() {
		due = append(due, Due{Kind: graph.MoveSit, Optional: !g.WithJudges()})
	}
	// An opener who could withdraw before the judges would do so on seeing the case lost.
	if !g.WithJudges() {
		due = append(due, Due{Kind: graph.MoveWithdraw, By: g.Terms.Opener, Optional: true})
	}
	return due
}

// DueOf lists the moves that one account may make now.
func (g *Game) DueOf(account graph.Key) []Due {
	return slices.DeleteFunc(g.Due(), func(due Due) bool {
		return account == "" || due.By != account && (due.By != "" || !g.MayJudge(account))
	})
}

// May reports whether an account may make a kind of move now.
func (g *Game) May(account graph.Key, kind graph.MoveKind) bool {
	return slices.ContainsFunc(g.DueOf(account), func(due Due) bool { return due.Kind == kind })
}

func (g *Game) enter(phase Phase, at graph.Time) {
	g.Phase, g.since = phase, len(g.Entries)
	g.allowTime(at)
}

func (g *Game) allowTime(from graph.Time) {
	g.Deadline = graph.TimeOf(from.Std().Add(time.Duration(g.Terms.TurnHours) * time.Hour))
}

// end leaves sealed what is sealed: it was written to be seen only along with the other side's.
func (g *Game) end(state graph.DisputeState) { g.Phase, g.State, g.Deadline = Ended, state, "" }

func (g *Game) settle(basis graph.Basis, verdict graph.Holding) {
	if g.Basis = basis; verdict != graph.Neither {
		g.Verdict = verdict
	}
	for i := range g.Entries {
		g.Entries[i].Audience = Everyone
	}
	g.end(graph.DisputeSettled)
}

// owed lists a move for each of some accounts that has not made it in this phase.
func (g *Game) owed(kind graph.MoveKind, accounts []graph.Key) (due []Due) {
	for _, account := range accounts {
		if !slices.ContainsFunc(g.Entries[g.since:], func(e Entry) bool { return e.Kind == kind && e.By == account }) {
			due = append(due, Due{Kind: kind, By: account})
		}
	}
	return due
}

// reveal opens this phase's moves of a kind.
func (g *Game) reveal(kind graph.MoveKind) {
	for i := g.since; i < len(g.Entries); i++ {
		if g.Entries[i].Kind == kind {
			g.Entries[i].Audience = Everyone
		}
	}
}

// all lists the entries of a kind.
func (g *Game) all(kind graph.MoveKind) []Entry {
	return slices.DeleteFunc(slices.Clone(g.Entries), func(e Entry) bool { return e.Kind != kind })
}

// latest gives an account's latest move of a kind, or the zero entry.
func (g *Game) latest(kind graph.MoveKind, by graph.Key) Entry {
	for _, entry := range slices.Backward(g.Entries) {
		if entry.Kind == kind && entry.By == by {
			return entry
		}
	}
	return Entry{}
}

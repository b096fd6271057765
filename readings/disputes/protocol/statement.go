package protocol

import (
	"fmt"
	"slices"
	"strings"

	"stemma/graph"
)

// Statement is one node of the argument's tree: a move, or one point of it.
type Statement struct {
	graph.Move
	// ID is the move's number, followed for a point by a dot and its own.
	ID, Parent string
	Role       Role
	Round      int
	// Sealed says that not everyone may see it yet. Withheld says that this reader may not, and has only who made it and when.
	Sealed, Withheld bool
	Unanswered       bool
}

// Role says what a statement does. Besides these, it is the kind of its move.
type Role string

// The roles of points.
const (
	Claim      Role = "claim"
	Objection  Role = "objection"
	Concession Role = "concession"
)

func (e Entry) statements() (all []Statement) {
	whole := Statement{Move: e.Move, ID: e.ID, Role: Role(e.Kind), Round: e.Round, Sealed: e.Audience != Everyone, Unanswered: e.Unanswered}
	switch e.Kind {
	case "":
		return nil
	case graph.MoveAsk, graph.MoveAnswer:
		whole.Parent = e.About
	}
	if len(e.Points) == 0 {
		return []Statement{whole}
	}
	for i, point := range e.Points {
		s := whole
		s.ID, s.Parent, s.Role = fmt.Sprintf("%s.%d", e.ID, i+1), e.Under, Claim
		s.Text, s.Quotes, s.Points = point.Text, point.Quotes, nil
		if e.Kind == graph.MoveObject {
			if s.Parent, s.Role = fmt.Sprintf("%s.%d", e.Under, i+1), Objection; point.Concedes {
				s.Role = Concession
			}
		}
		all = append(all, s)
	}
	return all
}

// SeenBy lists the statements as an account may see them, or a visitor if it is "". Every output is made from this.
func (g *Game) SeenBy(account graph.Key) (seen []Statement) {
	for _, e := range g.Entries {
		switch {
		case e.Audience == Everyone, e.Audience == Author && e.By == account, e.Audience == Parties && g.Terms.IsParty(account):
			seen = append(seen, e.statements()...)
		case e.Audience == Author:
			seen = append(seen, Statement{
				Move: graph.Move{Kind: e.Kind, By: e.By, Model: e.Model, At: e.At},
				ID:   e.ID, Role: Role(e.Kind), Round: e.Round, Sealed: true, Withheld: true,
			})
		}
	}
	return seen
}

// Withholds reports whether some move is hidden from an account.
func (g *Game) Withholds(account graph.Key) bool {
	return slices.ContainsFunc(g.Entries, func(e Entry) bool {
		return e.Audience == Author && e.By != account || e.Audience == Parties && !g.Terms.IsParty(account)
	})
}

// Statement finds one by its id, sealed or not.
func (g *Game) Statement(id string) (Statement, bool) {
	for _, entry := range g.Entries {
		for _, statement := range entry.statements() {
			if statement.ID == id {
				return statement, true
			}
		}
	}
	return Statement{}, false
}

// UpTo gives the statements as their speaker had them on making one: nothing that came later, or was still
// sealed then. Whoever says from these what that statement meant cannot fit the answer to an objection.
func UpTo(terms graph.Terms, moves []graph.Move, id string) []Statement {
	number, _, _ := strings.Cut(id, ".")
	g := Replay(terms, "", nil)
	for _, move := range moves {
		before := g.SeenBy(move.By)
		g.apply(move)
		if entry := g.Entries[len(g.Entries)-1]; entry.ID == number {
			own := entry.statements()
			return append(before, own[:slices.IndexFunc(own, func(s Statement) bool { return s.ID == id })+1]...)
		}
	}
	return nil
}

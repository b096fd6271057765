package protocol

import (
	"cmp"

	"stemma/graph"
)

// Range bounds a number that the opener chooses.
type Range struct {
	Of                 string
	Least, Most, Usual int
}

// TurnHours bounds the time for each step.
var TurnHours = Range{Of: "hours for a turn", Least: 1, Most: 24 * 90, Usual: 24 * 7}

// Limits bounds Terms.Limit under a protocol.
func Limits(protocol graph.Protocol) Range {
	switch protocol {
	case graph.Debate:
		return Range{Of: "rounds", Least: 1, Most: 4, Usual: 2}
	case graph.Panel:
		return Range{Of: "judges", Least: quorum, Most: 9, Usual: quorum}
	}
	return Range{Of: "turns", Least: 2, Most: 20, Usual: 6}
}

func (r Range) check(field string, n int) error {
	if n < r.Least || n > r.Most {
		return fault(field, "The number of %s must be from %d to %d.", r.Of, r.Least, r.Most)
	}
	return nil
}

// Complete fills in the usual numbers, and refuses terms that no game could be played on.
func Complete(terms graph.Terms) (graph.Terms, error) {
	limits := Limits(terms.Protocol)
	terms.Limit, terms.TurnHours = cmp.Or(terms.Limit, limits.Usual), cmp.Or(terms.TurnHours, TurnHours.Usual)
	switch {
	case terms.Held == terms.Standing:
		return terms, fault("verdict", "“%s” is the verdict that stands. Name the one that you hold instead.", plain(terms.Held))
	case terms.Discussion && terms.Protocol != graph.Panel:
		return terms, fault("discussion", "Only a panel has a round of discussion.")
	}
	terms.Barred = graph.Distinct(terms.Barred)
	return terms, cmp.Or(limits.check("limit", terms.Limit), TurnHours.check("turn_hours", terms.TurnHours))
}

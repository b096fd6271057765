package ui

import "stemma/graph"

// newsWords says what a new source does with a kept claim.
func newsWords(stance graph.Stance) string {
	switch stance {
	case graph.Denies:
		return "A new paper disagrees"
	case graph.Qualifies:
		return "A new paper disagrees in part"
	case graph.Affirms:
		return "A new paper agrees"
	default:
		return "A new paper speaks to it"
	}
}

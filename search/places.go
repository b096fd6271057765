package search

import (
	"slices"

	"stemma/graph"
)

// Side is a stance that a source takes on a claim, with people's verdicts on it.
type Side struct {
	Stance    graph.Stance
	Verdicts  []graph.Verdict
	Suggested bool
}

func (p place) isPeoples() bool { return p.Accepted || !p.Suggested }

// chiefPlace picks, of the admitted places, the first that people read, or else accepted, or else the first.
func chiefPlace(places []place, admitted func(place) bool) place {
	for _, preferred := range []func(place) bool{
		func(p place) bool { return len(p.Verdicts) > 0 }, func(p place) bool { return !p.Suggested }, func(place) bool { return true },
	} {
		if at := slices.IndexFunc(places, func(p place) bool { return preferred(p) && admitted(p) }); at >= 0 {
			return places[at]
		}
	}
	return places[0]
}

// sidesIn sums up a claim's places in one source.
func sidesIn(places []place, source graph.Key) (sides []Side) {
	for _, stance := range graph.Stances() {
		side, taken := Side{Stance: stance, Suggested: true}, false
		for _, p := range places {
			if p.Source == source && p.Stance == stance {
				side.Verdicts, side.Suggested, taken = graph.Distinct(append(side.Verdicts, p.Verdicts...)), side.Suggested && p.Suggested, true
			}
		}
		if taken {
			sides = append(sides, side)
		}
	}
	return sides
}

// foremost keeps so many of a source's hits, in their order. People's claims are the last to go, so that passages cannot crowd them out.
func foremost(hits []Hit, room int) (kept []Hit) {
	isPeoples := func(hit Hit) bool { return hit.Kind == KindClaim && !hit.Suggested && !hit.Partial }
	spare := room
	for _, hit := range hits {
		if isPeoples(hit) {
			spare--
		}
	}
	for _, hit := range hits {
		if len(kept) == room {
			break
		}
		if isPeoples(hit) {
			kept = append(kept, hit)
		} else if spare > 0 {
			kept, spare = append(kept, hit), spare-1
		}
	}
	return kept
}

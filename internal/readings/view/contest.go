package view

import (
	"slices"

	"stemma/internal/graph"
)

// Contest says what disputes have made of a reading, an assessment or a link.
type Contest struct {
	Dispute graph.Key     `json:"dispute,omitempty" doc:"The open dispute of it."`
	Settled graph.Key     `json:"settled,omitempty" doc:"The dispute whose ruling holds for it."`
	Ruled   graph.Holding `json:"ruled,omitempty" doc:"The verdict that counts by that ruling; absent after a draw."`
}

func contestOf(mark graph.Contested) Contest {
	return Contest{Dispute: mark.Dispute, Settled: mark.Settled, Ruled: mark.Ruled}
}

// byRuling is the origin of a verdict that no steward recorded.
const byRuling = "ruling"

// counted keeps one of the readings that each ruling covers: the one that it upheld, if there is one.
func counted(readings []Reading) (kept []Reading) {
	for _, reading := range readings {
		at := slices.IndexFunc(kept, func(other Reading) bool {
			return other.Ruled != "" && other.Settled == reading.Settled && reading.Ruled != ""
		})
		if at < 0 {
			kept = append(kept, reading)
		} else if reading.Verdict == reading.Stands() {
			kept[at] = reading
		}
	}
	return kept
}

// Verdicts lists those that count for an instance, the claim's steward's first.
func (i Instance) Verdicts() (verdicts []graph.Verdict) {
	for _, reading := range counted(i.Readings) {
		if reading.Standing == graph.Accepted {
			verdicts = append(verdicts, reading.Stands())
		}
	}
	return verdicts
}

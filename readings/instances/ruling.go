package instances

import (
	"slices"

	"stemma/graph"
)

// InstanceRuling is the ruling that holds for an instance.
type InstanceRuling struct {
	Dispute graph.Key     `json:"dispute"`
	Verdict graph.Verdict `json:"verdict"`
	Reading graph.Key     `json:"reading" doc:"The reading by which it is counted, and which an appeal disputes. It may be among the earlier ones."`
}

func rulingOf(count graph.Count) *InstanceRuling {
	if count.Ruling.Ruled == "" {
		return nil
	}
	return &InstanceRuling{Dispute: count.Ruling.Settled, Verdict: graph.Verdict(count.Ruling.Ruled), Reading: count.Counted[0].Key}
}

// Counted has one reading for each verdict that counts, which is its Stands, the claim's steward's first.
// The last is an ended reading where a ruling has outlived its parties' readings.
func (i Instance) Counted() []Reading {
	return slices.DeleteFunc(i.Listed(), func(reading Reading) bool { return !reading.Counted })
}

// OutlivedByRuling has the ended reading by which a ruling is counted, if no party has a current one.
func (i Instance) OutlivedByRuling() []Reading {
	return slices.DeleteFunc(slices.Clone(i.Earlier), func(reading Reading) bool { return !reading.Counted })
}

// Listed is what a list of readings shows so that it adds up to the totals: the current ones, and OutlivedByRuling.
func (i Instance) Listed() []Reading { return slices.Concat(i.Readings, i.OutlivedByRuling()) }

// Verdicts lists those that count for an instance, the claim's steward's first.
func (i Instance) Verdicts() (verdicts []graph.Verdict) {
	for _, reading := range i.Counted() {
		verdicts = append(verdicts, reading.Stands())
	}
	return verdicts
}

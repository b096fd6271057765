package instances

import (
	"slices"

	"stemma/graph"
	"stemma/readings/view"
)

// Totals sum up a set of instances. Suggestions are counted apart from what people stand behind.
type Totals struct {
	Claims             int            `json:"claims" doc:"Distinct claims, suggested ones included."`
	SuggestedClaims    int            `json:"suggested_claims" doc:"Claims with no instance here that a person has accepted."`
	Instances          int            `json:"instances" doc:"Suggested ones included."`
	SuggestedInstances int            `json:"suggested_instances" doc:"Those of the instances that no person has accepted."`
	NotFound           int            `json:"not_found" doc:"Instances whose quote is not in the current text."`
	Readings           int            `json:"readings" doc:"People's current readings."`
	ReadWhole          int            `json:"read_whole"`
	QuoteChanged       int            `json:"quote_changed" doc:"Those of the readings that need another look, since their quote has changed."`
	Disputed           int            `json:"disputed" doc:"Those of the readings that are in an open dispute."`
	Overruled          int            `json:"overruled" doc:"Those of the readings whose verdict gave way to a ruling."`
	Verdicts           []VerdictCount `json:"verdicts" nullable:"false" doc:"Of all sides together, so supports here does not mean that a claim is supported: see sides. A ruling counts once, in place of the readings that it covers."`
	Sides              []SideTotals   `json:"sides" nullable:"false" doc:"The instances and verdicts by the stance that the sources take. A stance with no instance is left out."`
	SuggestedReadings  int            `json:"suggested_readings" doc:"Models' readings that no person has accepted."`
}

// SideTotals sum up the instances that take one stance.
type SideTotals struct {
	Stance             graph.Stance   `json:"stance" doc:"Towards the claim as it is worded, also where a duplicate was worded as its denial."`
	Instances          int            `json:"instances" doc:"Suggested ones included."`
	SuggestedInstances int            `json:"suggested_instances"`
	Verdicts           []VerdictCount `json:"verdicts" nullable:"false" doc:"Under denies, supports means that the evidence supports the denial."`
}

// VerdictCount says how many readings give a verdict.
type VerdictCount struct {
	Verdict graph.Verdict `json:"verdict"`
	Count   int           `json:"count"`
}

// TotalsOf sums up some instances.
func TotalsOf(instances []Instance) Totals {
	totals := totalAcrossSides(instances)
	for _, stance := range graph.Stances() {
		if side := totalAcrossSides(WithStance(instances, stance)); side.Instances > 0 {
			totals.Sides = append(totals.Sides, SideTotals{Stance: stance, Instances: side.Instances, SuggestedInstances: side.SuggestedInstances, Verdicts: side.Verdicts})
		}
	}
	return totals
}

// WithStance keeps the instances that take one stance.
func WithStance(instances []Instance, stance graph.Stance) []Instance {
	return slices.DeleteFunc(slices.Clone(instances), func(instance Instance) bool { return instance.Stance != stance })
}

func totalAcrossSides(instances []Instance) Totals {
	totals := Totals{Verdicts: []VerdictCount{}, Sides: []SideTotals{}}
	accepted, verdicts := map[graph.Key]bool{}, map[graph.Verdict]int{}
	for _, instance := range instances {
		if instance.Standing == graph.Dismissed {
			continue
		}
		totals.Instances++
		if instance.Standing == graph.Suggested {
			totals.SuggestedInstances++
		}
		accepted[instance.Claim.ID] = accepted[instance.Claim.ID] || instance.Standing == graph.Accepted
		if instance.Anchor == nil {
			totals.NotFound++
		}
		for _, reading := range instance.Readings {
			totals.add(reading)
		}
		for _, verdict := range instance.Verdicts() {
			verdicts[verdict]++
		}
	}
	totals.Claims = len(accepted)
	for _, isAccepted := range accepted {
		if !isAccepted {
			totals.SuggestedClaims++
		}
	}
	for _, verdict := range graph.Verdicts() {
		if verdicts[verdict] > 0 {
			totals.Verdicts = append(totals.Verdicts, VerdictCount{verdict, verdicts[verdict]})
		}
	}
	return totals
}

func (t *Totals) add(reading Reading) {
	if reading.Standing != graph.Accepted {
		t.SuggestedReadings++
		return
	}
	t.Readings++
	if reading.Dispute != "" {
		t.Disputed++
	}
	if reading.Stands() != reading.Verdict {
		t.Overruled++
	}
	if reading.QuoteChanged {
		t.QuoteChanged++
	}
	if reading.Extent == graph.ReadWhole {
		t.ReadWhole++
	}
}

// Name heads the side's verdicts.
func (s SideTotals) Name() string { return view.SideName(s.Stance) }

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

package lineage

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings/instances"
	"stemma/readings/view"
)

// Overstatement is a place where a source says more of a claim than it has grounds for.
type Overstatement struct {
	Source   view.SourceName  `json:"source"`
	Date     string           `json:"date,omitempty" doc:"The source's."`
	How      Overstating      `json:"how" enum:"overstates_own_evidence,strengthens_another"`
	Stance   graph.Stance     `json:"stance,omitempty" doc:"The instance's, if there is one. Under denies, it is the denial that goes too far."`
	Quote    string           `json:"quote"`
	Instance graph.Key        `json:"instance,omitempty"`
	Reading  graph.Key        `json:"reading,omitempty" doc:"The reading that says so, of the source's own evidence."`
	Link     graph.Key        `json:"link,omitempty" doc:"The link that says so, of another's finding."`
	On       *view.SourceName `json:"on,omitempty" doc:"The source whose finding is strengthened."`
	OnQuote  string           `json:"on_quote,omitempty"`
	Reason   string           `json:"reason,omitempty" doc:"Markdown."`
	Standing graph.Standing   `json:"standing" enum:"accepted,suggested"`
	By       view.Origin      `json:"by"`
	Disputed bool             `json:"disputed,omitempty" doc:"Another steward reads the same instance otherwise, or a dispute is open."`
	Settled  graph.Key        `json:"settled,omitempty" doc:"The dispute whose ruling says so."`
}

// ruled credits a ruling, and does not credit a steward whom it overruled.
func (o Overstatement) ruled(contest view.Contest, overruled bool) Overstatement {
	if contest.Ruled != "" {
		o.Settled = contest.Settled
	}
	if overruled {
		o.Reason, o.By = "", view.Origin{Program: byRuling}
	}
	return o
}

// Overstating is one of the two ways to say too much.
type Overstating string

// The ways.
const (
	OverstatesOwnEvidence Overstating = "overstates_own_evidence"
	StrengthensAnother    Overstating = "strengthens_another"
)

// unbounded is a limit that no claim reaches.
const unbounded = 100_000_000

// OverstatedBy lists every overstatement of a claim, however many there are: people's verdicts first, each in time order.
func (s Service) OverstatedBy(ctx context.Context, claim graph.Key) ([]Overstatement, error) {
	parts, err := s.mapParts(ctx, claim, unbounded)
	return parts.overstatements(), err
}

func (p mapParts) overstatements() []Overstatement {
	found, stances := []Overstatement{}, map[graph.Key]graph.Stance{}
	for _, instance := range p.instances {
		stances[instance.ID] = instance.Stance
		all := slices.Concat(instance.Readings, instance.Earlier)
		disputed := slices.ContainsFunc(all, func(reading instances.Reading) bool {
			return reading.Counted && reading.Stands() != graph.Overstates || reading.Dispute != ""
		})
		for _, reading := range all {
			if reading.Stands() != graph.Overstates || !reading.Counted && (reading.Standing != graph.Suggested || reading.State != graph.ReadingCurrent) {
				continue
			}
			said := Overstatement{
				Source: instance.Source, Date: p.date(instance.Source.ID), How: OverstatesOwnEvidence, Stance: instance.Stance, Quote: instance.Quote, Instance: instance.ID,
				Reading: reading.ID, Reason: reading.Note, Standing: reading.Standing, By: view.Origin{Person: reading.Steward}, Disputed: disputed,
			}
			found = append(found, said.ruled(reading.Contest, reading.Verdict != graph.Overstates || reading.State != graph.ReadingCurrent))
		}
	}
	for _, link := range p.links {
		if link.Fidelity != graph.Strengthened {
			continue
		}
		by := link.Origin
		if link.Standing == graph.Accepted {
			by = view.Origin{Person: link.Steward}
		}
		found = append(found, Overstatement{
			Source: link.Source, Date: p.date(link.Source.ID), How: StrengthensAnother, Stance: stances[link.Instance], Quote: link.Quote, Instance: link.Instance,
			Link: link.ID, On: &link.On, OnQuote: link.OnQuote, Reason: link.Reason, Standing: link.Standing, By: by, Disputed: link.Dispute != "",
		}.ruled(link.Contest, link.Recorded != ""))
	}
	slices.SortStableFunc(found, func(a, b Overstatement) int {
		return cmp.Or(acceptedFirst(a.Standing, b.Standing), cmp.Compare(a.Date, b.Date), cmp.Compare(a.Source.ID, b.Source.ID))
	})
	return found
}

func acceptedFirst(a, b graph.Standing) int {
	return view.TrueFirst(a == graph.Accepted, b == graph.Accepted)
}

// byRuling is the origin of a verdict that no steward recorded.
const byRuling = "ruling"

package graph

import (
	"cmp"
	"slices"
)

// Ruling ends a dispute. It leaves the disputed records as they were written, and says which verdict counts.
type Ruling struct {
	Meta
	Dispute Key   `json:"dispute"`
	Basis   Basis `json:"basis"`
	// Verdict is unset where the ruling changes nothing: a draw, or an agreement rejected for no other verdict.
	Verdict    Holding     `json:"verdict,omitempty"`
	Judgements []Judgement `json:"judgements"`
	Created    Time        `json:"created"`
}

// RulingKey gives the key of a dispute's ruling.
func RulingKey(dispute Key) Key { return KeyOf(LabelRuling, string(dispute)) }

// Holder gives the account that stands for the verdict: the party that held it, or else the judge who chose it.
func (r *Ruling) Holder(terms Terms) Key {
	switch {
	case r.Verdict == terms.Held:
		return terms.Opener
	case r.Verdict == terms.Standing || len(r.Judgements) == 0:
		return terms.Respondent
	}
	return r.Judgements[0].Judge
}

// Basis says how a ruling came about.
type Basis string

// The bases.
const (
	AgreementVerified Basis = "agreement_verified"
	AgreementRejected Basis = "agreement_rejected"
	VerdictChosen     Basis = "verdict_chosen"
	PointDecided      Basis = "point_decided"
	WeightedVote      Basis = "weighted_vote"
	Drawn             Basis = "draw"
)

// Judgement is one judge's view before reading the argument, and after.
type Judgement struct {
	Judge  Key     `json:"judge"`
	Before Opinion `json:"before"`
	After  Opinion `json:"after"`
	// Reasons is Markdown.
	Reasons string `json:"reasons"`
}

// Opinion is a verdict, with a confidence from 1 to 100 if one was given.
type Opinion struct {
	Verdict    Holding `json:"verdict"`
	Confidence int     `json:"confidence,omitempty"`
}

func (r *Ruling) edges() []Edge {
	judges := Keys(r.Judgements, func(judgement Judgement) Key { return judgement.Judge })
	return slices.Concat(r.to(EdgeSettles, r.Dispute), r.to(EdgeBy, judges...))
}

// Contested is embedded in the records that can be disputed. On a reading it is history: Count says which ruling holds.
type Contested struct {
	// Dispute is the open one.
	Dispute Key `json:"dispute,omitempty"`
	// Settled is the dispute whose ruling holds. Ruled is the verdict that then counts, or none after a draw.
	Settled Key     `json:"settled,omitempty"`
	Ruled   Holding `json:"ruled,omitempty"`
	// Holder is the account that stood for the ruled verdict, and answers a new dispute.
	Holder Key `json:"holder,omitempty"`
}

// Stands gives the verdict that counts: a ruling's, or else the reading's own.
func (r *Reading) Stands() Verdict { return cmp.Or(Verdict(r.Ruled), r.Verdict) }

// Stands gives the status that counts: a ruling's, or else the assessment's own.
func (a *Assessment) Stands() Status { return cmp.Or(Status(a.Ruled), a.Status) }

// Stands gives the fidelity that counts: a ruling's, or else the link's own.
func (l *Link) Stands() Fidelity { return cmp.Or(Fidelity(l.Ruled), l.Fidelity) }

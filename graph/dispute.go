package graph

import "slices"

// Dispute asks that a reading, an assessment or a link's fidelity give way to another verdict.
// What is said in it stands in its Transcript, so this record never holds anything sealed.
type Dispute struct {
	Meta
	Subject Key `json:"subject"`
	// Covers are the records that a ruling decides for: the subject, and the parties' own readings of its instance.
	Covers   []Key `json:"covers"`
	Instance Key   `json:"instance,omitempty"`
	Claim    Key   `json:"claim,omitempty"`
	// Sources are those in which quotes are looked for, the subject's own first.
	Sources []Key `json:"sources,omitempty"`
	// Wording is the claim's when the dispute was opened.
	Wording string `json:"wording,omitempty"`
	// Text is the hash of the subject's own source's current text at that time. TextOf also answers where none was stored.
	Text  string `json:"text,omitempty"`
	Terms Terms  `json:"terms"`
	// Reason is the opener's, in Markdown.
	Reason string  `json:"reason,omitempty"`
	Quotes []Quote `json:"quotes,omitempty"`

	// The fields from here on follow from the transcript, and are kept for lists and queues.
	State    DisputeState `json:"state"`
	Deadline Time         `json:"deadline,omitempty"`
	// Waiting are the accounts that owe a move.
	Waiting    []Key `json:"waiting,omitempty"`
	WantsJudge bool  `json:"wants_judge,omitempty"`
	// Untold are the parties who have yet to take note of its end.
	Untold  []Key `json:"untold,omitempty"`
	Created Time  `json:"created"`
	Updated Time  `json:"updated"`
}

// Terms are fixed when a dispute is opened.
type Terms struct {
	Protocol Protocol `json:"protocol"`
	// The opener holds Held, and the respondent holds Standing.
	Opener     Key     `json:"opener"`
	Respondent Key     `json:"respondent"`
	Held       Holding `json:"held"`
	Standing   Holding `json:"standing"`
	// Verdicts are all that the subject could say.
	Verdicts []Holding `json:"verdicts"`
	// Limit counts a crux's turns, a debate's rounds or a panel's judges.
	Limit int `json:"limit"`
	// Discussion lets a divided panel talk, and vote again.
	Discussion bool `json:"discussion,omitempty"`
	TurnHours  int  `json:"turn_hours"`
	// Barred are those besides the parties who may not judge: the record's author, and its earlier judges.
	Barred []Key `json:"barred,omitempty"`
}

// Protocol is a way to settle a dispute.
type Protocol string

// The protocols.
const (
	Crux   Protocol = "crux"
	Debate Protocol = "debate"
	Panel  Protocol = "panel"
)

// Protocols lists them, the default first.
func Protocols() []Protocol { return []Protocol{Crux, Debate, Panel} }

// Holding is a verdict, a status or a fidelity, as a dispute's subject has it.
type Holding string

// Neither is the view of a judge who takes no side.
const Neither Holding = "neither"

// Holdings lists what a record of a label can say, or nothing if it cannot be disputed.
func Holdings(label Label) []Holding {
	switch label {
	case LabelReading:
		return holdings(Verdicts())
	case LabelAssessment:
		return holdings(Statuses())
	case LabelLink:
		return holdings(Fidelities())
	}
	return nil
}

func holdings[T ~string](values []T) (all []Holding) {
	for _, value := range values {
		all = append(all, Holding(value))
	}
	return all
}

// DisputeState says whether and how a dispute ended.
type DisputeState string

// The states of a dispute. Only a settled one has a ruling.
const (
	DisputeOpen      DisputeState = "open"
	DisputeSettled   DisputeState = "settled"
	DisputeLapsed    DisputeState = "lapsed"
	DisputeWithdrawn DisputeState = "withdrawn"
)

// DisputeStates lists them.
func DisputeStates() []DisputeState {
	return []DisputeState{DisputeOpen, DisputeSettled, DisputeLapsed, DisputeWithdrawn}
}

// Events of a dispute. Those of its start and end also stand in its subject's histories.
const (
	// EventDisputeOpened has the opener's verdict as its value, and the disputed one as previous.
	EventDisputeOpened EventKind = "dispute_opened"
	// EventDisputeMoved has the kind of move as its value, and never what was said.
	EventDisputeMoved EventKind = "dispute_moved"
	// EventDisputeSettled has the verdict that stands as its value, or none, and the disputed one as previous.
	EventDisputeSettled   EventKind = "dispute_settled"
	EventDisputeLapsed    EventKind = "dispute_lapsed"
	EventDisputeWithdrawn EventKind = "dispute_withdrawn"
	EventDisputeNoted     EventKind = "dispute_noted"
)

// Listings of disputes.
var (
	DisputesByCreated  = listing[Dispute](Index{Name: "disputes_by_created", Sort: "created"})
	DisputesByState    = listing[Dispute](Index{Name: "disputes_by_state", Equal: []string{"state"}, Sort: "created"})
	DisputesByDeadline = listing[Dispute](Index{Name: "disputes_by_deadline", Equal: []string{"state"}, Sort: "deadline"})
)

func (d *Dispute) edges() []Edge {
	return slices.Concat(d.to(EdgeBy, d.Terms.Opener), d.to(EdgeContests, d.Covers...))
}

// Source gives the subject's own source, or "" for an assessment.
func (d *Dispute) Source() Key {
	if d.Subject.Label() == LabelAssessment || len(d.Sources) == 0 {
		return ""
	}
	return d.Sources[0]
}

// TextOf gives the hash of a source's text that was in dispute: the current one when the dispute was opened.
func (d *Dispute) TextOf(source *Source) string {
	if d.Text != "" && source.Key == d.Source() {
		return d.Text
	}
	return source.currentAt(d.Created)
}

// Parties gives the opener and the respondent.
func (t Terms) Parties() []Key { return []Key{t.Opener, t.Respondent} }

// IsParty reports whether the account is one of the two.
func (t Terms) IsParty(account Key) bool { return slices.Contains(t.Parties(), account) }

// Other gives a party's opponent.
func (t Terms) Other(party Key) Key {
	if party == t.Opener {
		return t.Respondent
	}
	return t.Opener
}

// VerdictOf gives the verdict that a party set out with.
func (t Terms) VerdictOf(party Key) Holding {
	if party == t.Opener {
		return t.Held
	}
	return t.Standing
}

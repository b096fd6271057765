package graph

import (
	"slices"

	"stemma/internal/segment"
)

// Request asks for a review of a document for its own sake.
type Request struct {
	Meta
	Source Key          `json:"source"`
	By     Key          `json:"by"`
	Brief  string       `json:"brief"`
	State  RequestState `json:"state"`
	// Steward took it up or declined it.
	Steward Key  `json:"steward,omitempty"`
	Created Time `json:"created"`
}

// RequestState says what became of a request.
type RequestState string

// The states of a request.
const (
	RequestOpen     RequestState = "open"
	RequestTaken    RequestState = "taken"
	RequestMet      RequestState = "met"
	RequestDeclined RequestState = "declined"
)

func (*Request) label() Label { return LabelRequest }

func (r *Request) edges() []Edge {
	return slices.Concat(r.to(EdgeExamines, r.Source), r.to(EdgeBy, r.By))
}

// Examination is a closer check of a source, for a claim or in answer to a request.
type Examination struct {
	Meta
	Source  Key `json:"source"`
	Claim   Key `json:"claim,omitempty"`
	Request Key `json:"request,omitempty"`
	// Steward is the one who examines.
	Steward Key              `json:"steward"`
	Brief   string           `json:"brief"`
	State   ExaminationState `json:"state"`
	Created Time             `json:"created"`
}

// ExaminationState says whether work on an examination goes on.
type ExaminationState string

// The states of an examination.
const (
	ExaminationOpen   ExaminationState = "open"
	ExaminationClosed ExaminationState = "closed"
)

func (*Examination) label() Label { return LabelExamination }

func (e *Examination) edges() []Edge {
	return slices.Concat(e.to(EdgeExamines, e.Source), e.to(EdgeFor, e.Claim), e.to(EdgeFor, e.Request), e.to(EdgeBy, e.Steward))
}

// Finding is something that an examination found at a place in the text.
type Finding struct {
	Meta
	Examination Key `json:"examination"`
	Source      Key `json:"source"`
	Steward     Key `json:"steward"`
	// Note is Markdown.
	Note      string           `json:"note"`
	Quote     string           `json:"quote"`
	Anchors   []segment.Anchor `json:"anchors,omitempty"`
	Withdrawn bool             `json:"withdrawn,omitempty"`
	Created   Time             `json:"created"`
}

func (*Finding) label() Label { return LabelFinding }

func (f *Finding) edges() []Edge {
	return slices.Concat(f.to(EdgeFindingOf, f.Examination), f.to(EdgeBy, f.Steward))
}

func examinationIndexes() []Index { return nil }

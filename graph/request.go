package graph

import "slices"

// Request asks for a review of a document for its own sake.
type Request struct {
	Meta
	Source Key `json:"source"`
	By     Key `json:"by"`
	// Brief is Markdown.
	Brief  string       `json:"brief"`
	Facets []Facet      `json:"facets,omitempty"`
	State  RequestState `json:"state"`
	// Steward took it up, met it or declined it.
	Steward Key `json:"steward,omitempty"`
	// Examination is under way for a request that is taken, and is the answer to one that is met.
	Examination Key `json:"examination,omitempty"`
	// Reason says why it was declined.
	Reason  string `json:"reason,omitempty"`
	Created Time   `json:"created"`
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

// Events of a request. Their value is the start of its brief.
const (
	EventReviewRequested  EventKind = "review_requested"
	EventRequestTakenUp   EventKind = "request_taken_up"
	EventRequestMet       EventKind = "request_met"
	EventRequestDeclined  EventKind = "request_declined"
	EventRequestGivenBack EventKind = "request_given_back"
)

// RequestsBySource lists the requests to review a source, oldest first.
var RequestsBySource = listing[Request](Index{Name: "requests_by_source", Equal: []string{"source"}, Sort: "created"})

func (r *Request) edges() []Edge {
	return slices.Concat(r.to(EdgeExamines, r.Source), r.to(EdgeBy, r.By))
}

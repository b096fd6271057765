package graph

// Failure is a private record that a rule could not derive what follows from a record, or from an event.
// It stays until a later try succeeds.
type Failure struct {
	Meta
	Rule string `json:"rule"`
	// Subject is the record that the rule was applied to. For a rule that takes whole events, Event is set in its place.
	Subject Key    `json:"subject,omitempty"`
	Event   int64  `json:"event,omitempty"`
	Problem string `json:"problem"`
	Tries   int    `json:"tries"`
	Since   Time   `json:"since"`
	RetryAt Time   `json:"retry_at"`
}

// FailuresByRule lists a rule's failures, the one that is due first at the start.
var FailuresByRule = listing[Failure](Index{Name: "failures_by_rule", Equal: []string{"rule"}, Sort: "retry_at"})

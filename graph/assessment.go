package graph

import "slices"

// Assessment is a steward's answer to whether a claim is true. A later one replaces it, and it stays on record.
type Assessment struct {
	Meta
	Contested
	Claim   Key    `json:"claim"`
	Steward Key    `json:"steward"`
	Status  Status `json:"status"`
	// Reasoning is Markdown.
	Reasoning string `json:"reasoning"`
	// Wording is what was assessed.
	Wording string `json:"wording"`
	Created Time   `json:"created"`
}

// EventClaimAssessed has the status as its value, and the one before as previous.
const EventClaimAssessed EventKind = "claim_assessed"

func (a *Assessment) edges() []Edge {
	return slices.Concat(a.to(EdgeAssesses, a.Claim), a.to(EdgeBy, a.Steward))
}

package graph

import "slices"

// Claim is a proposition that can be understood alone. A claim and its denial are one claim.
type Claim struct {
	Meta
	Wording string `json:"wording"`
	// NeedsContext says that an extracted wording cannot be understood alone. Rewording clears it.
	NeedsContext bool     `json:"needs_context,omitempty"`
	Standing     Standing `json:"standing"`
	Origin       Origin   `json:"origin"`
	// Steward is the account that looks after the claim, if one does.
	Steward Key    `json:"steward,omitempty"`
	Status  Status `json:"status"`
	// Assessment gave the status. Outdated says that the readings have changed since.
	Assessment Key  `json:"assessment,omitempty"`
	Outdated   bool `json:"outdated,omitempty"`
	// ReadingChanges counts the changes to its readings, so that an assessment can tell whether it saw the last.
	ReadingChanges int `json:"reading_changes,omitempty"`
	// Dispute is the open one about that assessment.
	Dispute Key `json:"dispute,omitempty"`
	// Weighed names the news from upstream that its steward has looked into, so that each enters the queue once.
	Weighed []string `json:"weighed,omitempty"`
	// MergedInto redirects to the claim that this one duplicates. Its instances and relations stay
	// where they are, so that the merge can be undone. Opposite says that it is worded as that claim's denial.
	MergedInto Key  `json:"merged_into,omitempty"`
	Opposite   bool `json:"opposite,omitempty"`
	// MergedBy names the program that made the merge, if no person did.
	MergedBy string `json:"merged_by,omitempty"`
	Created  Time   `json:"created"`
	KeptQuestion
}

// NoteReadingChange says that what an assessment weighs is no longer the same.
func (c *Claim) NoteReadingChange() {
	c.Outdated = c.Assessment != ""
	c.ReadingChanges++
}

// Standing says whether a person has vouched for a record.
type Standing string

// The standings. What a program or a model found is suggested until a person decides.
const (
	Suggested Standing = "suggested"
	Accepted  Standing = "accepted"
	Dismissed Standing = "dismissed"
)

// Origin says who or what made a record: an account, or else a program.
type Origin struct {
	Account Key    `json:"account,omitempty"`
	Program string `json:"program,omitempty"`
}

// Status answers whether a claim is true.
type Status string

// The statuses. A claim is Unassessed until its steward gives one of the others.
const (
	Unassessed   Status = "unassessed"
	Verified     Status = "verified"
	Supported    Status = "supported"
	Inconclusive Status = "inconclusive"
	Doubtful     Status = "doubtful"
	Contradicted Status = "contradicted"
	Unknown      Status = "unknown"
)

// Statuses lists what an assessment can say.
func Statuses() []Status {
	return []Status{Verified, Supported, Inconclusive, Doubtful, Contradicted, Unknown}
}

// EventClaimsExtracted is about a source. Its value is the number of new instances, its reason the extractor's name.
const EventClaimsExtracted EventKind = "claims_extracted"

// Events of a claim.
const (
	// EventClaimMade and EventClaimReworded have the wording as their value.
	EventClaimMade     EventKind = "claim_made"
	EventClaimReworded EventKind = "claim_reworded"
	// EventStewardChanged is also about the new steward's account, if there is one.
	EventStewardChanged EventKind = "steward_changed"
	// EventClaimsMerged and EventMergeUndone are about the duplicate first, and then the claim that stands.
	EventClaimsMerged EventKind = "claims_merged"
	EventMergeUndone  EventKind = "merge_undone"
)

// ClaimsBySteward lists the claims that an account looks after.
var ClaimsBySteward = listing[Claim](Index{Name: "claims_by_steward", Equal: []string{"steward"}, Sort: "created"})

func (c *Claim) edges() []Edge {
	return slices.Concat(c.between(c.Steward, EdgeStewardOf, c.Key), c.to(EdgeMergedInto, c.MergedInto))
}

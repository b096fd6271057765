package graph

// Claim is a proposition that can be understood alone. A claim and its denial are one claim.
type Claim struct {
	Meta
	Wording  string   `json:"wording"`
	Standing Standing `json:"standing"`
	Origin   Origin   `json:"origin"`
	// Steward is the account that looks after the claim, if one does.
	Steward Key    `json:"steward,omitempty"`
	Status  Status `json:"status"`
	// MergedInto redirects to the claim that this one duplicates.
	MergedInto Key  `json:"merged_into,omitempty"`
	Created    Time `json:"created"`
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

// ClaimsBySteward lists the claims that an account looks after.
var ClaimsBySteward = listing[Claim](Index{Name: "claims_by_steward", Equal: []string{"steward"}, Sort: "created"})

func (*Claim) label() Label    { return LabelClaim }
func (c *Claim) edges() []Edge { return c.between(c.Steward, EdgeStewardOf, c.Key) }

package graph

// ClaimMatch says that two claims may be one: they say the same, or one denies the other.
// Accepting it merges them. A dismissed one keeps programs from joining or offering the two again.
type ClaimMatch struct {
	Meta
	// Claim has the lesser key.
	Claim    Key  `json:"claim"`
	Other    Key  `json:"other"`
	Opposite bool `json:"opposite,omitempty"`
	// Wordings is a hash of the two wordings that were compared.
	Wordings string `json:"wordings,omitempty"`
	// Judged is a model's word on the pair, if one was asked.
	Judged   *Judged  `json:"judged,omitempty"`
	Standing Standing `json:"standing"`
	Origin   Origin   `json:"origin"`
	// Steward is the person who decided on it.
	Steward Key  `json:"steward,omitempty"`
	Created Time `json:"created"`
}

// Judged is what a model made of a match.
type Judged struct {
	Model  string `json:"model"`
	Agrees bool   `json:"agrees"`
	Reason string `json:"reason,omitempty"`
}

// Events of a match. They are about its two claims.
const (
	// EventMatchSuggested has the program as its reason.
	EventMatchSuggested EventKind = "match_suggested"
	EventMatchJudged    EventKind = "match_judged"
	EventMatchWithdrawn EventKind = "match_withdrawn"
	EventMatchRejected  EventKind = "match_rejected"
	// EventClaimAttached is a merge by a program, which is its reason. It is about the duplicate first.
	EventClaimAttached EventKind = "claim_attached"
)

// MatchKey is the same for two claims in either order.
func MatchKey(a, b Key) Key { return KeyOf(LabelMatch, string(min(a, b)), string(max(a, b))) }

// NewMatch suggests two claims, as they are worded now.
func NewMatch(a, b *Claim, origin Origin, now Time) *ClaimMatch {
	return &ClaimMatch{
		Meta: Meta{Key: MatchKey(a.Key, b.Key)}, Claim: min(a.Key, b.Key), Other: max(a.Key, b.Key),
		Wordings: wordingsOf(a, b), Standing: Suggested, Origin: origin, Created: now,
	}
}

func wordingsOf(a, b *Claim) string {
	return string(KeyOf(LabelMatch, min(a.Wording, b.Wording), max(a.Wording, b.Wording)))
}

// Ends lists the two claims.
func (m *ClaimMatch) Ends() []Key { return []Key{m.Claim, m.Other} }

// Beside gives the claim at the other end.
func (m *ClaimMatch) Beside(claim Key) Key {
	if m.Claim == claim {
		return m.Other
	}
	return m.Claim
}

// Open reports whether the match waits for a person, and its claims are still as they were compared.
func (m *ClaimMatch) Open(claims Claims) bool {
	a, b := claims[m.Claim], claims[m.Other]
	return m.Standing == Suggested && a.Stands() && b.Stands() && m.Wordings == wordingsOf(a, b)
}

// Stands reports whether a claim is there, and is neither merged nor dismissed.
func (c *Claim) Stands() bool { return c != nil && c.MergedInto == "" && c.Standing != Dismissed }

func (m *ClaimMatch) edges() []Edge { return m.to(EdgeMatches, m.Ends()...) }

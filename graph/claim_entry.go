package graph

// ClaimEntry is a standing claim's place in the list of claims. It follows from the claim and its instances, and holds no words.
type ClaimEntry struct {
	Meta
	Claim Key `json:"claim"`
	// Status is empty for an unassessed claim. Nearly all are, and they are spared an index.
	Status  Status `json:"status,omitempty"`
	Steward Key    `json:"steward,omitempty"`
	// Sources have an instance of it, the earliest first. Affirming and Denying count those that take a side in their own voice.
	Sources   []Key `json:"sources,omitempty"`
	Affirming int   `json:"affirming,omitempty"`
	Denying   int   `json:"denying,omitempty"`
	// These sort the list, from the greatest down.
	ByRecent    string `json:"by_recent"`
	BySources   string `json:"by_sources"`
	ByContested string `json:"by_contested"`
}

func (*ClaimEntry) edges() []Edge { return nil }

// ClaimEntryKey gives the key of a claim's entry.
func ClaimEntryKey(claim Key) Key { return KeyOf(LabelClaimEntry, string(claim)) }

// ClaimListings list the entries in one order: all of them, or those of one status or steward.
type ClaimListings struct{ All, ByStatus, BySteward Listing[ClaimEntry] }

// The orders of the list of claims.
var (
	RecentClaims      = claimListings("by_recent")
	MostSourcedClaims = claimListings("by_sources")
	ContestedClaims   = claimListings("by_contested")
)

func claimListings(sort string) ClaimListings {
	by := func(name string, equal ...string) Listing[ClaimEntry] {
		return listing[ClaimEntry](Index{Name: name + "_" + sort, Equal: equal, Sort: sort})
	}
	return ClaimListings{by("claim_entries"), by("claim_entries_of_status", "status"), by("claim_entries_of_steward", "steward")}
}

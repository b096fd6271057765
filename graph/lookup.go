package graph

// Description is what a reference says of the work that it names.
type Description struct {
	ArxivID string `json:"arxiv_id,omitempty"`
	DOI     string `json:"doi,omitempty"`
	URL     string `json:"url,omitempty"`
	Title   string `json:"title,omitempty"`
	// Authors are the first few.
	Authors []string `json:"authors,omitempty"`
	Year    int      `json:"year,omitempty"`
	// Text is the start of an entry that has no title.
	Text string `json:"text,omitempty"`
}

// Lookup holds all that is known under one id, address or title, so that a whole bibliography is resolved
// in one read, and a work that arrives finds those that cite it. Its key comes from that name.
type Lookup struct {
	Meta
	// Sources are the stored sources that go by the name.
	Sources []NamedSource `json:"bearers,omitempty"`
	// Uses are the distinct descriptions that give the name, the commonest first.
	Uses []Use `json:"uses,omitempty"`
	// Waiting are the sources whose prose links to the name, or may spell it out.
	Waiting []Key `json:"waiting,omitempty"`
}

// NamedSource is as much of a stored source as tells whether a reference means it.
type NamedSource struct {
	Source Key `json:"source"`
	// IDs are its own arXiv ids and DOIs, as aliases.
	IDs     []string `json:"ids,omitempty"`
	Title   string   `json:"title,omitempty"`
	Authors []string `json:"authors,omitempty"`
	// From and To are the years of its first version and its current one.
	From     int  `json:"from,omitempty"`
	To       int  `json:"to,omitempty"`
	Paper    bool `json:"paper,omitempty"`
	Preprint bool `json:"preprint,omitempty"`
}

// Use is a description, and the number of sources that give it.
type Use struct {
	Description
	Fingerprint string `json:"fingerprint"`
	Count       int    `json:"count"`
}

// Ledger records what one source has put into lookups, so that it can be taken out again.
type Ledger struct {
	Meta
	// Basis is a hash of all that the entries were made from.
	Basis        string   `json:"basis"`
	Lookups      []Key    `json:"lookups,omitempty"`
	Fingerprints []string `json:"fingerprints,omitempty"`
	// Unsettled and Stale are the work that the entries left to do: works whose citations may
	// now belong to another, of which the first was seen up to Cursor, and sources to resolve again.
	Unsettled []Key  `json:"unsettled,omitempty"`
	Cursor    string `json:"cursor,omitempty"`
	Stale     []Key  `json:"stale,omitempty"`
}

package graph

import (
	"fmt"

	"stemma/segment"
)

// LinkCheck is what the citation check found of a link's sentence. It is kept up to date whatever a steward decides.
type LinkCheck struct {
	// Basis names the work's findings and the version of the check, so that the headlines are not picked twice.
	Basis string `json:"basis"`
	// Place counts the sentence among those in which its source attributes a finding to the work.
	Place int `json:"place"`
	// Explicit says that the sentence tells in so many words that the work found this.
	Explicit bool `json:"explicit,omitempty"`
	// Finding is the work's sentence that it was set beside. Close says that it restates that
	// one. Otherwise that is a reservation which it passes over.
	Finding  *segment.Anchor `json:"finding,omitempty"`
	Close    bool            `json:"close,omitempty"`
	Fidelity Fidelity        `json:"fidelity"`
	// The flags' ranges count in Finding and in the link's Quote.
	Flags []Flag `json:"flags,omitempty"`
	// Headlines and Limits are the work's. Each link has them, so that a list of links opens no text.
	Headlines []segment.Anchor `json:"headlines,omitempty"`
	Limits    []segment.Anchor `json:"limits,omitempty"`
	// With are the works that are cited in the same breath.
	With []Key `json:"with,omitempty"`
}

// Concern says whether a link is flagged: a steward found that the claim changed, or no one has answered a suggestion that it did.
type Concern string

// The concerns. A link has none if it is dismissed, or passes on a whole text or a method and not a finding.
const (
	Flagged   Concern = "flagged"
	Unflagged Concern = "unflagged"
)

// Rank sets Concern and Order from what the link says. Whatever writes a link's standing or fidelity calls it.
func (l *Link) Rank() {
	if l.Concern, l.Order = "", ""; l.Standing == Dismissed || l.Relation == Republishes || l.Relation == UsesMethod {
		return
	}
	check := l.Check
	if check == nil {
		check = &LinkCheck{}
	}
	tier := 6
	switch changed := l.Stands().Changes(); {
	case changed && l.Standing == Accepted:
		tier = 1
	case changed && l.Fidelity != Weakened:
		tier = 2
	case l.Standing == Accepted:
		tier = 4
	case changed || len(check.Flags) > 0:
		tier = 3
	case check.Explicit:
		tier = 5
	}
	if l.Concern = Unflagged; tier <= 3 {
		l.Concern = Flagged
	}
	l.Order = fmt.Sprintf("%d %s %s %05d", tier, l.Source, l.On, check.Place)
}

// EventCitationsChecked is about the source whose arrival or change had citing sentences checked.
// Its value is the number of links that were written or taken back.
const EventCitationsChecked EventKind = "citations_checked"

// Listings of the links that have a concern: the flagged ones first, and by concern.
var (
	RankedLinksByOn      = listing[Link](Index{Name: "ranked_links_by_on", Equal: []string{"on"}, Sort: "order"})
	RankedLinksBySource  = listing[Link](Index{Name: "ranked_links_by_source", Equal: []string{"source"}, Sort: "order"})
	LinksByOnConcern     = listing[Link](Index{Name: "links_by_on_concern", Equal: []string{"on", "concern"}})
	LinksBySourceConcern = listing[Link](Index{Name: "links_by_source_concern", Equal: []string{"source", "concern"}})
)

package graph

import (
	"slices"
	"strings"

	"stemma/segment"
)

// Link says that a sentence of one source draws on another source.
type Link struct {
	Meta
	Contested
	// Source draws on On.
	Source Key `json:"source"`
	On     Key `json:"on"`
	// Quote is the sentence that draws. Anchors has one entry for each of Source's texts in which it was found.
	Quote   string           `json:"quote"`
	Anchors []segment.Anchor `json:"anchors,omitempty"`
	// Changes is as an instance's.
	Changes TextChanges `json:"changes,omitzero"`
	// Instance is what the sentence became when the link was accepted, or the instance that it was recorded for.
	Instance Key `json:"instance,omitempty"`
	// KeepsInstance says that the instance is there for the link's sake, and so follows its changes and goes with it.
	KeepsInstance bool `json:"keeps_instance,omitempty"`
	// OnAnchor is the sentence that a suggestion draws on, where that is no instance. Accepting the link makes it one.
	OnAnchor *segment.Anchor `json:"on_anchor,omitempty"`
	// OnInstance is the finding that is drawn on, where that is known.
	OnInstance Key          `json:"on_instance,omitempty"`
	Relation   LinkRelation `json:"relation"`
	Fidelity   Fidelity     `json:"fidelity"`
	// Reason is Markdown.
	Reason   string   `json:"reason,omitempty"`
	Standing Standing `json:"standing"`
	Origin   Origin   `json:"origin"`
	// Steward is the person who last decided on the link, and Decided says when.
	Steward Key  `json:"steward,omitempty"`
	Decided Time `json:"decided,omitempty"`
	Created Time `json:"created"`
	// Check is set where the citation check takes the sentence for an attribution.
	Check *LinkCheck `json:"check,omitempty"`
	// Concern and Order are set by Rank, so that an index can put the flagged links first.
	Concern Concern `json:"concern,omitempty"`
	Order   string  `json:"order,omitempty"`
}

// LinkKey keys a link by its two sources and its normalised sentence, so that a suggestion meets what a person decided.
func LinkKey(source, on Key, quote string) Key {
	return KeyOf(LabelLink, string(source), string(on), Letters(quote))
}

// SameSentence reports whether two quotes are one sentence, give or take a part at either end.
func SameSentence(a, b string) bool {
	if a, b = Letters(a), Letters(b); len(a) < len(b) {
		a, b = b, a
	}
	return 3*len(b) > 2*len(a) && strings.Contains(a, b)
}

// Finding gives the key of the instance that is drawn on. For a suggestion that has only
// its sentence, that is the key which the sentence has if it was extracted, so it may name nothing.
func (l *Link) Finding() Key {
	if l.OnInstance == "" && l.OnAnchor != nil {
		return ExtractedInstanceKey(l.On, l.OnAnchor.Exact)
	}
	return l.OnInstance
}

// AnchorIn gives the place of the link's sentence in a text, if it was found there.
func (l *Link) AnchorIn(text string) (segment.Anchor, bool) {
	return (&Instance{Anchors: l.Anchors}).AnchorIn(text)
}

// LinkRelation says how a source draws on another.
type LinkRelation string

// The relations of a link.
const (
	Repeats         LinkRelation = "repeats"
	Summarises      LinkRelation = "summarises"
	DerivesFrom     LinkRelation = "derives_from"
	Reanalyzes      LinkRelation = "reanalyzes"
	Republishes     LinkRelation = "republishes"
	CitesAsEvidence LinkRelation = "cites_as_evidence"
	UsesMethod      LinkRelation = "uses_method"
	Confirms        LinkRelation = "confirms"
	Disputes        LinkRelation = "disputes"
	RespondsTo      LinkRelation = "responds_to"
)

// LinkRelations lists every relation of a link.
func LinkRelations() []LinkRelation {
	return []LinkRelation{Repeats, Summarises, DerivesFrom, Reanalyzes, Republishes, CitesAsEvidence, UsesMethod, Confirms, Disputes, RespondsTo}
}

// Tests reports whether the relation puts a result of the source's own beside what it draws on.
func (r LinkRelation) Tests() bool { return r == Reanalyzes || r == Confirms || r == Disputes }

// PassesOn reports whether a source that draws in this way rests what it says on the other's word.
func (r LinkRelation) PassesOn() bool { return !r.Tests() && r != UsesMethod && r != RespondsTo }

// Fidelity answers whether a claim changed on its way.
type Fidelity string

// The fidelities.
const (
	Faithful        Fidelity = "faithful"
	Strengthened    Fidelity = "strengthened"
	Weakened        Fidelity = "weakened"
	Distorted       Fidelity = "distorted"
	Misattributed   Fidelity = "misattributed"
	FidelityUnclear Fidelity = "unclear"
)

// Fidelities lists every fidelity.
func Fidelities() []Fidelity {
	return []Fidelity{Faithful, Strengthened, Weakened, Distorted, Misattributed, FidelityUnclear}
}

// Changes reports whether the claim arrived as something that its source did not say.
func (f Fidelity) Changes() bool { return f != Faithful && f != FidelityUnclear }

// Events of a link. They are about the link, the source that draws and then the one drawn on.
// Their value is the relation and the fidelity, and their reason is the link's, or why it was dismissed.
const (
	EventLinkRecorded  EventKind = "link_recorded"
	EventLinkSuggested EventKind = "link_suggested"
	EventLinkAccepted  EventKind = "link_accepted"
	// EventLinkChanged has what the link said before as previous.
	EventLinkChanged   EventKind = "link_changed"
	EventLinkDismissed EventKind = "link_dismissed"
)

// Listings of links, oldest first.
var (
	LinksBySource = listing[Link](Index{Name: "links_by_source", Equal: []string{"source"}, Sort: "created"})
	LinksByOn     = listing[Link](Index{Name: "links_by_on", Equal: []string{"on"}, Sort: "created"})
)

// Each of a link's edges has the link as its Via.
func (l *Link) edges() []Edge {
	draws := EdgeDrawsOn
	switch l.Standing {
	case Dismissed:
		return nil
	case Suggested:
		draws = EdgeMayDrawOn
	}
	return slices.Concat(l.between(l.Source, draws, l.On), l.copyEdge(), l.to(EdgeMadeBy, l.Instance), l.to(EdgeRestates, l.OnInstance))
}

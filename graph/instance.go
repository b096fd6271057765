package graph

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stemma/segment"
)

// Instance is a place where a source takes a stance on a claim.
type Instance struct {
	Meta
	Source Key    `json:"source"`
	Claim  Key    `json:"claim"`
	Stance Stance `json:"stance"`
	// Conditions say when the source holds the claim to be so.
	Conditions string `json:"conditions,omitempty"`
	Voice      Voice  `json:"voice"`
	// Quote is as it was first given, whether or not a text holds it.
	Quote string `json:"quote"`
	// Comment is Markdown that came with the mark, as with an imported annotation. It is no verdict.
	Comment string `json:"comment,omitempty"`
	// Anchors has one entry for each text in which the quote was found.
	Anchors []segment.Anchor `json:"anchors,omitempty"`
	// Requoted lists, by index, the anchors at which a person placed the instance because its quote was not there.
	Requoted []int `json:"requoted,omitempty"`
	// Changes names the texts in which the quote's sentence says something else than in the current one.
	Changes TextChanges `json:"changes,omitzero"`
	// Confirmed is the hash of the text in which a person last saved the instance after its sentence had changed.
	Confirmed string `json:"confirmed,omitempty"`
	// Rank is the place of its finding among those extracted from the current text, from 1 for the headline. Others have none.
	Rank int `json:"rank,omitempty"`
	// Restates is the instance in the same source that this one was extracted as a restatement of.
	Restates Key      `json:"restates,omitempty"`
	Standing Standing `json:"standing"`
	Origin   Origin   `json:"origin"`
	Created  Time     `json:"created"`
	Answer
}

// Stance is what a source does with a claim.
type Stance string

// The stances.
const (
	Affirms   Stance = "affirms"
	Denies    Stance = "denies"
	Qualifies Stance = "qualifies"
	Poses     Stance = "poses"
	Mentions  Stance = "mentions"
)

// Stances lists every stance.
func Stances() []Stance { return []Stance{Affirms, Denies, Qualifies, Poses, Mentions} }

// Reversed gives the stance towards the claim's denial.
func (s Stance) Reversed() Stance {
	switch s {
	case Affirms:
		return Denies
	case Denies:
		return Affirms
	default:
		return s
	}
}

// Voice says whose finding an instance states.
type Voice string

// The voices. A source's own finding takes readings; a reported one takes a fidelity.
const (
	Own      Voice = "own"
	Reported Voice = "reported"
)

// Voices lists both voices.
func Voices() []Voice { return []Voice{Own, Reported} }

// Events of an instance. The first two have what it says as their value.
const (
	EventInstanceMade      EventKind = "instance_made"
	EventInstanceEdited    EventKind = "instance_edited"
	EventInstanceCommented EventKind = "instance_commented"
	EventInstanceAccepted  EventKind = "instance_accepted"
	EventInstanceDismissed EventKind = "instance_dismissed"
)

// Listings of instances, oldest first.
var (
	InstancesBySource = listing[Instance](Index{Name: "instances_by_source", Equal: []string{"source"}, Sort: "created"})
	InstancesByClaim  = listing[Instance](Index{Name: "instances_by_claim", Equal: []string{"claim"}, Sort: "created"})
)

func (i *Instance) edges() []Edge {
	if i.Standing == Dismissed {
		return i.to(EdgeDismissedFrom, i.Source)
	}
	edges := slices.Concat(i.to(EdgeInSource, i.Source), i.to(EdgeInstanceOf, i.Claim))
	if i.Standing == Accepted {
		edges = append(edges, i.to(EdgeAcceptedIn, i.Source)...)
	}
	return edges
}

// Follows reports whether the instance is a restatement that no person has decided on.
// It makes no work of its own, and goes where the instance that it restates goes.
func (i *Instance) Follows() bool { return i.Restates != "" && i.Standing == Suggested }

// AnchorIn gives the instance's place in a text, if the quote was found there.
func (i *Instance) AnchorIn(text string) (segment.Anchor, bool) {
	for _, anchor := range slices.Backward(i.Anchors) {
		if anchor.Text == text {
			return anchor, true
		}
	}
	return segment.Anchor{}, false
}

// ExtractedInstanceKey keys an extracted instance by its source and normalised quote.
// Extraction therefore meets what it made before, and a dismissal outlives a re-ingest.
func ExtractedInstanceKey(source Key, quote string) Key {
	return KeyOf(LabelInstance, string(source), Letters(quote))
}

// Letters keeps only the letters and digits of words, in lower case. Stored keys are made from it, so it never changes.
func Letters(words string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(words))
}

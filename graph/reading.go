package graph

import (
	"slices"

	"stemma/segment"
)

// Reading is a steward's verdict on whether a source's evidence carries one of its instances.
// A steward has one current reading of an instance; earlier ones stay on record.
type Reading struct {
	Meta
	Contested
	Instance Key     `json:"instance"`
	Source   Key     `json:"source"`
	Steward  Key     `json:"steward"`
	Verdict  Verdict `json:"verdict"`
	// Note is Markdown.
	Note   string `json:"note,omitempty"`
	Extent Extent `json:"extent"`
	// Text is the hash of the text that was read, and Weighed names passages of it.
	Text    string    `json:"text,omitempty"`
	Weighed []Weighed `json:"weighed,omitempty"`
	// Findings are those of examinations that the reading cites.
	Findings []Key `json:"findings,omitempty"`
	// Anchor and Wording are what was judged. A quote that was not found has no anchor.
	Anchor  *segment.Anchor `json:"anchor,omitempty"`
	Wording string          `json:"wording"`
	State   ReadingState    `json:"state"`
	// Standing is Suggested for a model's reading, until a person accepts it.
	Standing Standing `json:"standing"`
	Created  Time     `json:"created"`
	// Confirmed is the latest time that its steward stood by it, after the quote had changed.
	Confirmed *Confirmation `json:"confirmed,omitempty"`
	// Changes names the texts since which the passages or findings that it weighed have changed.
	Changes TextChanges `json:"changes,omitzero"`
	// Ended and Reason say when and why the reading was revised or withdrawn.
	Ended  Time   `json:"ended,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// Weighed is a passage that a reading took into account, with a name for it that needs no text at hand.
type Weighed struct {
	Passage string `json:"passage"`
	Name    string `json:"name"`
}

// Verdict answers whether a source's evidence carries what it says.
type Verdict string

// The verdicts.
const (
	Supports               Verdict = "supports"
	Overstates             Verdict = "overstates"
	Understates            Verdict = "understates"
	AssertsWithoutEvidence Verdict = "asserts_without_evidence"
	EvidenceNotShown       Verdict = "evidence_not_shown"
	ContradictsOwnEvidence Verdict = "contradicts_own_evidence"
	Unclear                Verdict = "unclear"
)

// Verdicts lists every verdict.
func Verdicts() []Verdict {
	return []Verdict{Supports, Overstates, Understates, AssertsWithoutEvidence, EvidenceNotShown, ContradictsOwnEvidence, Unclear}
}

// Extent says how much of the source a steward read.
type Extent string

// The extents.
const (
	ReadWhole   Extent = "whole"
	ReadExcerpt Extent = "excerpt"
)

// Extents lists both extents.
func Extents() []Extent { return []Extent{ReadWhole, ReadExcerpt} }

// ReadingState says whether a reading still stands.
type ReadingState string

// The states of a reading.
const (
	ReadingCurrent   ReadingState = "current"
	ReadingRevised   ReadingState = "revised"
	ReadingWithdrawn ReadingState = "withdrawn"
)

// Events of a reading, with its verdict as their value.
const (
	// EventReadingRecorded has the verdict that it revises as previous.
	EventReadingRecorded  EventKind = "reading_recorded"
	EventReadingWithdrawn EventKind = "reading_withdrawn"
	// EventReadingAccepted and EventReadingDismissed are a person's answer to a model's reading.
	EventReadingAccepted  EventKind = "reading_accepted"
	EventReadingDismissed EventKind = "reading_dismissed"
)

// Listings of readings, oldest first.
var (
	ReadingsBySource   = listing[Reading](Index{Name: "readings_by_source", Equal: []string{"source"}, Sort: "created"})
	ReadingsByInstance = listing[Reading](Index{Name: "readings_by_instance", Equal: []string{"instance"}, Sort: "created"})
)

// ReadingsByRuled lists the readings that were ruled on, by the ruled verdict.
var ReadingsByRuled = listing[Reading](Index{Name: "readings_by_ruled", Equal: []string{"ruled"}, Sort: "settled"})

func (r *Reading) edges() []Edge {
	edges := slices.Concat(r.to(EdgeReads, r.Instance), r.to(EdgeBy, r.Steward), r.to(EdgeWeighs, r.Findings...))
	if r.Counts() {
		edges = append(edges, r.to(EdgeJudges, r.Source)...)
	}
	return edges
}

// Counts reports whether the reading stands among people's verdicts.
func (r *Reading) Counts() bool { return r.State == ReadingCurrent && r.Standing == Accepted }

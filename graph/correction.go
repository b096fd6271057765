package graph

import (
	"cmp"
	"slices"
)

// Correction is a notice that a work was corrected, questioned or taken back.
type Correction struct {
	Kind CorrectionKind `json:"kind"`
	// Date is written 2006-01-02, 2006-01 or 2006, as far as it is known.
	Date string `json:"date,omitempty"`
	// Notice is the id of the notice, such as doi:10.… or arxiv:…v3.
	Notice string `json:"notice,omitempty"`
	// Note is what the notice says, where the origin gives that.
	Note   string     `json:"note,omitempty"`
	Origin FactOrigin `json:"origin"`
	// Of is the id of the source's journal article, where the notice is about that and not the source itself.
	Of string `json:"of,omitempty"`
	// Inherited is the merged source that the notice came with. A look-up of this source does not lift it.
	Inherited Key `json:"inherited,omitempty"`
}

func (c Correction) same(other Correction) bool {
	return other.Origin == c.Origin && other.Kind == c.Kind && other.Notice == c.Notice && other.Of == c.Of
}

// CorrectionKind says how far a correction goes.
type CorrectionKind string

// The kinds of correction.
const (
	Retraction          CorrectionKind = "retraction"
	Withdrawal          CorrectionKind = "withdrawal"
	PartialRetraction   CorrectionKind = "partial_retraction"
	ExpressionOfConcern CorrectionKind = "expression_of_concern"
	Corrected           CorrectionKind = "correction"
	Updated             CorrectionKind = "update"
)

// CorrectionKinds lists every kind, the gravest first.
func CorrectionKinds() []CorrectionKind {
	return []CorrectionKind{Retraction, Withdrawal, PartialRetraction, ExpressionOfConcern, Corrected, Updated}
}

// Grave reports whether the kind puts a work's findings in doubt.
func (k CorrectionKind) Grave() bool { return k != "" && k != Corrected && k != Updated }

// Events of corrections. Each has the CorrectionKind as its value and the notice as its reason.
// Where a correction is of the journal article, the value goes on with " of " and its id.
const (
	EventCorrectionNoticed EventKind = "correction_noticed"
	// EventCorrectionLifted says that the origin no longer lists a correction.
	EventCorrectionLifted EventKind = "correction_lifted"
)

// EventCorrectionTakenBack goes with the lifting of a steward's entry. It has the kind as its value, and the note as previous.
const EventCorrectionTakenBack EventKind = "correction_taken_back"

// EventAlarmWeighed is about a claim. Its value is the id of the source that the alarm came from.
const EventAlarmWeighed EventKind = "alarm_weighed"

// SourcesByCorrected lists the sources that have a correction.
var SourcesByCorrected = listing[Source](Index{Name: "sources_by_corrected", Sort: "corrected"})

// SetCorrections replaces the corrections that an origin lists, and logs each that came or went.
// It reports whether any did; the caller then puts the source.
func (s *Source) SetCorrections(tx *Tx, origin FactOrigin, listed []Correction) (changed bool) {
	holds := func(list []Correction, c Correction) bool { return slices.ContainsFunc(list, c.same) }
	log := func(kind EventKind, c Correction) {
		changed = true
		event := Event{Kind: kind, About: []Key{s.Key}, Value: string(c.Kind), Reason: c.Notice}
		if c.Of != "" {
			event.Value += " of " + c.Of
		}
		tx.Log(event)
	}
	now := slices.DeleteFunc(slices.Clone(s.Corrections), func(c Correction) bool {
		return c.Origin == origin && (c.Inherited == "" || origin == FromSteward)
	})
	for _, c := range listed {
		// The notice counts, though its date cannot be right. What a steward wrote stays as it is.
		if origin != FromSteward {
			c.Date = tx.Now.past(c.Date)
		}
		if c.Origin = origin; holds(now, c) {
			continue
		}
		if now = append(now, c); !holds(s.Corrections, c) {
			log(EventCorrectionNoticed, c)
		}
	}
	for _, c := range s.Corrections {
		if !holds(now, c) {
			log(EventCorrectionLifted, c)
		}
	}
	s.Corrections = now
	s.sortCorrections()
	return changed
}

func (s *Source) sortCorrections() {
	kinds := CorrectionKinds()
	slices.SortStableFunc(s.Corrections, func(a, b Correction) int {
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), cmp.Compare(a.Date, b.Date))
	})
	if s.Corrected = ""; len(s.Corrections) > 0 {
		s.Corrected = s.Corrections[0].Kind
	}
}

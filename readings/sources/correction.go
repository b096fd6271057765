package sources

import (
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment/ident"
)

// CorrectionName picks one of the corrections that stewards have recorded for a source.
type CorrectionName struct {
	Kind   graph.CorrectionKind `json:"kind" doc:"retraction, withdrawal, partial_retraction, expression_of_concern, correction or update."`
	Notice string               `json:"notice,omitempty" doc:"The notice's DOI, arXiv id or address."`
}

// NewCorrection is a notice that a steward knows of, and that no look-up may.
type NewCorrection struct {
	CorrectionName
	Date string `json:"date,omitempty" doc:"As far as it is known: 2024-07-05, 2024-07 or 2024."`
	Note string `json:"note,omitempty" doc:"What the notice says, or how you know. Needed if there is no notice."`
}

// Lifting takes back a correction that a steward recorded.
type Lifting struct {
	CorrectionName
	Reason string `json:"reason"`
}

func (n CorrectionName) read(in *readings.Input) graph.Correction {
	correction := graph.Correction{Kind: readings.OneOf(in, "kind", n.Kind, graph.CorrectionKinds()), Origin: graph.FromSteward}
	typed := in.Line("notice", n.Notice)
	if paper, ok := ident.ParseArxiv(typed); ok {
		correction.Notice = graph.SchemeArxiv + paper.String()
	} else if doi, ok := ident.ParseDOI(typed); ok {
		correction.Notice = graph.SchemeDOI + doi
	} else if address, wanted := checkURL(strings.TrimPrefix(typed, graph.SchemeURL)); wanted == "" {
		correction.Notice = graph.SchemeURL + address
	} else if typed != "" {
		in.Fail("notice", "%q is not a DOI, an arXiv id or %s.", typed, wanted)
	}
	return correction
}

// RecordCorrection records that a work was retracted, withdrawn, questioned or corrected. Look-ups never undo it.
func (s Service) RecordCorrection(ctx context.Context, caller readings.Caller, sourceID string, sent NewCorrection) error {
	var in readings.Input
	correction := sent.read(&in)
	if typed := in.Line("date", sent.Date); typed != "" {
		var wanted string
		if correction.Date, wanted = checkDate(typed); wanted != "" {
			in.Fail("date", "%q is not %s.", typed, wanted)
		} else if graph.TimeOf(s.Graph.Now()).Precedes(correction.Date) {
			in.Fail("date", "%s is in the future.", typed)
		}
	}
	if correction.Note = in.Line("note", sent.Note); correction.Note == "" && correction.Notice == "" {
		in.Fail("notice", "Give the notice, or say in the note how you know.")
	}
	return s.onCorrections(ctx, caller, sourceID, correction, func(tx *graph.Tx, source *graph.Source, others []graph.Correction, held *graph.Correction) error {
		switch {
		case in.Err() != nil:
			return in.Err()
		case held == nil:
			source.SetCorrections(tx, graph.FromSteward, append(others, correction))
			tx.Put(source)
		case *held != correction:
			return readings.Refuse(readings.ErrStale, "A steward has recorded this already, with another date or note. Give another notice, or take that entry back first.")
		}
		return nil
	})
}

// LiftCorrection takes back a steward's entry. Its note and the reason stay in the history.
func (s Service) LiftCorrection(ctx context.Context, caller readings.Caller, sourceID string, sent Lifting) error {
	var in readings.Input
	named, reason := sent.read(&in), in.Required("reason", in.Line("reason", sent.Reason))
	return s.onCorrections(ctx, caller, sourceID, named, func(tx *graph.Tx, source *graph.Source, others []graph.Correction, held *graph.Correction) error {
		if in.Err() != nil {
			return in.Err()
		} else if held == nil {
			return readings.Refuse(graph.ErrNotFound, "No steward has recorded such a correction of this source. One that was looked up goes when its origin no longer lists it.")
		}
		tx.Log(graph.Event{Kind: graph.EventCorrectionTakenBack, About: []graph.Key{source.Key}, Value: string(held.Kind), Previous: held.Note, Reason: reason})
		source.SetCorrections(tx, graph.FromSteward, others)
		tx.Put(source)
		return nil
	})
}

// onCorrections parts stewards' entries into the one of the named kind and notice, if any, and the others.
func (s Service) onCorrections(ctx context.Context, caller readings.Caller, sourceID string, named graph.Correction,
	edit func(tx *graph.Tx, source *graph.Source, others []graph.Correction, held *graph.Correction) error,
) error {
	return s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		source, err := s.Graph.FindSource(ctx, sourceID)
		if err != nil {
			return err
		}
		var held *graph.Correction
		others := slices.DeleteFunc(slices.Clone(source.Corrections), func(c graph.Correction) bool {
			if c.Origin == graph.FromSteward && c.Kind == named.Kind && c.Notice == named.Notice {
				held = &c
				return true
			}
			return c.Origin != graph.FromSteward
		})
		return edit(tx, source, others, held)
	})
}

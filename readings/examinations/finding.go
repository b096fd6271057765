package examinations

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// NewFinding is what an examiner found, and where.
type NewFinding struct {
	readings.Place
	Note  string      `json:"note" doc:"Markdown."`
	Facet graph.Facet `json:"facet,omitempty"`
}

// RecordFinding adds a finding to an open examination of the caller's. A quote that is not in the text is kept.
func (s Service) RecordFinding(ctx context.Context, caller readings.Caller, examinationKey graph.Key, sent NewFinding) (key graph.Key, err error) {
	err = s.AsPerson(ctx, caller, func(tx *graph.Tx) error {
		key = graph.NewKey(graph.LabelFinding)
		examination, source, err := s.examinationInHand(ctx, caller, examinationKey)
		if err != nil {
			return err
		}
		var in readings.Input
		finding := &graph.Finding{
			Meta: graph.Meta{Key: key}, Examination: examination.Key, Source: source.Key, Steward: tx.Actor,
			Note: in.Required("note", in.Note("note", sent.Note)), Created: tx.Now,
		}
		if sent.Facet != "" {
			finding.Facet = readings.OneOf(&in, "facet", sent.Facet, graph.Facets())
		}
		in.Note("quote", sent.Quote)
		if err := in.Err(); err != nil {
			return err
		}
		if finding.Quote, finding.Anchors, err = s.AnchorPlace(ctx, source, sent.Place); err != nil {
			return err
		}
		in.Required("quote", finding.Quote)
		if twin, err := s.twinFinding(ctx, finding); err != nil || twin != "" {
			key = twin
			return err
		}
		// Putting the examination makes the same request, sent twice at once, meet its twin.
		tx.Put(finding, examination)
		tx.Log(graph.Event{Kind: graph.EventFindingRecorded, Value: excerpt(finding.Note), About: aboutExamination(examination, key)})
		return in.Err()
	})
	return key, err
}

// twinFinding finds the standing finding that says all that a new one does, as when a request is sent again because its answer was lost.
func (s Service) twinFinding(ctx context.Context, finding *graph.Finding) (graph.Key, error) {
	others, err := graph.Asserting[graph.Finding](ctx, s.Graph, []graph.Key{finding.Examination}, graph.EdgeFindingOf)
	for _, other := range others {
		samePlace := other.Quote == finding.Quote && (len(finding.Anchors) == 0 || slices.Contains(other.Anchors, finding.Anchors[0]))
		if samePlace && !other.Withdrawn && other.Note == finding.Note && other.Facet == finding.Facet {
			return other.Key, err
		}
	}
	return "", err
}

// WithdrawFinding takes a finding back, even after its examination has closed. It stays on record with the reason.
func (s Service) WithdrawFinding(ctx context.Context, caller readings.Caller, key graph.Key, sent readings.Grounds) error {
	return readings.Edit(ctx, s.Library, caller, key, func(tx *graph.Tx, finding *graph.Finding) error {
		examination, err := s.managedExamination(ctx, caller, finding.Examination)
		if err != nil {
			return err
		}
		if finding.Withdrawn {
			return readings.Refuse(readings.ErrStale, "This finding has already been withdrawn: %s", finding.Reason)
		}
		var in readings.Input
		finding.Withdrawn, finding.Reason = true, in.Required("reason", in.Line("reason", sent.Reason))
		tx.Put(finding)
		tx.Log(graph.Event{Kind: graph.EventFindingWithdrawn, Value: excerpt(finding.Note), Reason: finding.Reason, About: aboutExamination(examination, key)})
		return in.Err()
	})
}

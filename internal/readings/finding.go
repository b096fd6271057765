package readings

import (
	"context"

	"stemma/internal/graph"
)

// NewFinding is what an examiner found, and where.
type NewFinding struct {
	Place
	Note  string      `json:"note" doc:"Markdown."`
	Facet graph.Facet `json:"facet,omitempty"`
}

// RecordFinding adds a finding to an open examination of the caller's. A quote that is not in the text is kept.
func (d *Desk) RecordFinding(ctx context.Context, caller Caller, examinationKey graph.Key, sent NewFinding) (graph.Key, error) {
	key := graph.NewKey(graph.LabelFinding)
	return key, d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		examination, source, err := d.examinationInHand(ctx, caller, examinationKey)
		if err != nil {
			return err
		}
		var in Input
		finding := &graph.Finding{
			Meta: graph.Meta{Key: key}, Examination: examination.Key, Source: source.Key, Steward: tx.Actor,
			Note: in.Required("note", in.Note("note", sent.Note)), Created: tx.Now,
		}
		if sent.Facet != "" {
			finding.Facet = OneOf(&in, "facet", sent.Facet, graph.Facets())
		}
		in.Note("quote", sent.Quote)
		if err := in.Err(); err != nil {
			return err
		}
		if finding.Quote, finding.Anchors, err = d.anchor(ctx, source, sent.Place); err != nil {
			return err
		}
		in.Required("quote", finding.Quote)
		tx.Guard(examination)
		tx.Put(finding)
		tx.Log(graph.Event{Kind: graph.EventFindingRecorded, Value: gist(finding.Note), About: aboutExamination(examination, key)})
		return in.Err()
	})
}

// WithdrawFinding takes a finding back, even after its examination has closed. It stays on record with the reason.
func (d *Desk) WithdrawFinding(ctx context.Context, caller Caller, key graph.Key, sent Grounds) error {
	return d.asPerson(ctx, caller, func(tx *graph.Tx) error {
		finding, err := graph.Load[graph.Finding](ctx, d.graph, key)
		if err != nil {
			return err
		}
		examination, err := d.managedExamination(ctx, caller, finding.Examination)
		if err != nil {
			return err
		}
		if finding.Withdrawn {
			return Refuse(ErrStale, "This finding has already been withdrawn: %s", finding.Reason)
		}
		var in Input
		finding.Withdrawn, finding.Reason = true, in.Required("reason", in.Line("reason", sent.Reason))
		tx.Put(finding)
		tx.Log(graph.Event{Kind: graph.EventFindingWithdrawn, Value: gist(finding.Note), Reason: finding.Reason, About: aboutExamination(examination, key)})
		return in.Err()
	})
}

package disputes

import (
	"context"
	"fmt"

	"stemma/graph"
	"stemma/readings/instances"
)

// contested is a record that can be disputed.
type contested struct {
	*graph.Contested
	record  graph.Record
	key     graph.Key
	author  graph.Key
	says    graph.Holding
	grounds string
}

func contestedOf(record graph.Record) contested {
	switch r := record.(type) {
	case *graph.Reading:
		return contested{&r.Contested, r, r.Key, r.Steward, graph.Holding(r.Verdict), r.Note}
	case *graph.Assessment:
		return contested{&r.Contested, r, r.Key, r.Steward, graph.Holding(r.Status), r.Reasoning}
	case *graph.Link:
		return contested{&r.Contested, r, r.Key, r.Steward, graph.Holding(r.Fidelity), r.Reason}
	}
	return contested{}
}

func (s Service) loadContested(ctx context.Context, key graph.Key) (contested, error) {
	var record graph.Record
	err := fmt.Errorf("%q: %w", key, graph.ErrNotFound)
	switch key.Label() {
	case graph.LabelReading:
		record, err = graph.Load[graph.Reading](ctx, s.Graph, key)
	case graph.LabelAssessment:
		record, err = graph.Load[graph.Assessment](ctx, s.Graph, key)
	case graph.LabelLink:
		record, err = graph.Load[graph.Link](ctx, s.Graph, key)
	}
	if err != nil {
		return contested{}, err
	}
	return contestedOf(record), nil
}

// conclude frees the records of a dispute that has ended, and writes its ruling if it has one.
func (s Service) conclude(ctx context.Context, tx *graph.Tx, c Case) error {
	event := graph.Event{Kind: graph.EventDisputeLapsed, Value: string(c.Game.Verdict), Previous: string(c.Record.Terms.Standing), About: c.about()}
	var ruling *graph.Ruling
	switch c.Game.State {
	case graph.DisputeWithdrawn:
		event.Kind = graph.EventDisputeWithdrawn
	case graph.DisputeSettled:
		event.Kind = graph.EventDisputeSettled
		ruling = &graph.Ruling{
			Meta: graph.Meta{Key: graph.RulingKey(c.Record.Key)}, Dispute: c.Record.Key,
			Basis: c.Game.Basis, Verdict: c.Game.Verdict, Judgements: c.Game.Judgements(), Created: tx.Now,
		}
		tx.Put(ruling)
	}
	tx.Log(event)
	for _, key := range c.Record.Covers {
		covered, err := s.loadContested(ctx, key)
		if err != nil {
			return err
		}
		c.release(covered.Contested, ruling)
		if link, ok := covered.record.(*graph.Link); ok {
			link.Rank()
		}
		tx.Put(covered.record)
	}
	return s.tellClaim(ctx, tx, c)
}

// release lets a ruling's verdict count for a record. A draw leaves an earlier ruling in force.
func (c Case) release(mark *graph.Contested, ruling *graph.Ruling) {
	switch mark.Dispute = ""; {
	case ruling == nil:
	case ruling.Verdict != "":
		*mark = graph.Contested{Settled: c.Record.Key, Ruled: ruling.Verdict, Holder: ruling.Holder(c.Record.Terms)}
	case mark.Ruled == "":
		mark.Settled = c.Record.Key
	}
}

func (s Service) tellClaim(ctx context.Context, tx *graph.Tx, c Case) error {
	switch label := c.Record.Subject.Label(); {
	case label == graph.LabelAssessment:
		claim, err := graph.Load[graph.Claim](ctx, s.Graph, c.Record.Claim)
		if err != nil {
			return err
		}
		if claim.Dispute = ""; c.Game.Verdict != "" {
			claim.Status = graph.Status(c.Game.Verdict)
		}
		tx.Put(claim)
	case label == graph.LabelReading && c.Game.Verdict != "":
		at, err := instances.Load(ctx, s.Graph, c.Record.Instance)
		if err != nil {
			return err
		}
		instances.MarkOutdated(tx, at.Claim)
		tx.Put(at.Instance)
	}
	return nil
}

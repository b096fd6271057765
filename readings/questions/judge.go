package questions

import (
	"context"

	"stemma/graph"
	"stemma/readings/assist/stance"
	"stemma/readings/view"
	"stemma/segment"
)

// Finding is where one source stands on a statement, by its own findings.
type Finding struct {
	// Stance is stance.Silent if nothing in the source bears on the statement.
	Stance     stance.Stance
	Confidence float64
	// Anchors are the sentences that it went by, in the current text, the best first.
	Anchors    []segment.Anchor
	Conditions string
	ByWords    bool
}

// Judge judges one source against one statement. It knows no licence limits, so it is for jobs and not for views.
func (s Service) Judge(ctx context.Context, statement string, source *graph.Source) (Finding, error) {
	q, err := s.newQuery(ctx, statement)
	if err != nil {
		return Finding{}, err
	}
	p, err := s.open(ctx, q, source, false)
	if err != nil {
		return Finding{}, err
	}
	// Most sources that a job brings are about something else, and cost no more than this.
	if err := p.read(ctx, q, mostSkimmed); err != nil || len(p.own) == 0 {
		return Finding{Stance: stance.Silent, ByWords: q.reader == nil}, err
	}
	return p.judge(ctx, q)
}

const mostQuotes = 3

// judge needs a paper that has a relevant sentence of its own.
func (p *paper) judge(ctx context.Context, q query) (Finding, error) {
	if err := p.read(ctx, q, mostRanked); err != nil {
		return Finding{}, err
	}
	v, err := weighSentences(ctx, q, p.own)
	if err != nil {
		return Finding{}, err
	}
	if len(v.by) == 0 {
		v.by = p.own
	}
	v.by = v.by[:min(len(v.by), mostQuotes)]
	found := Finding{Stance: v.stance, Confidence: v.confidence, Anchors: view.Each(v.by, p.anchor), ByWords: v.byWords}
	if v.stance != stance.Unsure {
		found.Conditions = conditionsIn(q, v.by[0].Words)
	}
	return found, nil
}

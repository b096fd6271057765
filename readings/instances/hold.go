package instances

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// CountVerdicts gives the verdicts that count for an instance.
func CountVerdicts(ctx context.Context, g *graph.Graph, at Loaded) (graph.Count, error) {
	counts, err := graph.LoadCounts(ctx, g, []*graph.Instance{at.Instance}, map[graph.Key]*graph.Source{at.Source.Key: at.Source})
	return counts[at.Instance.Key], err
}

// OpenDisputeAt gives an open dispute of a reading of any of some instances, or of a link that starts or ends at one.
func OpenDisputeAt(ctx context.Context, g *graph.Graph, instances ...graph.Key) (open graph.Key, err error) {
	readings, err := graph.Asserting[graph.Reading](ctx, g, instances, graph.EdgeReads)
	if err != nil {
		return "", err
	}
	links, err := graph.Asserting[graph.Link](ctx, g, instances, graph.EdgeMadeBy, graph.EdgeRestates)
	for _, reading := range readings {
		open = cmp.Or(open, reading.Dispute)
	}
	for _, link := range links {
		open = cmp.Or(open, link.Dispute)
	}
	return open, err
}

// refuseIfDisputed keeps an instance as the parties and the judges found it.
func (s Service) refuseIfDisputed(ctx context.Context, instance graph.Key) error {
	open, err := OpenDisputeAt(ctx, s.Graph, instance)
	return cmp.Or(err, readings.Undisputed(open, "instance"))
}

// refuseIfJudged keeps what an instance says while it is in dispute or a ruling holds for it or its link, since the verdict would pass to another question.
func (s Service) refuseIfJudged(ctx context.Context, at Loaded) error {
	if err := s.refuseIfDisputed(ctx, at.Instance.Key); err != nil {
		return err
	}
	count, err := CountVerdicts(ctx, s.Graph, at)
	if err != nil {
		return err
	}
	links, err := graph.Asserting[graph.Link](ctx, s.Graph, []graph.Key{at.Instance.Key}, graph.EdgeMadeBy)
	settled := count.Ruling.Settled
	for _, link := range links {
		if err := EndLapsedRuling(ctx, s.Library, link); err != nil {
			return err
		} else if link.Ruled != "" {
			settled = link.Settled
		}
	}
	if settled != "" {
		return readings.Refuse(readings.ErrInvalid, "A ruling holds for this instance as it is. To say something else of these words, mark them as another instance. The ruling is at /disputes/%s.", settled)
	}
	return err
}

// EndLapsedRuling frees a link of its ruling, once either source no longer says the words that were judged.
func EndLapsedRuling(ctx context.Context, lib readings.Library, link *graph.Link) error {
	if link.Ruled == "" {
		return nil
	}
	settled, err := graph.Load[graph.Dispute](ctx, lib.Graph, link.Settled)
	if err != nil {
		return err
	}
	for _, end := range []graph.Key{link.Instance, link.OnInstance} {
		if end == "" {
			continue
		}
		at, err := Load(ctx, lib.Graph, end)
		if err != nil {
			return err
		}
		if at.Instance.QuoteChanged(settled.TextOf(at.Source), at.Source.CurrentText) {
			link.Fidelity, link.Contested = link.Stands(), graph.Contested{Dispute: link.Dispute}
		}
	}
	return nil
}

// refuseIfLinked keeps an instance on the page while an accepted link starts at it.
func (s Service) refuseIfLinked(ctx context.Context, instance graph.Key) error {
	links, err := graph.Asserting[graph.Link](ctx, s.Graph, []graph.Key{instance}, graph.EdgeMadeBy)
	if slices.ContainsFunc(links, func(link *graph.Link) bool { return link.Standing == graph.Accepted }) {
		return readings.Refuse(readings.ErrInvalid, "This instance draws on another source. Dismiss that link first.")
	}
	return err
}

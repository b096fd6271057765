package view

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings/assist/drift"
	"stemma/segment"
)

// Attribution is a link with what the citation check found of it.
type Attribution struct {
	Link
	Flagged bool              `json:"flagged" doc:"A steward found that the claim changed, or no one has yet answered a suggestion that it did."`
	Check   *AttributionCheck `json:"check,omitempty" doc:"A program's suggestion. Absent where it did not take the sentence for an attribution."`
}

// AttributionCheck sets a citing sentence beside what the cited work says for itself.
type AttributionCheck struct {
	Match     AttributionMatch `json:"match" enum:"close,reservation,none,no_text" doc:"close: finding is what the sentence restates. reservation: nothing is close, and finding is a reservation that the sentence passes over."`
	Finding   *segment.Anchor  `json:"finding,omitempty"`
	Fidelity  graph.Fidelity   `json:"fidelity"`
	Flags     []drift.Flag     `json:"flags" nullable:"false" doc:"Ranges count code points: original in finding, restatement in the link's quote."`
	Headlines []segment.Anchor `json:"headlines" nullable:"false" doc:"The cited work's main findings."`
	Limits    []segment.Anchor `json:"limits" nullable:"false" doc:"The limits that the cited work states."`
	With      []WorkAlongside  `json:"cited_with" nullable:"false" doc:"The works that are cited in the same breath. What is said may come from any of them."`
}

// AttributionMatch says what a citing sentence was set beside.
type AttributionMatch string

// The matches.
const (
	MatchClose       AttributionMatch = "close"
	MatchReservation AttributionMatch = "reservation"
	MatchNone        AttributionMatch = "none"
	MatchNoText      AttributionMatch = "no_text"
)

// WorkAlongside is a work that is cited together with another.
type WorkAlongside struct {
	SourceName
	Stored bool `json:"stored"`
}

// Attributions is one page of what a source says of others, or others of it.
type Attributions struct {
	Items   []Attribution `json:"items" nullable:"false"`
	Next    string        `json:"next" doc:"The cursor of the next page; empty on the last."`
	Total   int           `json:"total"`
	Flagged int           `json:"flagged"`
}

// Attributions lists the findings that others attribute to a source, or it to others, the flagged ones first.
func (r *Reader) Attributions(ctx context.Context, id string, direction graph.Direction, cursor string, limit int) (Attributions, error) {
	source, err := r.graph.FindSource(ctx, id)
	if err != nil {
		return Attributions{}, err
	}
	return r.attributions(ctx, source.Key, direction, graph.Paging{Cursor: cursor, Limit: limit})
}

// attributionsOnPage is how many a source's page shows in each direction.
const attributionsOnPage = 5

// SourceAttributions are the first of a source's attributions, in both directions.
type SourceAttributions struct{ In, Out Attributions }

func (r *Reader) sourceAttributions(ctx context.Context, source graph.Key) (both SourceAttributions, err error) {
	if both.In, err = r.attributions(ctx, source, graph.In, graph.Paging{Limit: attributionsOnPage}); err == nil {
		both.Out, err = r.attributions(ctx, source, graph.Out, graph.Paging{Limit: attributionsOnPage})
	}
	return both, err
}

func (r *Reader) attributions(ctx context.Context, source graph.Key, direction graph.Direction, paging graph.Paging) (list Attributions, err error) {
	ranked, byConcern := graph.RankedLinksBySource, graph.LinksBySourceConcern
	if direction == graph.In {
		ranked, byConcern = graph.RankedLinksByOn, graph.LinksByOnConcern
	}
	page, err := ranked.Page(ctx, r.graph, paging, string(source))
	if list.Items = []Attribution{}; err != nil || len(page.Items) == 0 && paging.Cursor == "" {
		return list, err
	}
	if list.Total, err = ranked.Count(ctx, r.graph, string(source)); err != nil {
		return list, err
	}
	if list.Flagged, err = byConcern.Count(ctx, r.graph, string(source), string(graph.Flagged)); err != nil {
		return list, err
	}
	list.Next = page.Next
	list.Items, err = r.withChecks(ctx, page.Items)
	return list, err
}

func (r *Reader) withChecks(ctx context.Context, records []*graph.Link) ([]Attribution, error) {
	links, err := r.links(ctx, records)
	if err != nil {
		return nil, err
	}
	var keys []graph.Key
	for _, record := range records {
		if record.Check != nil {
			keys = append(append(keys, record.Source, record.On), record.Check.With...)
		}
	}
	slices.Sort(keys)
	sources, err := graph.LoadAll[graph.Source](ctx, r.graph, slices.Compact(keys))
	if err != nil {
		return nil, err
	}
	attributions := make([]Attribution, len(records))
	for i, record := range records {
		attributions[i] = Attribution{Link: links[i], Flagged: record.Concern == graph.Flagged}
		if record.Check != nil {
			attributions[i].Check = r.attributionCheck(ctx, record, sources)
		}
	}
	return attributions, nil
}

func (r *Reader) attributionCheck(ctx context.Context, link *graph.Link, sources map[graph.Key]*graph.Source) *AttributionCheck {
	stored, on := link.Check, sources[link.On]
	seen, seenOn := sightOfQuote(r.Limited(ctx), sources[link.Source], link.Quote, link.Anchors), sightOfQuote(r.Limited(ctx), on, "", nil)
	if stored.Finding != nil {
		seenOn = r.sight(ctx, on, stored.Finding.Text)
	}
	shown := func(anchor segment.Anchor) segment.Anchor { return *r.sight(ctx, on, anchor.Text).anchor(anchor) }
	check := &AttributionCheck{
		Match: MatchNone, Fidelity: stored.Fidelity, Headlines: each(stored.Headlines, shown), Limits: each(stored.Limits, shown), With: []WorkAlongside{},
		Flags: each(stored.Flags, func(flag drift.Flag) drift.Flag { return flagInSight(flag, seenOn, seen) }),
	}
	switch {
	case sources[link.On].CurrentText == "":
		check.Match = MatchNoText
	case stored.Finding != nil && stored.Close:
		check.Match, check.Finding = MatchClose, seenOn.anchor(*stored.Finding)
	case stored.Finding != nil:
		check.Match, check.Finding = MatchReservation, seenOn.anchor(*stored.Finding)
	}
	for _, key := range stored.With {
		if work := sources[key]; work != nil {
			check.With = append(check.With, WorkAlongside{SourceName: sourceName(work), Stored: work.State == graph.SourceStored})
		}
	}
	return check
}

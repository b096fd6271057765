package questions

import (
	"context"
	"slices"
	"strings"

	"stemma/graph"
	"stemma/readings/alarms"
	"stemma/readings/assist/evidence"
	"stemma/readings/assist/stance"
	"stemma/readings/instances"
	"stemma/readings/view"
	"stemma/segment"
)

// pendingRow shows a paper's best sentences before it is judged.
func (p *paper) pendingRow() Row {
	return Row{
		Key: p.source.Key, Source: view.SourceNameOf(p.source), Year: p.source.Facts().Year(),
		Stance: stance.Unsure, Pending: true, AbstractOnly: !p.seen.Whole,
		Quotes:   view.Each(p.own[:min(len(p.own), mostQuotes)], func(s *sentence) Quote { return p.quote(p.anchor(s)) }),
		Versions: view.Each(p.versions, view.SourceNameOf), Corrections: view.Each(p.source.Corrections, view.CorrectionOf),
	}
}

// judgeRow makes a paper's whole row. The others are searched for their reports of it.
func (s Service) judgeRow(ctx context.Context, q query, p *paper, decided decisions, others []*paper) (row Row, byWords bool, err error) {
	row = p.pendingRow()
	if row.Pending = false; !decided.fill(&row, p, s.Limited(ctx)) {
		found, err := p.judge(ctx, q)
		if err != nil {
			return row, false, err
		}
		row.Stance, row.Confidence, row.Quotes, byWords = found.Stance, found.Confidence, view.Each(found.Anchors, p.quote), found.ByWords
		// They may lie beyond the end of a shortened quote.
		if slices.ContainsFunc(row.Quotes, func(quote Quote) bool { return strings.Contains(quote.Text, found.Conditions) }) {
			row.Conditions = found.Conditions
		}
	}
	if row.Stance != stance.Unsure {
		row.Evidence = p.exhibit(q, row.Quotes)
	}
	if row.ReportedBy, err = s.reportsOf(ctx, q, p, others); err != nil {
		return row, false, err
	}
	if row.Readings, err = s.readingsOf(ctx, row); err != nil {
		return row, false, err
	}
	raised, err := alarms.OnSource(ctx, s.Library, p.source)
	row.Alarms = raised.Items
	return row, byWords, err
}

// exhibit gives the table or figure that the quotes stand in or point to, or else one that their evidence points to.
func (p *paper) exhibit(q query, quotes []Quote) *Evidence {
	if !p.seen.Whole || len(quotes) == 0 || quotes[0].Passage == "" {
		return nil
	}
	const longestCaption = 200
	shown := func(passage segment.Passage, start, end int) *Evidence {
		if passage.Label == "" || passage.Kind != segment.KindTable && passage.Kind != segment.KindFigure {
			return nil
		}
		return &Evidence{Passage: passage.ID, Label: passage.Label, Caption: segment.Shorten(string([]rune(passage.Text)[start:end]), longestCaption)}
	}
	lead := quotes[0].Anchor
	for _, passage := range p.text.Passages {
		if passage.ID == lead.Passage && lead.EndPassage == "" && shown(passage, lead.Start, lead.End) != nil {
			return shown(passage, 0, 0)
		}
	}
	claim := evidence.Claim{Wording: q.words, Quote: lead.Exact, At: &lead, Restatements: view.Each(quotes[1:], func(q Quote) segment.Anchor { return q.Anchor })}
	for _, hit := range evidence.Find(p.text, claim).Hits {
		if found := shown(*hit.Passage, hit.Start, hit.End); found != nil && hit.Reason != evidence.SameTerms {
			return found
		}
	}
	return nil
}

// readingsOf gives the current readings of a row's sentences, under whichever claim they were marked.
func (s Service) readingsOf(ctx context.Context, row Row) (all []instances.Reading, _ error) {
	records, err := graph.InstancesBySource.All(ctx, s.Graph, string(row.Key))
	if err != nil {
		return nil, err
	}
	records = slices.DeleteFunc(records, func(instance *graph.Instance) bool {
		return instance.Standing == graph.Dismissed || instance.Key != row.Instance && !slices.ContainsFunc(row.Quotes, func(quote Quote) bool {
			at, found := instance.AnchorIn(quote.Anchor.Text)
			return found && overlap(at, quote.Anchor)
		})
	})
	if len(records) == 0 {
		return nil, nil
	}
	shown, err := instances.Show(ctx, s.Library, records)
	for _, instance := range shown {
		all = append(all, instance.Readings...)
	}
	return all, err
}

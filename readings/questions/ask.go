package questions

import (
	"cmp"
	"context"
	"slices"

	"stemma/readings"
	"stemma/readings/assist/stance"
	"stemma/readings/view"
)

// Ask answers a question. Unless it is nil, progress gets the table with its rows pending, and again after each is
// judged. It is never called twice at once, and may keep what it gets. A pending row that proves irrelevant leaves the table.
func (s Service) Ask(ctx context.Context, caller readings.Caller, q Question, progress func(Table)) (Table, error) {
	ctx = readings.WithCaller(ctx, caller)
	t, err := Understand(q)
	if err != nil {
		return Table{}, err
	}
	words := cmp.Or(t.Statement, t.Question)
	sources, err := s.Index.Speaking(ctx, Search{Words: words, Among: q.Among, OpenOnly: s.Limited(ctx), Limit: cmp.Or(q.Limit, DefaultRows)})
	if err != nil {
		return Table{}, err
	}
	for _, source := range sources {
		if !view.TextVisibility(s.Limited(ctx), source, source.CurrentText).Whole {
			continue
		}
		found, err := s.Judge(ctx, words, source)
		if err != nil {
			return Table{}, err
		}
		if t.ByWords = found.ByWords; found.Stance == stance.Silent || len(found.Anchors) == 0 {
			continue
		}
		row := Row{Key: source.Key, Source: view.SourceNameOf(source), Year: source.Facts().Year(), Stance: found.Stance, Confidence: found.Confidence}
		for _, anchor := range found.Anchors {
			row.Quotes = append(row.Quotes, Quote{Text: anchor.Exact, Passage: anchor.Passage, Anchor: anchor})
		}
		if t.Open {
			t.Passages = append(t.Passages, Passage{Source: row.Source, Year: row.Year, Quote: row.Quotes[0]})
			continue
		}
		t.Rows = append(slices.Clone(t.Rows), row)
		if t.Split = SplitOf(t.Rows); progress != nil {
			progress(t)
		}
	}
	t.Done = true
	return t, nil
}

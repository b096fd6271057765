package texts

import (
	"cmp"
	"context"
	"sync"

	"stemma/graph"
	"stemma/readings/view"
	"stemma/segment"
	"stemma/segment/anchor"
	"stemma/segment/collate"
)

// DifferenceQuery picks two texts. Each is named by its hash, or as a version such as v1.
type DifferenceQuery struct {
	From       string `query:"from" doc:"A text's hash, or a version such as v1. By default the version before to, or else another format."`
	To         string `query:"to" doc:"By default the current text."`
	FromSource string `query:"from_source" doc:"Another source, such as a preprint or an original, whose text from names."`
}

// Difference is what changed from one text to another.
type Difference struct {
	From     ComparedText        `json:"from"`
	To       ComparedText        `json:"to"`
	Limited  bool                `json:"limited,omitempty" doc:"A licence keeps the changed passages from visitors."`
	Passages Fates               `json:"passage_totals" doc:"Headings and references count too."`
	Changes  []collate.Collation `json:"passages" nullable:"false" doc:"All but those that were kept in place, in the order of to."`
	Totals   Fates               `json:"claim_totals"`
	Claims   []ClaimFate         `json:"claims" nullable:"false"`
}

// ComparedText is one side of a difference.
type ComparedText struct {
	Source view.SourceName `json:"source"`
	Text   TextSummary     `json:"text"`
	Texts  []TextSummary   `json:"-"`
}

// Fates counts what became of passages or claims. Each is counted once.
type Fates struct {
	Kept    int `json:"kept"`
	Moved   int `json:"moved,omitempty" doc:"Passages that moved with their words unchanged."`
	Changed int `json:"changed"`
	Dropped int `json:"dropped"`
	Added   int `json:"added"`
}

// Of gives the count of one fate.
func (f *Fates) Of(fate collate.Fate) *int {
	return map[collate.Fate]*int{collate.Kept: &f.Kept, collate.Changed: &f.Changed, collate.Dropped: &f.Dropped, collate.Added: &f.Added}[fate]
}

// comparedSide is a text that is being compared.
type comparedSide struct {
	source  *graph.Source
	info    graph.TextInfo
	text    *segment.Text
	visible view.Visibility
	finder  func() *anchor.Finder
}

func (s Service) loadSide(ctx context.Context, source *graph.Source, info graph.TextInfo) (comparedSide, error) {
	text, err := storedText(ctx, s.Library, info)
	return comparedSide{source, info, text, view.TextVisibility(s.Limited(ctx), source, info.Hash), sync.OnceValue(func() *anchor.Finder { return anchor.Prepare(text) })}, err
}

func (side comparedSide) shown() ComparedText {
	summary := func(info graph.TextInfo) TextSummary { return Summarise(side.source, info) }
	return ComparedText{Source: view.SourceNameOf(side.source), Text: summary(side.info), Texts: view.Each(side.source.Texts, summary)}
}

// Difference compares two texts of a source, or one with another source's.
func (s Service) Difference(ctx context.Context, id string, query DifferenceQuery) (Difference, error) {
	from, to, err := s.loadSides(ctx, id, query)
	if err != nil {
		return Difference{}, err
	}
	d := Difference{From: from.shown(), To: to.shown(), Limited: !from.visible.Whole || !to.visible.Whole, Changes: []collate.Collation{}}
	for _, entry := range collate.Texts(from.text, to.text) {
		if entry.Fate == collate.Kept && entry.Moved {
			d.Passages.Moved++
		} else {
			*d.Passages.Of(entry.Fate)++
		}
		if !d.Limited && (entry.Moved || entry.Fate != collate.Kept) {
			d.Changes = append(d.Changes, entry)
		}
	}
	d.Claims, err = s.claimFates(ctx, from, to)
	for _, claim := range d.Claims {
		*d.Totals.Of(claim.Fate)++
	}
	return d, err
}

func (s Service) loadSides(ctx context.Context, id string, query DifferenceQuery) (from, to comparedSide, err error) {
	source, err := s.Graph.FindSource(ctx, id)
	if err != nil {
		return from, to, err
	}
	info, err := Choose(source, query.To)
	if err != nil {
		return from, to, err
	}
	if to, err = s.loadSide(ctx, source, info); err != nil {
		return from, to, err
	}
	if source, err = s.Graph.FindSource(ctx, cmp.Or(query.FromSource, string(source.Key))); err != nil {
		return from, to, err
	}
	if query.From == "" && source.Key == to.source.Key {
		info, err = textBefore(source, info)
	} else {
		info, err = Choose(source, query.From)
	}
	if err == nil {
		from, err = s.loadSide(ctx, source, info)
	}
	return from, to, err
}

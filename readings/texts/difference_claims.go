package texts

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings/instances"
	"stemma/readings/view"
	"stemma/segment"
	"stemma/segment/anchor"
	"stemma/segment/collate"
)

// ClaimFate is what became of a claim between two texts.
type ClaimFate struct {
	Claim  view.ClaimSummary `json:"claim"`
	Fate   collate.Fate      `json:"fate" enum:"kept,changed,dropped,added" doc:"That of its quotes; changed, if theirs differ."`
	Quotes []QuoteFate       `json:"quotes" nullable:"false"`
}

// QuoteFate is what became of one instance.
type QuoteFate struct {
	Instance graph.Key           `json:"instance"`
	Fate     collate.Fate        `json:"fate" enum:"kept,changed,dropped,added"`
	From     *segment.Anchor     `json:"from,omitempty"`
	To       *segment.Anchor     `json:"to,omitempty"`
	Pieces   []anchor.Piece      `json:"pieces" nullable:"false"`
	Readings []instances.Reading `json:"readings" nullable:"false" doc:"Its current readings."`
}

func (s Service) claimFates(ctx context.Context, from, to comparedSide) ([]ClaimFate, error) {
	var records []*graph.Instance
	for _, source := range slices.Compact([]graph.Key{from.source.Key, to.source.Key}) {
		found, err := graph.InstancesBySource.All(ctx, s.Graph, string(source))
		if err != nil {
			return nil, err
		}
		records = append(records, found...)
	}
	quotes := quoteFates(records, from, to)
	records = slices.DeleteFunc(records, func(record *graph.Instance) bool { return quotes[record.Key].Fate == "" })
	instances, err := instances.Show(ctx, s.Library, records)
	claims, places := []ClaimFate{}, map[graph.Key]int{}
	for _, instance := range instances {
		quote := quotes[instance.ID].within(from.visible, to.visible)
		quote.Readings = instance.Readings
		if _, listed := places[instance.Claim.ID]; !listed {
			places[instance.Claim.ID], claims = len(claims), append(claims, ClaimFate{Claim: instance.Claim, Fate: quote.Fate})
		}
		claim := &claims[places[instance.Claim.ID]]
		if claim.Quotes = append(claim.Quotes, quote); claim.Fate != quote.Fate {
			claim.Fate = collate.Changed
		}
	}
	return claims, err
}

// quoteFates leaves out the suggestions that were made of the very words that another instance became.
func quoteFates(records []*graph.Instance, from, to comparedSide) map[graph.Key]QuoteFate {
	fates, reached := map[graph.Key]QuoteFate{}, map[string][]*segment.Anchor{}
	var later []*graph.Instance
	for _, record := range records {
		if record.Standing == graph.Dismissed {
			continue
		}
		fate := quoteFate(record, from, to)
		fates[record.Key] = fate
		if _, stood := record.AnchorIn(from.info.Hash); stood && fate.To != nil {
			reached[fate.To.Passage] = append(reached[fate.To.Passage], fate.To)
		} else if record.Standing == graph.Suggested && fate.To != nil {
			later = append(later, record)
		}
	}
	for _, record := range later {
		place := fates[record.Key].To
		if slices.ContainsFunc(reached[place.Passage], func(other *segment.Anchor) bool { return other.Start < place.End && place.Start < other.End }) {
			delete(fates, record.Key)
		}
	}
	return fates
}

// quoteFate gives no fate for a quote that neither text holds.
func quoteFate(record *graph.Instance, from, to comparedSide) QuoteFate {
	fate := QuoteFate{Instance: record.Key}
	var was, is anchor.Status
	fate.From, was = from.place(record, to)
	fate.To, is = to.place(record, from)
	switch {
	case was != anchor.Found && is != anchor.Found:
	case was == anchor.Lost:
		fate.Fate = collate.Added
	case is == anchor.Lost:
		fate.Fate = collate.Dropped
	case was == anchor.Changed || is == anchor.Changed || to.holds(record) && record.QuoteChanged(from.info.Hash, to.info.Hash) || saysOtherwise(from, to, fate):
		fate.Fate = collate.Changed
	default:
		fate.Fate = collate.Kept
	}
	return fate
}

// saysOtherwise reports whether a quote that both texts hold stands in sentences that differ.
func saysOtherwise(from, to comparedSide, quote QuoteFate) bool {
	return quote.From != nil && quote.To != nil && !to.source.SameEdition(from.info.Hash, to.info.Hash) &&
		!anchor.SameSentence(from.finder(), *quote.From, to.finder(), *quote.To)
}

func (side comparedSide) holds(record *graph.Instance) bool {
	_, held := record.AnchorIn(side.info.Hash)
	return held
}

// place gives an instance's anchor in the text, or else looks for it there as the other text words it.
func (side comparedSide) place(record *graph.Instance, other comparedSide) (*segment.Anchor, anchor.Status) {
	if stored, ok := record.AnchorIn(side.info.Hash); ok {
		return &stored, anchor.Found
	}
	known, _ := record.AnchorIn(other.info.Hash)
	result := side.finder().Locate(anchor.Quote{Exact: cmp.Or(known.Exact, record.Quote), Prefix: known.Prefix, Suffix: known.Suffix})
	if result.Status == anchor.Lost || result.Status == anchor.Ambiguous {
		return nil, result.Status
	}
	result.Anchor.Text = side.info.Hash
	return &result.Anchor, result.Status
}

// within cuts a quote down to what the caller may see, and only then compares its words.
func (q QuoteFate) within(from, to view.Visibility) QuoteFate {
	if q.From != nil {
		q.From = from.Anchor(*q.From)
	}
	if q.To != nil {
		q.To = to.Anchor(*q.To)
	}
	kind := map[collate.Fate]anchor.PieceKind{collate.Dropped: anchor.Removed, collate.Added: anchor.Added}[q.Fate]
	if q.Pieces = []anchor.Piece{{Kind: cmp.Or(kind, anchor.Same), Text: cmp.Or(q.To, q.From).Exact}}; q.Fate == collate.Changed {
		q.Pieces = collate.Words(q.From.Exact, q.To.Exact)
	}
	return q
}

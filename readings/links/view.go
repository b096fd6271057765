package links

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
	"stemma/segment"
)

// Link says that a sentence of one source draws on another source.
type Link struct {
	ID         graph.Key          `json:"id"`
	Source     view.SourceName    `json:"source" doc:"The source that draws."`
	Quote      string             `json:"quote"`
	Whole      bool               `json:"whole,omitempty" doc:"The whole text draws on the other, as a copy does, so there is no quote."`
	Anchor     *segment.Anchor    `json:"anchor,omitempty" doc:"The sentence's place in the current text; absent if it was not found there."`
	Instance   graph.Key          `json:"instance,omitempty" doc:"The sentence as an instance, which it is once the link is accepted."`
	Claim      *view.ClaimSummary `json:"claim,omitempty" doc:"The claim of that instance, or else of the one drawn on."`
	On         view.SourceName    `json:"on" doc:"The source that is drawn on."`
	OnInstance graph.Key          `json:"on_instance,omitempty" doc:"The finding that is drawn on, where that is known."`
	OnQuote    string             `json:"on_quote,omitempty" doc:"The words that are drawn on."`
	OnAnchor   *segment.Anchor    `json:"on_anchor,omitempty" doc:"Their place in the current text of the source that is drawn on."`
	Relation   graph.LinkRelation `json:"relation"`
	Fidelity   graph.Fidelity     `json:"fidelity" doc:"The one that counts, which may be a ruling's."`
	view.Contest
	QuoteChanged bool           `json:"quote_changed" doc:"Either sentence has changed since a person judged the link."`
	Recorded     graph.Fidelity `json:"recorded_fidelity,omitempty" doc:"What its steward recorded, where a ruling says otherwise."`
	Reason       string         `json:"reason,omitempty" doc:"Markdown."`
	Standing     graph.Standing `json:"standing"`
	Origin       view.Origin    `json:"origin"`
	Steward      *view.Person   `json:"steward,omitempty" doc:"Who last decided on the link."`
	Decided      graph.Time     `json:"decided,omitempty"`
	Created      graph.Time     `json:"created"`
	Revision     string         `json:"revision" doc:"Send it with a decision, to be told of a conflicting one."`
}

// Link reads one link, dismissed or not.
func (s Service) Link(ctx context.Context, key graph.Key) (Link, error) {
	return view.One(ctx, s.Library, key, Show)
}

// SourceLinks lists the links that go out of a source or come into it, dismissed ones included, the latest first.
func (s Service) SourceLinks(ctx context.Context, id string, direction graph.Direction, cursor string, limit int) (view.List[Link], error) {
	source, err := s.Graph.FindSource(ctx, id)
	if err != nil {
		return view.List[Link]{}, err
	}
	listing := graph.LinksBySource
	if direction == graph.In {
		listing = graph.LinksByOn
	}
	return view.Page(ctx, s.Library, listing, graph.Paging{Cursor: cursor, Limit: limit, Descending: true}, Show, string(source.Key))
}

// Show makes views of links between any sources, in the same order.
func Show(ctx context.Context, lib readings.Library, records []*graph.Link) ([]Link, error) {
	var keys []graph.Key
	for _, record := range records {
		keys = append(keys, record.Source, record.On, record.Instance, record.Finding(), record.Steward, record.Origin.Account)
	}
	lookup, instances, err := view.LoadLookupWithInstances(ctx, lib, graph.Distinct(keys))
	if err != nil {
		return nil, err
	}
	return view.Each(records, func(record *graph.Link) Link { return showLink(lookup, record, instances) }), nil
}

func showLink(lookup view.Lookup, record *graph.Link, instances map[graph.Key]*graph.Instance) Link {
	source, on := lookup.Sources[record.Source], lookup.Sources[record.On]
	link := Link{
		ID: record.Key, Source: view.SourceNameOf(source), Quote: lookup.ShownQuote(source, record.Quote, record.Anchors), Whole: record.Whole(), Instance: record.Instance,
		On: view.SourceNameOf(on), OnInstance: record.OnInstance, Relation: record.Relation, Fidelity: record.Stands(), Contest: view.ContestOf(record.Contested), Reason: record.Reason,
		Standing: record.Standing, Origin: lookup.Origin(record.Origin), Steward: lookup.Person(record.Steward),
		Decided: record.Decided, Created: record.Created, Revision: LinkRevision(record),
	}
	if record.Fidelity != record.Stands() {
		link.Recorded = record.Fidelity
	}
	own, finding := instances[record.Instance], instances[record.OnInstance]
	link.QuoteChanged = record.QuoteChanged(source, on, finding)
	anchor, found := record.AnchorIn(source.CurrentText)
	if !found && own != nil {
		anchor, found = own.AnchorIn(source.CurrentText)
	}
	if found {
		link.Anchor = lookup.ShownAnchor(source, anchor)
	}
	if either := cmp.Or(own, instances[record.Finding()]); either != nil {
		link.Claim = lookup.StandingClaim(either.Claim)
	}
	if finding == nil && record.OnAnchor != nil {
		finding = &graph.Instance{Quote: record.OnAnchor.Exact, Anchors: []segment.Anchor{*record.OnAnchor}}
	}
	if finding != nil {
		link.OnQuote = lookup.ShownQuote(on, finding.Quote, finding.Anchors)
		if anchor, found := finding.AnchorIn(on.CurrentText); found {
			link.OnAnchor = lookup.ShownAnchor(on, anchor)
		}
	}
	return link
}

// OldestFirst lists links by their age.
func OldestFirst(links map[graph.Key]*graph.Link) []*graph.Link {
	return slices.SortedFunc(maps.Values(links), graph.ByAge)
}

package view

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/segment"
)

// Link says that a sentence of one source draws on another source.
type Link struct {
	ID         graph.Key          `json:"id"`
	Source     SourceName         `json:"source" doc:"The source that draws."`
	Quote      string             `json:"quote"`
	Whole      bool               `json:"whole,omitempty" doc:"The whole text draws on the other, as a copy does, so there is no quote."`
	Anchor     *segment.Anchor    `json:"anchor,omitempty" doc:"The sentence's place in the current text; absent if it was not found there."`
	Instance   graph.Key          `json:"instance,omitempty" doc:"The sentence as an instance, which it is once the link is accepted."`
	Claim      *ClaimSummary      `json:"claim,omitempty" doc:"The claim of that instance, or else of the one drawn on."`
	On         SourceName         `json:"on" doc:"The source that is drawn on."`
	OnInstance graph.Key          `json:"on_instance,omitempty" doc:"The finding that is drawn on, where that is known."`
	OnQuote    string             `json:"on_quote,omitempty" doc:"The words that are drawn on."`
	OnAnchor   *segment.Anchor    `json:"on_anchor,omitempty" doc:"Their place in the current text of the source that is drawn on."`
	Relation   graph.LinkRelation `json:"relation"`
	Fidelity   graph.Fidelity     `json:"fidelity" doc:"The one that counts, which may be a ruling's."`
	Contest
	QuoteChanged bool           `json:"quote_changed" doc:"Either sentence has changed since a person judged the link."`
	Recorded     graph.Fidelity `json:"recorded_fidelity,omitempty" doc:"What its steward recorded, where a ruling says otherwise."`
	Reason       string         `json:"reason,omitempty" doc:"Markdown."`
	Standing     graph.Standing `json:"standing"`
	Origin       Origin         `json:"origin"`
	Steward      *Person        `json:"steward,omitempty" doc:"Who last decided on the link."`
	Decided      graph.Time     `json:"decided,omitempty"`
	Created      graph.Time     `json:"created"`
	Revision     string         `json:"revision" doc:"Send it with a decision, to be told of a conflicting one."`
}

// Link reads one link, dismissed or not.
func (r *Reader) Link(ctx context.Context, key graph.Key) (Link, error) {
	record, err := graph.Load[graph.Link](ctx, r.graph, key)
	if err != nil {
		return Link{}, err
	}
	links, err := r.links(ctx, []*graph.Link{record})
	if err != nil {
		return Link{}, err
	}
	return links[0], nil
}

// SourceLinks lists the links that go out of a source or come into it, dismissed ones included, the latest first.
func (r *Reader) SourceLinks(ctx context.Context, id string, direction graph.Direction, cursor string, limit int) (List[Link], error) {
	source, err := r.graph.FindSource(ctx, id)
	if err != nil {
		return List[Link]{}, err
	}
	listing := graph.LinksBySource
	if direction == graph.In {
		listing = graph.LinksByOn
	}
	page, err := listing.Page(ctx, r.graph, graph.Paging{Cursor: cursor, Limit: limit, Descending: true}, string(source.Key))
	if err != nil {
		return List[Link]{}, err
	}
	links, err := r.links(ctx, page.Items)
	return List[Link]{Items: links, Next: page.Next}, err
}

// LinkHistory lists what happened to a link, the latest first.
func (r *Reader) LinkHistory(ctx context.Context, key graph.Key, cursor string, limit int) (List[Event], error) {
	if _, err := graph.Load[graph.Link](ctx, r.graph, key); err != nil {
		return List[Event]{}, err
	}
	return r.history(ctx, []graph.Key{key}, cursor, limit)
}

// links makes views of links between any sources, in the same order.
func (r *Reader) links(ctx context.Context, records []*graph.Link) ([]Link, error) {
	var keys []graph.Key
	for _, record := range records {
		keys = append(keys, record.Source, record.On, record.Instance, record.Finding(), record.Steward, record.Origin.Account)
	}
	instances, err := graph.LoadAll[graph.Instance](ctx, r.graph, keys)
	if err != nil {
		return nil, err
	}
	for _, instance := range instances {
		keys = append(keys, instance.Claim)
	}
	slices.Sort(keys)
	rel, err := r.relate(ctx, slices.Compact(keys))
	if err != nil {
		return nil, err
	}
	return each(records, func(record *graph.Link) Link { return rel.link(record, instances) }), nil
}

func (rel related) link(record *graph.Link, instances map[graph.Key]*graph.Instance) Link {
	source, on := rel.sources[record.Source], rel.sources[record.On]
	link := Link{
		ID: record.Key, Source: sourceName(source), Quote: rel.shownQuote(source, record.Quote, record.Anchors), Whole: record.Whole(), Instance: record.Instance,
		On: sourceName(on), OnInstance: record.OnInstance, Relation: record.Relation, Fidelity: record.Stands(), Contest: contestOf(record.Contested), Reason: record.Reason,
		Standing: record.Standing, Origin: rel.origin(record.Origin), Steward: rel.person(record.Steward),
		Decided: record.Decided, Created: record.Created, Revision: readings.LinkRevision(record),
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
		link.Anchor = rel.shownAnchor(source, anchor)
	}
	if either := cmp.Or(own, instances[record.Finding()]); either != nil {
		claim, _ := rel.claims.Standing(either.Claim)
		link.Claim = new(rel.claimSummary(claim))
	}
	if finding == nil && record.OnAnchor != nil {
		finding = &graph.Instance{Quote: record.OnAnchor.Exact, Anchors: []segment.Anchor{*record.OnAnchor}}
	}
	if finding != nil {
		link.OnQuote = rel.shownQuote(on, finding.Quote, finding.Anchors)
		if anchor, found := finding.AnchorIn(on.CurrentText); found {
			link.OnAnchor = rel.shownAnchor(on, anchor)
		}
	}
	return link
}

// InstanceLink is a link as its instance shows it.
type InstanceLink struct {
	ID       graph.Key          `json:"id"`
	On       SourceName         `json:"on"`
	Relation graph.LinkRelation `json:"relation"`
	Fidelity graph.Fidelity     `json:"fidelity"`
	Standing graph.Standing     `json:"standing"`
	Contest
}

func (rel related) instanceLink(record *graph.Link) InstanceLink {
	return InstanceLink{ID: record.Key, On: sourceName(rel.sources[record.On]), Relation: record.Relation, Fidelity: record.Stands(), Standing: record.Standing, Contest: contestOf(record.Contested)}
}

// linksOfInstances gives the links that start at some instances, by instance, and the sources that they draw on.
func (r *Reader) linksOfInstances(ctx context.Context, instances []*graph.Instance) (map[graph.Key][]*graph.Link, []graph.Key, error) {
	records, err := graph.Asserting[graph.Link](ctx, r.graph, graph.Keys(instances, func(instance *graph.Instance) graph.Key { return instance.Key }), graph.EdgeMadeBy)
	links := map[graph.Key][]*graph.Link{}
	for _, record := range records {
		links[record.Instance] = append(links[record.Instance], record)
	}
	return links, graph.Keys(records, func(record *graph.Link) graph.Key { return record.On }), err
}

// linksAmong makes views of the links among some keys.
func (r *Reader) linksAmong(ctx context.Context, keys []graph.Key) (map[graph.Key]*Link, error) {
	records, err := graph.LoadAll[graph.Link](ctx, r.graph, keys)
	if err != nil {
		return nil, err
	}
	links, err := r.links(ctx, oldestLinksFirst(records))
	byKey := make(map[graph.Key]*Link, len(links))
	for _, link := range links {
		byKey[link.ID] = &link
	}
	return byKey, err
}

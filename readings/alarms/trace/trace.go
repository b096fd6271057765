package trace

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"stemma/graph"
)

// Edges are those along which an alarm can travel.
func Edges() []graph.EdgeType { return []graph.EdgeType{graph.EdgeDrawsOn, graph.EdgeMayDrawOn} }

// tracing is a part of the graph, with the alarms in it.
type tracing struct {
	links map[graph.Key]*graph.Link
	// drawingOn holds links by the source that they draw on, and instances those at their ends.
	drawingOn map[graph.Key][]*graph.Link
	instances map[graph.Key]*graph.Instance
	// marked holds all the instances of each source that overstates, since a suggestion names its finding only by place.
	marked map[graph.Key][]*graph.Instance
	// arrived holds, by source, every way that a cause came.
	arrived   map[graph.Key][]Alarm
	truncated bool
}

func newTracing() *tracing {
	return &tracing{
		links: map[graph.Key]*graph.Link{}, drawingOn: map[graph.Key][]*graph.Link{},
		marked: map[graph.Key][]*graph.Instance{}, arrived: map[graph.Key][]Alarm{},
	}
}

// mostStarts bounds the sources of a much repeated claim above which a page looks for overstatements. It finds corrections above all.
const mostStarts = 50

// traceTo finds what arrives at some sources, through so many others.
func traceTo(ctx context.Context, g *graph.Graph, from []graph.Key, room int) (*tracing, error) {
	t := newTracing()
	if len(from) == 0 {
		return t, nil
	}
	starts := from
	if t.truncated = room < Everywhere && len(from) > mostStarts; t.truncated {
		starts = from[:mostStarts]
	}
	var corrections, overstatements []*Cause
	var links []graph.Key
	if err := graph.Together(ctx,
		func() (err error) { overstatements, err = t.overstatementsAbove(ctx, g, starts, room); return err },
		func() (err error) { corrections, links, err = t.correctionsAbove(ctx, g, from, room); return err },
	); err != nil {
		return nil, fmt.Errorf("trace alarms: %w", err)
	}
	return t, t.carry(ctx, g, append(corrections, overstatements...), links)
}

// traceFrom follows a source's own causes through so many others.
func traceFrom(ctx context.Context, g *graph.Graph, key graph.Key, room int) (*tracing, error) {
	t, from := newTracing(), []graph.Key{key}
	downstream := graph.Read{Walk: new(linkWalk(from, graph.In, room))}.ThenVias(graph.ReadRecords(), readEnds())
	if err := g.Prefetch(ctx, downstream, readJudged().From(key)); err != nil {
		return nil, fmt.Errorf("trace alarms: %w", err)
	}
	walk, err := walkLinks(ctx, g, from, graph.In, room)
	if t.truncated = walk.Truncated; err != nil {
		return nil, fmt.Errorf("trace alarms: %w", err)
	}
	sources, err := graph.LoadAll[graph.Source](ctx, g, from)
	if err != nil {
		return nil, err
	}
	overstatements, err := overstatementsIn(ctx, g, from)
	if err != nil {
		return nil, err
	}
	causes := append(correctionsOf(slices.Collect(maps.Values(sources))), overstatements...)
	return t, t.carry(ctx, g, causes, linksBelow(causes, walk.Edges))
}

// readEnds is a hop from links to the instances at their ends.
func readEnds() graph.Read {
	return graph.ReadEdges(graph.Out, graph.EdgeMadeBy, graph.EdgeRestates).Then(graph.ReadRecords())
}

// readJudged is a hop from sources to what overstatementsIn reads of them.
func readJudged() graph.Read {
	read := graph.ReadEdges(graph.Out, graph.EdgeReads).Then(graph.ReadRecords(), graph.ReadEdges(graph.In, graph.EdgeReads).ThenVias(graph.ReadRecords()))
	return graph.ReadEdges(graph.In, graph.EdgeJudges).Then(graph.ReadRecords(), read)
}

func walkLinks(ctx context.Context, g *graph.Graph, from []graph.Key, direction graph.Direction, room int) (graph.Walk, error) {
	return g.Store().Walk(ctx, linkWalk(from, direction, room))
}

func linkWalk(from []graph.Key, direction graph.Direction, room int) graph.WalkQuery {
	return graph.WalkQuery{From: from, Direction: direction, Types: Edges(), MaxDepth: room, MaxNodes: len(from) + room}
}

// carry spreads causes along the links that have been read, and some more.
func (t *tracing) carry(ctx context.Context, g *graph.Graph, causes []*Cause, links []graph.Key) error {
	if len(causes) == 0 {
		return nil
	}
	if err := t.load(ctx, g, links); err != nil {
		return err
	}
	if err := t.loadMarked(ctx, g, causes); err != nil {
		return err
	}
	for _, cause := range causes {
		t.spread(cause)
	}
	return nil
}

func correctionsOf(sources []*graph.Source) (causes []*Cause) {
	for _, source := range sources {
		if corrections := Travelling(source); len(corrections) > 0 {
			causes = append(causes, &Cause{Source: source, Corrections: corrections})
		}
	}
	return causes
}

func overstatementsIn(ctx context.Context, g *graph.Graph, keys []graph.Key) (causes []*Cause, err error) {
	var readings, ruled []*graph.Reading
	if err := graph.Together(ctx,
		func() (err error) {
			readings, err = graph.Asserting[graph.Reading](ctx, g, keys, graph.EdgeJudges)
			return err
		},
		func() (err error) { ruled, err = RuledOverstated(ctx, g, keys); return err },
	); err != nil {
		return nil, err
	}
	readings = append(slices.DeleteFunc(readings, func(reading *graph.Reading) bool { return reading.Verdict != graph.Overstates }), ruled...)
	found, err := graph.LoadAll[graph.Instance](ctx, g, graph.Distinct(graph.Keys(readings, func(reading *graph.Reading) graph.Key { return reading.Instance })))
	if err != nil {
		return nil, err
	}
	findings := slices.Collect(maps.Values(found))
	sources, err := graph.LoadAll[graph.Source](ctx, g, graph.Keys(findings, func(finding *graph.Instance) graph.Key { return finding.Source }))
	if err != nil {
		return nil, err
	}
	counts, err := graph.LoadCounts(ctx, g, findings, sources)
	for _, finding := range findings {
		overstating := slices.DeleteFunc(counts[finding.Key].Counted, func(reading *graph.Reading) bool { return reading.Stands() != graph.Overstates })
		if len(overstating) > 0 && finding.Standing != graph.Dismissed {
			causes = append(causes, &Cause{Source: sources[finding.Source], Finding: finding, By: graph.Keys(overstating, overstatedBy)})
		}
	}
	return causes, err
}

// overstatedBy names whoever stands for a reading's verdict, which after a ruling may not be its steward.
func overstatedBy(reading *graph.Reading) graph.Key {
	if reading.Verdict == graph.Overstates {
		return reading.Steward
	}
	return reading.Holder
}

// RuledOverstated lists the readings in some sources that were ruled to be of an overstatement. The ruling
// can outlive them, and then no edge leads to it from the source. Such rulings are few, so all are read.
func RuledOverstated(ctx context.Context, g *graph.Graph, sources []graph.Key) ([]*graph.Reading, error) {
	if len(sources) == 0 {
		return nil, nil
	}
	ruled, err := graph.ReadingsByRuled.All(ctx, g, string(graph.Overstates))
	return slices.DeleteFunc(ruled, func(reading *graph.Reading) bool { return !slices.Contains(sources, reading.Source) }), err
}

// reach gives some nodes, and all that edges lead to from them.
func reach(from []graph.Key, edges []graph.Edge, ends func(graph.Edge) (near, far graph.Key)) map[graph.Key]bool {
	onward, reached := map[graph.Key][]graph.Key{}, map[graph.Key]bool{}
	for _, edge := range edges {
		near, far := ends(edge)
		onward[near] = append(onward[near], far)
	}
	for line := slices.Clone(from); len(line) > 0; line = line[1:] {
		if !reached[line[0]] {
			reached[line[0]], line = true, append(line, onward[line[0]]...)
		}
	}
	return reached
}

// linksBelow lists the links that lie downstream of any cause.
func linksBelow(causes []*Cause, edges []graph.Edge) (links []graph.Key) {
	sources := graph.Keys(causes, func(cause *Cause) graph.Key { return cause.Source.Key })
	below := reach(sources, edges, func(edge graph.Edge) (near, far graph.Key) { return edge.To, edge.From })
	for _, edge := range edges {
		if below[edge.To] {
			links = append(links, edge.Via)
		}
	}
	return links
}

func (t *tracing) load(ctx context.Context, g *graph.Graph, keys []graph.Key) error {
	links, err := loadLinks(ctx, g, keys)
	if err != nil {
		return err
	}
	var ends []graph.Key
	maps.Copy(t.links, links)
	for _, key := range slices.Sorted(maps.Keys(t.links)) {
		if link := t.links[key]; link.Standing != graph.Dismissed {
			t.drawingOn[link.On], ends = append(t.drawingOn[link.On], link), append(ends, link.Instance, link.OnInstance)
		}
	}
	t.instances, err = graph.LoadAll[graph.Instance](ctx, g, graph.Distinct(ends))
	return err
}

func (t *tracing) loadMarked(ctx context.Context, g *graph.Graph, causes []*Cause) error {
	var sources []graph.Key
	for _, cause := range causes {
		if cause.Finding != nil && slices.ContainsFunc(t.drawingOn[cause.Source.Key], func(link *graph.Link) bool { return link.OnAnchor != nil }) {
			sources = append(sources, cause.Source.Key)
		}
	}
	instances, err := graph.Asserting[graph.Instance](ctx, g, graph.Distinct(sources), graph.EdgeInSource)
	for _, instance := range instances {
		t.marked[instance.Source] = append(t.marked[instance.Source], instance)
	}
	return err
}

func (t *tracing) fromUpstream(source graph.Key) []Alarm {
	return distinct(slices.DeleteFunc(t.arrived[source], func(a Alarm) bool { return a.last.link == nil }))
}

// OnSource gives the alarms that reach a source from others, the gravest first. It looks at no more sources than there is room for.
func (way Way) OnSource(ctx context.Context, g *graph.Graph, source graph.Key, room int) (alarms []Alarm, truncated bool, err error) {
	t, err := way(ctx, g, []graph.Key{source}, room)
	if err != nil {
		return nil, false, err
	}
	return t.fromUpstream(source), t.truncated, nil
}

// RaisedBy gives the alarms that a source raises on others, the nearest first.
func RaisedBy(ctx context.Context, g *graph.Graph, source graph.Key, room int) (alarms []Alarm, truncated bool, err error) {
	t, err := traceFrom(ctx, g, source, room)
	if err != nil {
		return nil, false, err
	}
	for _, reached := range slices.Sorted(maps.Keys(t.arrived)) {
		alarms = append(alarms, t.fromUpstream(reached)...)
	}
	slices.SortStableFunc(alarms, func(a, b Alarm) int { return cmp.Or(a.last.depth-b.last.depth, surer(a, b)) })
	return alarms, t.truncated, nil
}

// OnClaims gives the alarms on each of some claims that stand, the gravest first. Their duplicates' instances count.
func (way Way) OnClaims(ctx context.Context, g *graph.Graph, keys []graph.Key, room int) (alarms map[graph.Key][]Alarm, truncated bool, err error) {
	claims, instances, err := InstancesOf(ctx, g, keys)
	if err != nil {
		return nil, false, err
	}
	return way.OnInstances(ctx, g, claims, instances, room)
}

// InstancesOf reads some claims that stand with their duplicates, and the instances of them all.
func InstancesOf(ctx context.Context, g *graph.Graph, keys []graph.Key) (claims graph.Claims, instances []*graph.Instance, err error) {
	if len(keys) == 0 {
		return nil, nil, nil
	}
	stating := graph.ReadEdges(graph.In, graph.EdgeInstanceOf).ThenVias(graph.ReadRecords())
	if err := g.Prefetch(ctx, graph.ReadBeneath(keys).Then(graph.ReadRecords(), graph.ReadEdges(graph.Out, graph.EdgeMergedInto), stating)); err != nil {
		return nil, nil, err
	}
	family, _, err := g.Beneath(ctx, keys)
	if err != nil {
		return nil, nil, err
	}
	if claims, err = graph.LoadClaims(ctx, g, family); err != nil {
		return nil, nil, err
	}
	instances, err = graph.Asserting[graph.Instance](ctx, g, family, graph.EdgeInstanceOf)
	return claims, instances, err
}

// OnInstances gives the alarms that arrive by some instances, by the claim that stands for each one's own.
func (way Way) OnInstances(ctx context.Context, g *graph.Graph, claims graph.Claims, instances []*graph.Instance, room int) (alarms map[graph.Key][]Alarm, truncated bool, err error) {
	t, err := way(ctx, g, graph.Distinct(graph.Keys(instances, func(instance *graph.Instance) graph.Key { return instance.Source })), room)
	if err != nil {
		return nil, false, err
	}
	alarms = map[graph.Key][]Alarm{}
	for _, instance := range instances {
		claim, _ := claims.Standing(instance.Claim)
		for _, a := range t.arrived[instance.Source] {
			if touches, directly := a.reaches(instance); touches && claim != nil {
				a.Instance, a.Direct = instance, directly
				alarms[claim.Key] = append(alarms[claim.Key], a)
			}
		}
	}
	for key := range alarms {
		alarms[key] = distinct(alarms[key])
	}
	return alarms, t.truncated, nil
}

// Everywhere is room for more sources than a graph is expected to link, for work that no one waits on.
const Everywhere = 1_000_000

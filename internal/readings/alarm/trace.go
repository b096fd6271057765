package alarm

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"stemma/internal/graph"
)

// Edges are those along which an alarm can travel.
func Edges() []graph.EdgeType { return []graph.EdgeType{graph.EdgeDrawsOn, graph.EdgeMayDrawOn} }

// tracing is a part of the graph, with the alarms in it.
type tracing struct {
	// drawingOn holds links by the source that they draw on, and instances those at their ends.
	drawingOn map[graph.Key][]*graph.Link
	instances map[graph.Key]*graph.Instance
	// marked holds all the instances of each source that overstates, since a suggestion names its finding only by place.
	marked map[graph.Key][]*graph.Instance
	// arrived holds, by source, every way that a cause came.
	arrived   map[graph.Key][]Alarm
	truncated bool
}

// trace walks from some sources through so many others. Going out it finds the causes upstream;
// coming in, it follows the sources' own. Where there is no cause, it reads no link.
func trace(ctx context.Context, g *graph.Graph, from []graph.Key, direction graph.Direction, room int) (*tracing, error) {
	t := &tracing{drawingOn: map[graph.Key][]*graph.Link{}, marked: map[graph.Key][]*graph.Instance{}, arrived: map[graph.Key][]Alarm{}}
	if len(from) == 0 {
		return t, nil
	}
	walk, err := g.Store().Walk(ctx, graph.WalkQuery{From: from, Direction: direction, Types: Edges(), MaxDepth: room, MaxNodes: len(from) + room})
	if err != nil {
		return nil, fmt.Errorf("trace alarms: %w", err)
	}
	if t.truncated = walk.Truncated; direction == graph.Out {
		from = graph.Keys(walk.Steps, func(step graph.Step) graph.Key { return step.Key })
	}
	causes, err := causesIn(ctx, g, from)
	if err != nil {
		return nil, err
	}
	if err := t.load(ctx, g, linksBelow(causes, walk.Edges)); err != nil {
		return nil, err
	}
	if err := t.loadMarked(ctx, g, causes); err != nil {
		return nil, err
	}
	for _, cause := range causes {
		t.spread(cause)
	}
	return t, nil
}

func causesIn(ctx context.Context, g *graph.Graph, keys []graph.Key) (causes []*Cause, err error) {
	sources, err := graph.LoadAll[graph.Source](ctx, g, keys)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		if corrections := Travelling(source); len(corrections) > 0 {
			causes = append(causes, &Cause{Source: source, Corrections: corrections})
		}
	}
	readings, err := graph.Asserting[graph.Reading](ctx, g, keys, graph.EdgeJudges)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(readings, func(a, b *graph.Reading) int { return cmp.Compare(a.Created, b.Created) })
	overstating := map[graph.Key][]*graph.Reading{}
	for _, reading := range readings {
		if reading.Stands() == graph.Overstates && reading.Counts() {
			overstating[reading.Instance] = append(overstating[reading.Instance], reading)
		}
	}
	findings, err := graph.LoadAll[graph.Instance](ctx, g, slices.Collect(maps.Keys(overstating)))
	for key, finding := range findings {
		if finding.Standing != graph.Dismissed {
			causes = append(causes, &Cause{Source: sources[finding.Source], Finding: finding, Readings: overstating[key]})
		}
	}
	return causes, err
}

// linksBelow lists the links that lie downstream of any cause, in the order of the edges.
func linksBelow(causes []*Cause, edges []graph.Edge) (links []graph.Key) {
	drawing, below := map[graph.Key][]graph.Key{}, map[graph.Key]bool{}
	for _, edge := range edges {
		drawing[edge.To] = append(drawing[edge.To], edge.From)
	}
	for line := graph.Keys(causes, func(cause *Cause) graph.Key { return cause.Source.Key }); len(line) > 0; line = line[1:] {
		if !below[line[0]] {
			below[line[0]], line = true, append(line, drawing[line[0]]...)
		}
	}
	for _, edge := range edges {
		if below[edge.To] {
			links = append(links, edge.Via)
		}
	}
	return links
}

func (t *tracing) load(ctx context.Context, g *graph.Graph, keys []graph.Key) error {
	links, err := graph.LoadAll[graph.Link](ctx, g, keys)
	if err != nil {
		return err
	}
	var ends []graph.Key
	for _, key := range keys {
		if link := links[key]; link != nil && link.Standing != graph.Dismissed {
			t.drawingOn[link.On], ends = append(t.drawingOn[link.On], link), append(ends, link.Instance, link.OnInstance)
		}
	}
	t.instances, err = graph.LoadAll[graph.Instance](ctx, g, distinctKeys(ends))
	return err
}

func (t *tracing) loadMarked(ctx context.Context, g *graph.Graph, causes []*Cause) error {
	var sources []graph.Key
	for _, cause := range causes {
		if cause.Finding != nil && slices.ContainsFunc(t.drawingOn[cause.Source.Key], func(link *graph.Link) bool { return link.OnAnchor != nil }) {
			sources = append(sources, cause.Source.Key)
		}
	}
	instances, err := graph.Asserting[graph.Instance](ctx, g, distinctKeys(sources), graph.EdgeInSource)
	for _, instance := range instances {
		t.marked[instance.Source] = append(t.marked[instance.Source], instance)
	}
	return err
}

func distinctKeys(keys []graph.Key) []graph.Key {
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (t *tracing) fromUpstream(source graph.Key) []Alarm {
	return distinct(slices.DeleteFunc(t.arrived[source], func(a Alarm) bool { return a.last.link == nil }))
}

// OnSource gives the alarms that reach a source from others, the gravest first. It looks at no more sources than there is room for.
func OnSource(ctx context.Context, g *graph.Graph, source graph.Key, room int) (alarms []Alarm, truncated bool, err error) {
	t, err := trace(ctx, g, []graph.Key{source}, graph.Out, room)
	if err != nil {
		return nil, false, err
	}
	return t.fromUpstream(source), t.truncated, nil
}

// RaisedBy gives the alarms that a source raises on others, the nearest first.
func RaisedBy(ctx context.Context, g *graph.Graph, source graph.Key, room int) (alarms []Alarm, truncated bool, err error) {
	t, err := trace(ctx, g, []graph.Key{source}, graph.In, room)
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
func OnClaims(ctx context.Context, g *graph.Graph, keys []graph.Key, room int) (alarms map[graph.Key][]Alarm, truncated bool, err error) {
	alarms = map[graph.Key][]Alarm{}
	if len(keys) == 0 {
		return alarms, false, nil
	}
	family, _, err := g.Beneath(ctx, keys)
	if err != nil {
		return nil, false, err
	}
	claims, err := graph.LoadClaims(ctx, g, family)
	if err != nil {
		return nil, false, err
	}
	instances, err := graph.Asserting[graph.Instance](ctx, g, family, graph.EdgeInstanceOf)
	if err != nil {
		return nil, false, err
	}
	t, err := trace(ctx, g, distinctKeys(graph.Keys(instances, func(instance *graph.Instance) graph.Key { return instance.Source })), graph.Out, room)
	if err != nil {
		return nil, false, err
	}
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

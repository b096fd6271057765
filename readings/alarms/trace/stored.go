package trace

import (
	"cmp"
	"context"
	"slices"

	"stemma/graph"
	"stemma/graph/follow"
)

// Version goes with the stored alarms, which no other version reads.
var Version = follow.VersionOf(Code, graph.Code)

// CursorKey gives the key of the cursor that says how much of the log the stored alarms have taken in.
func CursorKey() graph.Key { return graph.KeyOf(graph.LabelCursor, "alarms") }

// mostArrivals bounds one source's record.
const mostArrivals = 500

// Records traces all that arrives at some sources, and gives the records of those at which something does.
func Records(ctx context.Context, g *graph.Graph, sources []graph.Key) (map[graph.Key]*graph.SourceAlarms, error) {
	t, err := traceTo(ctx, g, sources, Everywhere)
	if err != nil {
		return nil, err
	}
	records := map[graph.Key]*graph.SourceAlarms{}
	for _, source := range sources {
		arrived := t.arrived[source]
		if len(arrived) == 0 {
			continue
		}
		record := &graph.SourceAlarms{Meta: graph.Meta{Key: graph.SourceAlarmsKey(source)}, Source: source, TooMany: len(arrived) > mostArrivals}
		if records[record.Key] = record; record.TooMany {
			continue
		}
		slices.SortStableFunc(arrived, func(a, b Alarm) int { return cmp.Compare(a.Key(), b.Key()) })
		for _, a := range arrived {
			record.Arrivals = append(record.Arrivals, arrivalOf(a))
		}
	}
	return records, nil
}

func arrivalOf(a Alarm) graph.Arrival {
	arrival := graph.Arrival{Cause: a.Source.Key, Suggested: a.last.suggested, Copied: a.last.copied}
	if a.Finding != nil {
		arrival.Finding, arrival.By, arrival.Claim = a.Finding.Key, a.By, a.last.claim
	}
	if path := a.Path(); len(path) > 0 {
		arrival.Path = graph.RecordKeys(path)
	}
	return arrival
}

// A Way finds what arrives at some sources, through no more others than there is room for.
type Way func(ctx context.Context, g *graph.Graph, from []graph.Key, room int) (*tracing, error)

// The ways to find alarms.
var (
	// Afresh follows the links.
	Afresh Way = traceTo
	// Quickly reads the stored alarms if they have taken in the whole log, and otherwise follows the links.
	Quickly Way = func(ctx context.Context, g *graph.Graph, from []graph.Key, room int) (*tracing, error) {
		return recallOrTrace(ctx, g, from, room, func(cursor *graph.Cursor) (bool, error) { return cursor.IsAtEnd(ctx, g, Version()) })
	}
	// AsStored is for whoever has just brought the stored alarms up to date.
	AsStored Way = func(ctx context.Context, g *graph.Graph, from []graph.Key, room int) (*tracing, error) {
		return recallOrTrace(ctx, g, from, room, func(*graph.Cursor) (bool, error) { return true, nil })
	}
)

func recallOrTrace(ctx context.Context, g *graph.Graph, from []graph.Key, room int, trusted func(*graph.Cursor) (bool, error)) (*tracing, error) {
	if len(from) == 0 {
		return newTracing(), nil
	}
	var cursor *graph.Cursor
	var records map[graph.Key]*graph.SourceAlarms
	err := graph.Together(ctx,
		func() (err error) { cursor, err = graph.Find[graph.Cursor](ctx, g, CursorKey()); return err },
		func() (err error) {
			records, err = graph.LoadAll[graph.SourceAlarms](ctx, g, graph.Keys(from, graph.SourceAlarmsKey))
			return err
		},
	)
	if err != nil {
		return nil, err
	}
	// In a session both reads share a round trip. Outside one, the first can spare the second.
	usable := true
	var named namedRecords
	err = graph.Together(ctx,
		func() (err error) { usable, err = trusted(cursor); return err },
		func() error {
			if !usable {
				return nil
			}
			return named.load(ctx, g, records)
		},
	)
	if err != nil {
		return nil, err
	}
	if t, whole := named.tracing(records); usable && whole {
		return t, nil
	}
	return traceTo(ctx, g, from, room)
}

// namedRecords are those that stored alarms name.
type namedRecords struct {
	sources  map[graph.Key]*graph.Source
	findings map[graph.Key]*graph.Instance
	links    map[graph.Key]*graph.Link
}

func (n *namedRecords) load(ctx context.Context, g *graph.Graph, records map[graph.Key]*graph.SourceAlarms) error {
	var keys []graph.Key
	for _, record := range records {
		for _, arrival := range record.Arrivals {
			keys = append(append(keys, arrival.Cause, arrival.Finding), arrival.Path...)
		}
	}
	keys = graph.Distinct(keys)
	return graph.Together(ctx,
		func() (err error) { n.sources, err = graph.LoadAll[graph.Source](ctx, g, keys); return err },
		func() (err error) { n.findings, err = graph.LoadAll[graph.Instance](ctx, g, keys); return err },
		func() (err error) {
			n.links, err = loadLinks(ctx, g, graph.Labelled(keys, graph.LabelLink))
			return err
		},
	)
}

// tracing makes alarms of their records. It is not whole if a record left them out, or names what has ended since.
func (n *namedRecords) tracing(records map[graph.Key]*graph.SourceAlarms) (t *tracing, whole bool) {
	t, causes := newTracing(), map[graph.Key]*Cause{}
	for _, record := range records {
		if record.TooMany {
			return nil, false
		}
		for _, arrival := range record.Arrivals {
			key := cmp.Or(arrival.Finding, arrival.Cause)
			if causes[key] == nil {
				causes[key] = n.cause(arrival)
			}
			last := n.lastHop(arrival)
			if causes[key] == nil || last == nil {
				return nil, false
			}
			t.arrived[record.Source] = append(t.arrived[record.Source], Alarm{Cause: causes[key], last: last})
		}
	}
	return t, true
}

func (n *namedRecords) cause(arrival graph.Arrival) *Cause {
	source, finding := n.sources[arrival.Cause], n.findings[arrival.Finding]
	switch {
	case source == nil:
	case finding != nil:
		return &Cause{Source: source, Finding: finding, By: arrival.By}
	case arrival.Finding == "" && len(Travelling(source)) > 0:
		return &Cause{Source: source, Corrections: Travelling(source)}
	}
	return nil
}

// lastHop links up a stored path. Only the last hop says how the alarm came, since nothing is spread from the others.
func (n *namedRecords) lastHop(arrival graph.Arrival) *hop {
	last := &hop{}
	for _, key := range slices.Backward(arrival.Path) {
		link := n.links[key]
		if link == nil || link.Standing == graph.Dismissed {
			return nil
		}
		last = &hop{link: link, before: last, depth: last.depth + 1}
	}
	last.suggested, last.copied, last.claim = arrival.Suggested, arrival.Copied, arrival.Claim
	return last
}

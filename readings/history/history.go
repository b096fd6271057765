// Package history shows the event log, whole or for one record.
package history

import (
	"context"
	"strconv"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
	"stemma/segment"
)

// Service lists what happened.
type Service struct{ readings.Library }

// Event is one entry of a history.
type Event struct {
	Seq      int64              `json:"seq"`
	At       graph.Time         `json:"at"`
	Kind     graph.EventKind    `json:"kind"`
	Actor    *view.Person       `json:"actor,omitempty" doc:"Absent where Stemma itself acted."`
	Source   *view.SourceName   `json:"source,omitempty"`
	Dispute  graph.Key          `json:"dispute,omitempty"`
	Link     graph.Key          `json:"link,omitempty"`
	On       *view.SourceName   `json:"on,omitempty" doc:"The source that a link draws on."`
	Claim    *view.ClaimSummary `json:"claim,omitempty"`
	Other    *view.ClaimSummary `json:"other_claim,omitempty" doc:"The second claim of a relation or a merge, or the one that an instance left."`
	Account  *view.Person       `json:"account,omitempty" doc:"The account that was made or changed."`
	Instance graph.Key          `json:"instance,omitempty"`
	Stance   graph.Stance       `json:"stance,omitempty" doc:"On an event of a reading or of its dispute, what the instance does with the claim today. The verdicts are about that."`
	Value    string             `json:"value,omitempty"`
	Previous string             `json:"previous,omitempty"`
	Reason   string             `json:"reason,omitempty"`
}

// SourceHistory lists what happened to a source, the latest first.
func (s Service) SourceHistory(ctx context.Context, id, cursor string, limit int) (view.List[Event], error) {
	source, err := s.Graph.FindSource(ctx, id)
	if err != nil {
		return view.List[Event]{}, err
	}
	return About(ctx, s.Library, source.Family(), cursor, limit)
}

// ClaimHistory lists what happened to a claim, the latest first.
func (s Service) ClaimHistory(ctx context.Context, key graph.Key, cursor string, limit int) (view.List[Event], error) {
	family, err := readings.ClaimFamily(ctx, s.Graph, key)
	if err != nil {
		return view.List[Event]{}, err
	}
	return About(ctx, s.Library, family, cursor, limit)
}

// About lists what happened to some records, or to any for none, the latest first.
func About(ctx context.Context, lib readings.Library, about []graph.Key, cursor string, limit int) (view.List[Event], error) {
	before, err := parseCursor(cursor)
	if err != nil {
		return view.List[Event]{}, err
	}
	page, err := lib.Graph.Store().Events(ctx, graph.EventQuery{About: about, After: before, Descending: true, Limit: limit + 1})
	if err != nil {
		return view.List[Event]{}, err
	}
	var list view.List[Event]
	if len(page.Events) > limit {
		page.Events = page.Events[:limit]
		list.Next = strconv.FormatInt(page.Events[limit-1].Seq, 10)
	}
	list.Items, err = showEvents(ctx, lib, page.Events)
	return list, err
}

func showEvent(lookup view.Lookup, record graph.Event) Event {
	event := Event{
		Seq: record.Seq, At: record.At, Kind: record.Kind, Actor: lookup.Person(record.Actor),
		Dispute: record.Subject(graph.LabelDispute), Link: record.Subject(graph.LabelLink), Instance: record.Subject(graph.LabelInstance), Account: lookup.Person(record.Subject(graph.LabelAccount)),
		Value: lookup.Wording(record.Value), Previous: lookup.Wording(record.Previous), Reason: record.Reason,
	}
	event.Value, event.Previous = segment.WithoutReordering(event.Value), segment.WithoutReordering(event.Previous)
	// These are logged with an account's key, so that no name has to be erased from them.
	if named := event.Account; named != nil && record.Kind == graph.EventStewardChanged {
		event.Account, event.Value = nil, named.Name
	} else if named != nil && record.Kind == graph.EventExaminationCommissioned {
		event.Account, event.Value = nil, named.Name+graph.ToExamine+event.Value
	}
	event.Source = lookup.SourceName(record.Subject(graph.LabelSource))
	for _, key := range record.About {
		if on := lookup.Sources[key]; on != nil && event.Link != "" && key != record.Subject(graph.LabelSource) {
			event.On = new(view.SourceNameOf(on))
		}
		if claim := lookup.Claims[key]; claim != nil && event.Claim == nil {
			event.Claim = new(lookup.ClaimSummary(claim))
		} else if claim != nil {
			event.Other = new(lookup.ClaimSummary(claim))
		}
	}
	// What went with a removed source has no page, and the source has one only while it is cited.
	for _, key := range record.About {
		if work := lookup.Sources[key]; work != nil && work.OnlyCited() {
			if event.On, event.Link, event.Dispute, event.Instance = nil, "", "", ""; work.State == graph.SourceUncited {
				event.Source = nil
			}
		}
	}
	return event
}

// ExaminationHistory lists what happened to an examination and its findings, the latest first.
func (s Service) ExaminationHistory(ctx context.Context, key graph.Key, cursor string, limit int) (view.List[Event], error) {
	if _, err := graph.Load[graph.Examination](ctx, s.Graph, key); err != nil {
		return view.List[Event]{}, err
	}
	return About(ctx, s.Library, []graph.Key{key}, cursor, limit)
}

// LinkHistory lists what happened to a link, the latest first.
func (s Service) LinkHistory(ctx context.Context, key graph.Key, cursor string, limit int) (view.List[Event], error) {
	if _, err := graph.Load[graph.Link](ctx, s.Graph, key); err != nil {
		return view.List[Event]{}, err
	}
	return About(ctx, s.Library, []graph.Key{key}, cursor, limit)
}

// parseCursor gives the number of the event before which a page starts, or 0 for the first page.
func parseCursor(cursor string) (int64, error) {
	before, err := strconv.ParseInt(cursor, 10, 64)
	if cursor != "" && (err != nil || before < 1) {
		return 0, graph.ErrBadCursor
	}
	return before, nil
}

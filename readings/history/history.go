package view

import (
	"context"
	"strconv"

	"stemma/graph"
	"stemma/segment"
)

const historyOnPage = 50

// Event is one entry of a history.
type Event struct {
	Seq      int64           `json:"seq"`
	At       graph.Time      `json:"at"`
	Kind     graph.EventKind `json:"kind"`
	Actor    *Person         `json:"actor,omitempty" doc:"Absent where Stemma itself acted."`
	Source   *SourceName     `json:"source,omitempty"`
	Dispute  graph.Key       `json:"dispute,omitempty"`
	Link     graph.Key       `json:"link,omitempty"`
	On       *SourceName     `json:"on,omitempty" doc:"The source that a link draws on."`
	Claim    *ClaimSummary   `json:"claim,omitempty"`
	Other    *ClaimSummary   `json:"other_claim,omitempty" doc:"The second claim of a relation or a merge, or the one that an instance left."`
	Account  *Person         `json:"account,omitempty" doc:"The account that was made or changed."`
	Instance graph.Key       `json:"instance,omitempty"`
	Stance   graph.Stance    `json:"stance,omitempty" doc:"On an event of a reading or of its dispute, what the instance does with the claim today. The verdicts are about that."`
	Value    string          `json:"value,omitempty"`
	Previous string          `json:"previous,omitempty"`
	Reason   string          `json:"reason,omitempty"`
}

// SourceHistory lists what happened to a source, the latest first.
func (r *Reader) SourceHistory(ctx context.Context, id, cursor string, limit int) (List[Event], error) {
	source, err := r.graph.FindSource(ctx, id)
	if err != nil {
		return List[Event]{}, err
	}
	return r.history(ctx, source.Family(), cursor, limit)
}

// ClaimHistory lists what happened to a claim, the latest first.
func (r *Reader) ClaimHistory(ctx context.Context, key graph.Key, cursor string, limit int) (List[Event], error) {
	family, err := r.family(ctx, key)
	if err != nil {
		return List[Event]{}, err
	}
	return r.history(ctx, family, cursor, limit)
}

func (r *Reader) history(ctx context.Context, about []graph.Key, cursor string, limit int) (List[Event], error) {
	query := graph.EventQuery{About: about, Descending: true, Limit: limit + 1}
	if cursor != "" {
		var err error
		if query.After, err = strconv.ParseInt(cursor, 10, 64); err != nil || query.After < 1 {
			return List[Event]{}, graph.ErrBadCursor
		}
	}
	page, err := r.graph.Store().Events(ctx, query)
	if err != nil {
		return List[Event]{}, err
	}
	var list List[Event]
	if len(page.Events) > limit {
		page.Events = page.Events[:limit]
		list.Next = strconv.FormatInt(page.Events[limit-1].Seq, 10)
	}
	list.Items, err = r.events(ctx, page.Events)
	return list, err
}

func (rel related) event(record graph.Event) Event {
	event := Event{
		Seq: record.Seq, At: record.At, Kind: record.Kind, Actor: rel.person(record.Actor),
		Dispute: record.Subject(graph.LabelDispute), Link: record.Subject(graph.LabelLink), Instance: record.Subject(graph.LabelInstance), Account: rel.person(record.Subject(graph.LabelAccount)),
		Value: rel.wording(record.Value), Previous: rel.wording(record.Previous), Reason: record.Reason,
	}
	event.Value, event.Previous = segment.WithoutReordering(event.Value), segment.WithoutReordering(event.Previous)
	// These are logged with an account's key, so that no name has to be erased from them.
	if named := event.Account; named != nil && record.Kind == graph.EventStewardChanged {
		event.Account, event.Value = nil, named.Name
	} else if named != nil && record.Kind == graph.EventExaminationCommissioned {
		event.Account, event.Value = nil, named.Name+graph.ToExamine+event.Value
	}
	if source := rel.sources[record.Subject(graph.LabelSource)]; source != nil {
		event.Source = new(sourceName(source))
	}
	for _, key := range record.About {
		if on := rel.sources[key]; on != nil && event.Link != "" && key != record.Subject(graph.LabelSource) {
			event.On = new(sourceName(on))
		}
		if claim := rel.claims[key]; claim != nil && event.Claim == nil {
			event.Claim = new(rel.claimSummary(claim))
		} else if claim != nil {
			event.Other = new(rel.claimSummary(claim))
		}
	}
	// What went with a removed source has no page, and the source has one only while it is cited.
	for _, key := range record.About {
		if work := rel.sources[key]; work != nil && work.OnlyCited() {
			if event.On, event.Link, event.Dispute, event.Instance = nil, "", "", ""; work.State == graph.SourceUncited {
				event.Source = nil
			}
		}
	}
	return event
}

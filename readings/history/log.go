package history

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
)

// Events is a stretch of the log, the oldest first.
type Events struct {
	Items []Event `json:"items" nullable:"false"`
	Next  string  `json:"next" doc:"The cursor to go on from. It is never empty, since the log goes on."`
}

// EventsAfter gives the events that follow a cursor, and waits a while for one if there is none.
func (s Service) EventsAfter(ctx context.Context, cursor string, limit int, patience time.Duration) (Events, error) {
	after, err := strconv.ParseInt(cmp.Or(cursor, "0"), 10, 64)
	if err != nil || after < 0 {
		return Events{}, graph.ErrBadCursor
	}
	var page graph.EventPage
	if err := s.Graph.Await(ctx, patience, func() (_ bool, err error) {
		page, err = s.Graph.Store().Events(ctx, graph.EventQuery{After: after, Limit: limit})
		return len(page.Events) > 0, err
	}); err != nil {
		return Events{}, err
	}
	if len(page.Events) > 0 {
		after = page.Events[len(page.Events)-1].Seq
	}
	items, err := showEvents(ctx, s.Library, page.Events)
	return Events{Items: items, Next: strconv.FormatInt(after, 10)}, err
}

func showEvents(ctx context.Context, lib readings.Library, records []graph.Event) ([]Event, error) {
	var keys []graph.Key
	for _, event := range records {
		keys = append(append(keys, event.Actor), event.About...)
	}
	// Only a verdict needs its instance.
	keys = slices.DeleteFunc(keys, func(key graph.Key) bool { return key.Label() == graph.LabelInstance })
	rel, instances, err := view.LoadLookupWithInstances(ctx, lib, append(keys, graph.Keys(records, judgedInstance)...))
	return view.Each(records, func(record graph.Event) Event {
		event := showEvent(rel, record)
		if instance := instances[judgedInstance(record)]; instance != nil {
			event.Stance = rel.Stance(instance)
			// The stance is towards the claim that stands, so a wording that says the opposite must not go with it.
			if claim, opposite := rel.Claims.Standing(record.Subject(graph.LabelClaim)); opposite {
				event.Claim = new(rel.ClaimSummary(claim))
			}
		}
		return event
	}), err
}

// judgedInstance gives the instance whose reading an event is about, or "".
func judgedInstance(record graph.Event) graph.Key {
	if record.Subject(graph.LabelReading) == "" {
		return ""
	}
	return record.Subject(graph.LabelInstance)
}

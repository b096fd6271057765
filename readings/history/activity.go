package history

import (
	"context"
	"strconv"

	"stemma/graph"
	"stemma/readings/view"
)

// The log has no index by actor, so one page of people's work looks through a bounded stretch of it.
const (
	activityBatch   = 500
	activityBatches = 8
)

// Activity lists what happened anywhere, the latest first.
func (s Service) Activity(ctx context.Context, cursor string, limit int) (view.List[Event], error) {
	return About(ctx, s.Library, nil, cursor, limit)
}

// PeoplesActivity is Activity without the work of programs and models.
// After a long run of theirs a page is short or empty, and its Next leads on.
func (s Service) PeoplesActivity(ctx context.Context, cursor string, limit int) (list view.List[Event], err error) {
	var before int64
	if cursor != "" {
		if before, err = strconv.ParseInt(cursor, 10, 64); err != nil || before < 1 {
			return list, graph.ErrBadCursor
		}
	}
	var events []graph.Event
	for range activityBatches {
		var found []graph.Event
		if found, before, err = s.peoplesEvents(ctx, before); err != nil {
			return list, err
		}
		if events = append(events, found...); len(events) > limit {
			events, before = events[:limit], events[limit-1].Seq
			break
		}
		if before == 0 {
			break
		}
	}
	if before > 0 {
		list.Next = strconv.FormatInt(before, 10)
	}
	list.Items, err = showEvents(ctx, s.Library, events)
	return list, err
}

// peoplesEvents looks through one stride of the log, and says where it ended: 0 at the log's beginning.
func (s Service) peoplesEvents(ctx context.Context, before int64) (events []graph.Event, reached int64, err error) {
	page, err := s.Graph.Store().Events(ctx, graph.EventQuery{After: before, Descending: true, Limit: activityBatch})
	if err != nil {
		return nil, 0, err
	}
	actors, err := graph.LoadAll[graph.Account](ctx, s.Graph, graph.Keys(page.Events, func(event graph.Event) graph.Key { return event.Actor }))
	for _, event := range page.Events {
		if actor := actors[event.Actor]; actor != nil && !actor.Model {
			events = append(events, event)
		}
	}
	if n := len(page.Events); n > 0 && page.Events[n-1].Seq > 1 {
		reached = page.Events[n-1].Seq
	}
	return events, reached, err
}

package view

import (
	"context"
	"strconv"

	"stemma/graph"
)

// The log has no index by actor, so one page of people's work looks through a bounded stretch of it.
const (
	activityStride  = 500
	activityStrides = 8
)

// Activity lists what happened anywhere, the latest first.
func (r *Reader) Activity(ctx context.Context, cursor string, limit int) (List[Event], error) {
	return r.history(ctx, nil, cursor, limit)
}

// PeoplesActivity is Activity without the work of programs and models.
// After a long run of theirs a page is short or empty, and its Next leads on.
func (r *Reader) PeoplesActivity(ctx context.Context, cursor string, limit int) (list List[Event], err error) {
	var before int64
	if cursor != "" {
		if before, err = strconv.ParseInt(cursor, 10, 64); err != nil || before < 1 {
			return list, graph.ErrBadCursor
		}
	}
	var events []graph.Event
	for range activityStrides {
		var found []graph.Event
		if found, before, err = r.peoplesEvents(ctx, before); err != nil {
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
	list.Items, err = r.events(ctx, events)
	return list, err
}

// peoplesEvents looks through one stride of the log, and says where it ended: 0 at the log's beginning.
func (r *Reader) peoplesEvents(ctx context.Context, before int64) (events []graph.Event, reached int64, err error) {
	page, err := r.graph.Store().Events(ctx, graph.EventQuery{After: before, Descending: true, Limit: activityStride})
	if err != nil {
		return nil, 0, err
	}
	actors, err := graph.LoadAll[graph.Account](ctx, r.graph, graph.Keys(page.Events, func(event graph.Event) graph.Key { return event.Actor }))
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

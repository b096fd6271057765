package operations

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
)

// Tasks reads the caller's queue. It reflects all that was done before the call.
func (s *Site) Tasks(ctx context.Context, caller readings.Caller, query view.QueueQuery) (view.Queue, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return view.Queue{}, err
	}
	if err := s.Queue.CatchUp(ctx); err != nil {
		return view.Queue{}, err
	}
	return s.Views.Queue(ctx, caller.Key(), query)
}

// Activity lists recent events: all of them, or with by set to "people" only theirs.
func (s *Site) Activity(ctx context.Context, by, cursor string, limit int) (view.List[view.Event], error) {
	switch by {
	case "":
		return s.Views.Activity(ctx, cursor, limit)
	case ByPeople:
		return s.Views.PeoplesActivity(ctx, cursor, limit)
	}
	return view.List[view.Event]{}, readings.Invalid("by", "Leave out the parameter by, or set it to %s.", ByPeople)
}

// ByPeople leaves the work of programs and models out of the activity.
const ByPeople = "people"

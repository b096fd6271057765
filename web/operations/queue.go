package operations

import (
	"context"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/history"
	"stemma/readings/tasks"
	"stemma/readings/view"
)

// ListTasks reads the caller's queue. It reflects all that was done before the call.
func (s *Site) ListTasks(ctx context.Context, caller readings.Caller, query tasks.QueueQuery) (tasks.Queue, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return tasks.Queue{}, err
	}
	if err := s.Followers.Tasks.CatchUp(ctx); err != nil {
		return tasks.Queue{}, err
	}
	return s.Tasks.Queue(ctx, caller.Key(), query)
}

// Activity lists recent events: all of them, or with by set to "people" only theirs.
func (s *Site) Activity(ctx context.Context, by, cursor string, limit int) (view.List[history.Event], error) {
	switch by {
	case "":
		return s.History.Activity(ctx, cursor, limit)
	case ByPeople:
		return s.History.PeoplesActivity(ctx, cursor, limit)
	}
	return view.List[history.Event]{}, readings.Invalid("by", "Leave out the parameter by, or set it to %s.", ByPeople)
}

// ByPeople leaves the work of programs and models out of the activity.
const ByPeople = "people"

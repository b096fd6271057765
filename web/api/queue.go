package api

import (
	"context"
	"net/http"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/history"
	"stemma/readings/tasks"
	"stemma/readings/view"
	"stemma/web/operations"
)

type queueInput struct {
	Show tasks.Show `query:"show" default:"everything" doc:"relevant keeps what bears on your claims and collections, the most consequential first, as the page does. everything keeps all."`
	InCollection
	Scope  tasks.Scope    `query:"scope" doc:"Only your own tasks (mine), or only those that any steward may take (anyone)."`
	Kind   graph.TaskKind `query:"kind" doc:"Only tasks of this kind: unread, suggestion, request, another_look or dispute."`
	Source string         `query:"source" doc:"Only tasks in the source with this id."`
	Paging
}

type activityInput struct {
	By string `query:"by" doc:"people leaves out programs and models. A page may then be short or empty, and still have a next."`
	Paging
}

func (a *api) queueRoutes() {
	handle(a, route{method: http.MethodGet, path: "/queue", id: "list-queue", summary: "List your tasks and then anyone's, each the latest first", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *queueInput) (tasks.Queue, error) {
			return a.ListTasks(ctx, caller, tasks.QueueQuery{Show: in.Show, Collection: in.Collection, Scope: in.Scope, Kind: in.Kind, Source: in.Source, Cursor: in.Cursor, Limit: in.Limit})
		})
	handle(a, route{method: http.MethodPost, path: "/queue/decisions", id: "decide-suggestions", summary: "Accept or dismiss many suggestions; one that is refused holds up no other", role: graph.RoleSteward},
		func(ctx context.Context, caller readings.Caller, in *sent[operations.Decisions]) (operations.Decided, error) {
			return a.Decide(ctx, caller, in.Body)
		})
	handle(a, route{method: http.MethodGet, path: "/activity", id: "list-activity", summary: "List what happened anywhere, the latest first"},
		func(ctx context.Context, _ readings.Caller, in *activityInput) (view.List[history.Event], error) {
			return a.Activity(ctx, in.By, in.Cursor, in.Limit)
		})
}

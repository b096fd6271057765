package tasks

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"stemma/graph"
)

// Priority says how much hangs on a task.
type Priority string

// The priorities.
const (
	// PriorityUrgent is news that may change what a claim is worth, or a dispute that waits.
	PriorityUrgent Priority = "urgent"
	// PriorityWork is reading and reviewing.
	PriorityWork       Priority = "work"
	PrioritySuggestion Priority = "suggestion"
)

var priorities = []Priority{PriorityUrgent, PriorityWork, PrioritySuggestion}

// reasonsByPriority lists each priority's reasons, the most consequential first.
var reasonsByPriority = map[Priority][]graph.TaskReason{
	PriorityUrgent: {
		graph.ReasonNewSourceDisagrees, graph.ReasonRestsOnCorrected, graph.ReasonYourMove, graph.ReasonRestsOnOverstated, graph.ReasonQuoteLost, graph.ReasonQuoteChanged,
		graph.ReasonOutdatedAssessment, graph.ReasonReworded, graph.ReasonJudgeWanted, graph.ReasonDisputeEnded,
	},
	PriorityWork:       {graph.ReasonOpenExamination, graph.ReasonOpenRequest, graph.ReasonFlaggedLink, graph.ReasonUnreadBySteward, graph.ReasonUnreadByAnyone},
	PrioritySuggestion: {graph.ReasonNewSourceAgrees, graph.ReasonSuggestedReading, graph.ReasonSuggestedMatch, graph.ReasonSuggestedLink, graph.ReasonSuggestedInstance},
}

// priorityOf takes a reason that is not listed for urgent, so that it cannot be buried.
func priorityOf(reason graph.TaskReason) Priority {
	for priority, reasons := range reasonsByPriority {
		if slices.Contains(reasons, reason) {
			return priority
		}
	}
	return PriorityUrgent
}

// position is a task's place in a queue that is sorted on reading. As a cursor, it holds when tasks before it are done.
type position struct {
	Priority int    `json:"p"`
	Scope    int    `json:"s"`
	Reason   int    `json:"r"`
	Entered  string `json:"e"`
	Source   string `json:"i"`
	Rank     int    `json:"n"`
	Order    string `json:"o"`
}

func positionOf(task *graph.Task, show Show) position {
	entered, _, _ := strings.Cut(task.Order, " ")
	at := position{Scope: slices.Index(Scopes(), scopeOf(task)), Entered: entered, Source: string(task.Source), Rank: task.Rank, Order: task.Order}
	if show == ShowRelevant {
		priority := priorityOf(task.Reason)
		at.Priority, at.Reason = slices.Index(priorities, priority), slices.Index(reasonsByPriority[priority], task.Reason)
	}
	return at
}

func (a position) compare(b position) int {
	return cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Reason, b.Reason),
		cmp.Compare(b.Entered, a.Entered), cmp.Compare(a.Source, b.Source), cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.Order, b.Order))
}

// sortedPage gives the page of some tasks that a query asks for.
func sortedPage(tasks []*graph.Task, query QueueQuery) (page graph.Page[graph.Task], err error) {
	var after *position
	if query.Cursor != "" {
		encoded, err := base64.RawURLEncoding.DecodeString(query.Cursor)
		if err != nil || json.Unmarshal(encoded, &after) != nil {
			return page, graph.ErrBadCursor
		}
	}
	at := make(map[*graph.Task]position, len(tasks))
	for _, task := range tasks {
		at[task] = positionOf(task, query.Show)
		if slices.Contains(query.scopes(), scopeOf(task)) && cmp.Or(query.Kind, task.Kind) == task.Kind && (after == nil || after.compare(at[task]) < 0) {
			page.Items = append(page.Items, task)
		}
	}
	slices.SortFunc(page.Items, func(a, b *graph.Task) int { return at[a].compare(at[b]) })
	if limit := max(query.Limit, 1); len(page.Items) > limit {
		encoded, err := json.Marshal(at[page.Items[limit-1]])
		return graph.Page[graph.Task]{Items: page.Items[:limit], Next: base64.RawURLEncoding.EncodeToString(encoded)}, err
	}
	return page, nil
}

func scopeOf(task *graph.Task) Scope {
	if task.For == graph.Anyone {
		return ScopeAnyone
	}
	return ScopeMine
}

package graph

import "strconv"

// Task is one entry of the work queue. It follows from other records, and can be made again from them.
type Task struct {
	Meta
	// Subject is the record to work on.
	Subject Key        `json:"subject"`
	For     Assignee   `json:"for"`
	Kind    TaskKind   `json:"kind"`
	Reason  TaskReason `json:"reason"`
	// Cause is the record that raised the task, where that is not the subject.
	Cause  Key `json:"cause,omitempty"`
	Source Key `json:"source,omitempty"`
	// Rank is that of a suggested instance among its source's findings, if it has one.
	Rank int `json:"rank,omitempty"`
	// Order sorts by the time of entry, and keeps a source's tasks of one moment together.
	Order string `json:"order"`
}

// Assignee is an account's key, or Anyone.
type Assignee string

// Anyone is the assignee of work that is no one steward's.
const Anyone Assignee = "anyone"

// AssigneeOf gives Anyone for no account.
func AssigneeOf(account Key) Assignee {
	if account == "" {
		return Anyone
	}
	return Assignee(account)
}

// TaskKind is a sort of work, by which the queue is counted and filtered.
type TaskKind string

// The kinds of task.
const (
	TaskUnread      TaskKind = "unread"
	TaskSuggestion  TaskKind = "suggestion"
	TaskRequest     TaskKind = "request"
	TaskAnotherLook TaskKind = "another_look"
	TaskDispute     TaskKind = "dispute"
)

// TaskKinds lists every kind of task.
func TaskKinds() []TaskKind {
	return []TaskKind{TaskUnread, TaskSuggestion, TaskRequest, TaskAnotherLook, TaskDispute}
}

// TaskReason says why a task is there.
type TaskReason string

// The reasons.
const (
	ReasonUnreadBySteward    TaskReason = "unread_by_steward"
	ReasonUnreadByAnyone     TaskReason = "unread_by_anyone"
	ReasonSuggestedInstance  TaskReason = "suggested_instance"
	ReasonSuggestedReading   TaskReason = "suggested_reading"
	ReasonSuggestedLink      TaskReason = "suggested_link"
	ReasonFlaggedLink        TaskReason = "flagged_link"
	ReasonSuggestedMatch     TaskReason = "suggested_match"
	ReasonOpenRequest        TaskReason = "open_request"
	ReasonOpenExamination    TaskReason = "open_examination"
	ReasonOutdatedAssessment TaskReason = "outdated_assessment"
	ReasonReworded           TaskReason = "reworded"
	ReasonQuoteLost          TaskReason = "quote_lost"
	ReasonQuoteChanged       TaskReason = "quote_changed"
	ReasonRestsOnCorrected   TaskReason = "rests_on_corrected"
	ReasonRestsOnOverstated  TaskReason = "rests_on_overstated"
	ReasonYourMove           TaskReason = "your_move"
	ReasonJudgeWanted        TaskReason = "judge_wanted"
	ReasonDisputeEnded       TaskReason = "dispute_ended"
)

// IsAlarm reports a task that news from upstream raised.
func (r TaskReason) IsAlarm() bool {
	return r == ReasonRestsOnCorrected || r == ReasonRestsOnOverstated
}

// TaskKey gives the key of a subject's nth task. They are numbered from 0 without gaps,
// so that the tasks of many subjects can be read together, though no edge may name them.
func TaskKey(subject Key, n int) Key { return KeyOf(LabelTask, string(subject), strconv.Itoa(n)) }

// Listings of an assignee's tasks, oldest first.
var (
	TasksByAssignee      = taskListing("tasks_by_assignee", "for")
	TasksByKind          = taskListing("tasks_by_kind", "for", "kind")
	TasksBySource        = taskListing("tasks_by_source", "for", "source")
	TasksBySourceAndKind = taskListing("tasks_by_source_and_kind", "for", "source", "kind")
)

func taskListing(name string, equal ...string) Listing[Task] {
	return listing[Task](Index{Name: name, Equal: equal, Sort: "order"})
}

// TaskCounts counts tasks by assignee and kind.
type TaskCounts map[Assignee]map[TaskKind]int

// Add counts a task in, or with -1 out.
func (c TaskCounts) Add(task *Task, by int) {
	if c[task.For] == nil {
		c[task.For] = map[TaskKind]int{}
	}
	c[task.For][task.Kind] += by
}

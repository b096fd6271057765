package tasks

import "stemma/graph"

// ofAnswer gives one task to a row of a kept question that nobody has decided on. It asks for no reading until it is accepted.
func (n needs) ofAnswer(instance *graph.Instance, stance graph.Stance, claim *graph.Claim) {
	if instance.Follows() {
		return
	}
	task := graph.Task{Subject: instance.Key, Source: instance.Source, For: graph.AssigneeOf(claim.Steward), Kind: graph.TaskSuggestion, Reason: graph.ReasonSuggestedInstance}
	switch {
	case instance.New && stance.Disagrees():
		task.Kind, task.Reason = graph.TaskAnotherLook, graph.ReasonNewSourceDisagrees
	case instance.New && stance == graph.Affirms:
		task.Reason = graph.ReasonNewSourceAgrees
	}
	n.add(instance.Created, task)
}

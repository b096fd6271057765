package tasks

import (
	"context"
	"slices"

	"stemma/graph"
)

// need is a task that ought to exist. since is unset where no record says when the need arose.
type need struct {
	graph.Task
	since graph.Time
}

// needs holds them by subject.
type needs map[graph.Key][]need

func (n needs) add(since graph.Time, task graph.Task) {
	n[task.Subject] = append(n[task.Subject], need{Task: task, since: since})
}

// needsOf applies the rules. Each picks the subjects of its own kind, and reads them all together.
func needsOf(ctx context.Context, g *graph.Graph, subjects []graph.Key) (needs, error) {
	n := needs{}
	for _, rule := range []func(context.Context, *graph.Graph, []graph.Key) error{n.ofInstances, n.ofLinks, n.ofClaims, n.ofMatches, n.ofRequests, n.ofExaminations, n.ofAlarms, n.ofDisputes} {
		if err := rule(ctx, g, subjects); err != nil {
			return nil, err
		}
	}
	return n, n.handOn(ctx, g)
}

func (n needs) ofInstances(ctx context.Context, g *graph.Graph, subjects []graph.Key) error {
	instances, err := graph.LoadAll[graph.Instance](ctx, g, subjects)
	if err != nil {
		return err
	}
	readings, err := graph.Asserting[graph.Reading](ctx, g, labelled(subjects, graph.LabelInstance), graph.EdgeReads)
	if err != nil {
		return err
	}
	var claimKeys, sourceKeys, stewards []graph.Key
	for _, instance := range instances {
		claimKeys = append(claimKeys, instance.Claim)
	}
	current := map[graph.Key][]*graph.Reading{}
	for _, reading := range readings {
		if reading.State == graph.ReadingCurrent && reading.Standing != graph.Dismissed {
			current[reading.Instance] = append(current[reading.Instance], reading)
			sourceKeys = append(sourceKeys, instances[reading.Instance].Source)
			stewards = append(stewards, reading.Steward)
		}
	}
	claims, err := graph.LoadClaims(ctx, g, claimKeys)
	if err != nil {
		return err
	}
	sources, err := graph.LoadAll[graph.Source](ctx, g, sourceKeys)
	if err != nil {
		return err
	}
	for _, claim := range claims {
		stewards = append(stewards, claim.Steward)
	}
	gone, err := awayAmong(ctx, g, stewards)
	if err != nil {
		return err
	}
	for key, instance := range instances {
		if claim, _ := claims.Standing(instance.Claim); claim != nil && instance.Standing != graph.Dismissed {
			if _, stance := claims.Stated(instance); instance.IsAnswer() && instance.Standing == graph.Suggested {
				n.ofAnswer(instance, stance, gone.vacated(claim))
			} else {
				n.ofInstance(instance, gone.vacated(claim), current[key])
			}
			for _, reading := range current[key] {
				if !gone.relieved(reading, current[key]) {
					n.ofReading(reading, instance, claim, sources[instance.Source])
				}
			}
		}
	}
	return nil
}

func (n needs) ofInstance(instance *graph.Instance, claim *graph.Claim, current []*graph.Reading) {
	add := func(since graph.Time, kind graph.TaskKind, reason graph.TaskReason) {
		n.add(since, graph.Task{Subject: instance.Key, Source: instance.Source, Rank: instance.Rank, For: graph.AssigneeOf(claim.Steward), Kind: kind, Reason: reason})
	}
	if instance.Follows() {
		return
	}
	if instance.Standing == graph.Suggested {
		add(instance.Created, graph.TaskSuggestion, graph.ReasonSuggestedInstance)
	}
	bySteward := func(reading *graph.Reading) bool { return reading.Steward == claim.Steward }
	switch {
	case instance.Voice != graph.Own:
	case claim.Steward != "" && !slices.ContainsFunc(current, bySteward):
		add("", graph.TaskUnread, graph.ReasonUnreadBySteward)
	case claim.Steward == "" && instance.Standing == graph.Accepted && !slices.ContainsFunc(current, (*graph.Reading).Counts):
		add("", graph.TaskUnread, graph.ReasonUnreadByAnyone)
	}
}

func (n needs) ofReading(reading *graph.Reading, instance *graph.Instance, claim *graph.Claim, source *graph.Source) {
	add := func(since graph.Time, steward graph.Key, kind graph.TaskKind, reason graph.TaskReason) {
		n.add(since, graph.Task{Subject: instance.Key, Cause: reading.Key, Source: instance.Source, For: graph.AssigneeOf(steward), Kind: kind, Reason: reason})
	}
	if reading.Standing == graph.Suggested {
		add(reading.Created, claim.Steward, graph.TaskSuggestion, graph.ReasonSuggestedReading)
		return
	}
	if reading.Wording != claim.Wording {
		add("", reading.Steward, graph.TaskAnotherLook, graph.ReasonReworded)
	}
	if reading.QuoteChanged(instance, source) {
		reason := graph.ReasonQuoteLost
		if _, found := instance.AnchorIn(source.CurrentText); found {
			reason = graph.ReasonQuoteChanged
		}
		add("", reading.Steward, graph.TaskAnotherLook, reason)
	}
}

func (n needs) ofClaims(ctx context.Context, g *graph.Graph, subjects []graph.Key) error {
	claims, err := graph.LoadAll[graph.Claim](ctx, g, subjects)
	for key, claim := range claims {
		if claim.Outdated && claim.Steward != "" && claim.Stands() {
			n.add("", graph.Task{Subject: key, For: graph.AssigneeOf(claim.Steward), Kind: graph.TaskAnotherLook, Reason: graph.ReasonOutdatedAssessment})
		}
	}
	return err
}

func (n needs) ofRequests(ctx context.Context, g *graph.Graph, subjects []graph.Key) error {
	requests, err := graph.LoadAll[graph.Request](ctx, g, subjects)
	for key, request := range requests {
		if request.State == graph.RequestOpen {
			n.add(request.Created, graph.Task{Subject: key, Source: request.Source, For: graph.Anyone, Kind: graph.TaskRequest, Reason: graph.ReasonOpenRequest})
		}
	}
	return err
}

func (n needs) ofExaminations(ctx context.Context, g *graph.Graph, subjects []graph.Key) error {
	examinations, err := graph.LoadAll[graph.Examination](ctx, g, subjects)
	for key, examination := range examinations {
		if examination.State == graph.ExaminationOpen {
			n.add(examination.Created, graph.Task{
				Subject: key, Source: examination.Source, For: graph.AssigneeOf(examination.Steward), Kind: graph.TaskRequest, Reason: graph.ReasonOpenExamination,
			})
		}
	}
	return err
}

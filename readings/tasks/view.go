package view

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"stemma/graph"
)

// Task is one entry of the queue.
type Task struct {
	Subject  graph.Key        `json:"subject" doc:"The instance, link, claim, match, request, examination or dispute to work on."`
	Scope    Scope            `json:"scope"`
	Kind     graph.TaskKind   `json:"kind"`
	Reason   graph.TaskReason `json:"reason"`
	Why      string           `json:"why" doc:"The reason, in a sentence."`
	Cause    graph.Key        `json:"cause,omitempty" doc:"The reading, the corrected source or the overstated instance that raised it, if one did."`
	Source   *SourceName      `json:"source,omitempty"`
	Instance *Instance        `json:"instance,omitempty"`
	Claim    *ClaimSummary    `json:"claim,omitempty" doc:"The claim to assess again, or that an examination is for."`
	Link     *Link            `json:"link,omitempty"`
	Match    *Match           `json:"match,omitempty"`
	Dispute  *DisputeSummary  `json:"dispute,omitempty"`
	Brief    string           `json:"brief,omitempty" doc:"Of a request or an examination, in Markdown."`
	Alarm    *Alarm           `json:"alarm,omitempty" doc:"What reached the claim from upstream, and by which path."`
	By       *Person          `json:"by,omitempty" doc:"Who made the request."`
}

var taskReasons = map[graph.TaskReason]string{
	graph.ReasonUnreadBySteward:    "You steward this claim, and have not read this instance.",
	graph.ReasonUnreadByAnyone:     "Nobody has read this instance, and its claim has no steward at work.",
	graph.ReasonSuggestedInstance:  "Nobody has accepted or dismissed this instance.",
	graph.ReasonSuggestedReading:   "A model’s reading waits for a person’s answer.",
	graph.ReasonSuggestedLink:      "A model’s link waits for a person’s answer.",
	graph.ReasonFlaggedLink:        "This sentence may not say what the source that it draws on says.",
	graph.ReasonSuggestedMatch:     "These two may be one claim.",
	graph.ReasonOpenRequest:        "Nobody has taken up this request for a review.",
	graph.ReasonOpenExamination:    "Your examination is still open.",
	graph.ReasonOutdatedAssessment: "The readings have changed since this claim was assessed.",
	graph.ReasonReworded:           "The claim’s wording has changed since your reading.",
	graph.ReasonQuoteLost:          "The quote that you read is not found in the source’s current text.",
	graph.ReasonQuoteChanged:       "The source’s current text has changed the quote’s sentence, or something that you weighed.",
	graph.ReasonRestsOnCorrected:   "This claim rests on a work that was corrected, questioned or taken back.",
	graph.ReasonRestsOnOverstated:  "This claim rests on a finding that was read as overstated.",
	graph.ReasonYourMove:           "It is your move in this dispute.",
	graph.ReasonJudgeWanted:        "This dispute needs a judge who is no party to it.",
	graph.ReasonDisputeEnded:       "A dispute that you took part in has ended.",
}

// handedOnReasons word the tasks that are anyone's only because their steward is away.
var handedOnReasons = map[graph.TaskReason]string{
	graph.ReasonOpenExamination:    "This examination is open, and its examiner is away. Close it, or give its request back.",
	graph.ReasonOutdatedAssessment: "The readings have changed since this claim was assessed, and its steward is away. Take the claim to assess it again.",
	graph.ReasonReworded:           "The claim’s wording has changed since it was read by a steward who is away. Record a reading of your own.",
	graph.ReasonQuoteLost:          "The quote is not found in the source’s current text, and the steward who read it is away. Record a reading of your own.",
	graph.ReasonQuoteChanged:       "The source’s text has changed since it was read by a steward who is away. Record a reading of your own.",
}

// taskSubjects holds what a page of tasks is about.
type taskSubjects struct {
	related
	instances    map[graph.Key]*Instance
	links        map[graph.Key]*Link
	matches      map[graph.Key]*Match
	disputes     map[graph.Key]*DisputeSummary
	requests     map[graph.Key]*graph.Request
	examinations map[graph.Key]*graph.Examination
}

func (r *Reader) tasks(ctx context.Context, records []*graph.Task) (_ []Task, err error) {
	var s taskSubjects
	var keys []graph.Key
	for _, record := range records {
		keys = append(keys, record.Subject, record.Source)
	}
	if s.instances, err = r.instancesAmong(ctx, keys); err != nil {
		return nil, err
	}
	if s.links, err = r.linksAmong(ctx, keys); err != nil {
		return nil, err
	}
	if s.matches, err = r.matchesAmong(ctx, keys); err != nil {
		return nil, err
	}
	if s.disputes, err = r.disputesAmong(ctx, keys); err != nil {
		return nil, err
	}
	if s.requests, err = graph.LoadAll[graph.Request](ctx, r.graph, keys); err != nil {
		return nil, err
	}
	if s.examinations, err = graph.LoadAll[graph.Examination](ctx, r.graph, keys); err != nil {
		return nil, err
	}
	for _, request := range s.requests {
		keys = append(keys, request.By)
	}
	for _, examination := range s.examinations {
		keys = append(keys, examination.Claim)
	}
	if s.related, err = r.relate(ctx, keys); err != nil {
		return nil, err
	}
	tasks := each(records, s.task)
	return tasks, r.addAlarms(ctx, tasks)
}

func (r *Reader) instancesAmong(ctx context.Context, keys []graph.Key) (map[graph.Key]*Instance, error) {
	records, err := graph.LoadAll[graph.Instance](ctx, r.graph, keys)
	if err != nil {
		return nil, err
	}
	instances, err := r.withReadings(ctx, slices.Collect(maps.Values(records)))
	byKey := make(map[graph.Key]*Instance, len(instances))
	for _, instance := range instances {
		byKey[instance.ID] = &instance
	}
	return byKey, err
}

func (s taskSubjects) task(record *graph.Task) Task {
	task := Task{
		Subject: record.Subject, Scope: ScopeMine, Kind: record.Kind, Reason: record.Reason, Why: taskReasons[record.Reason],
		Cause: record.Cause, Instance: s.instances[record.Subject], Link: s.links[record.Subject], Match: s.matches[record.Subject],
		Dispute: s.disputes[record.Subject],
	}
	if record.For == graph.Anyone {
		task.Scope, task.Why = ScopeAnyone, cmp.Or(handedOnReasons[record.Reason], task.Why)
	}
	if source := s.sources[record.Source]; source != nil {
		task.Source = new(sourceName(source))
	}
	if request := s.requests[record.Subject]; request != nil {
		task.Brief, task.By = request.Brief, s.person(request.By)
	}
	claimKey := record.Subject
	if examination := s.examinations[record.Subject]; examination != nil {
		task.Brief, claimKey = examination.Brief, examination.Claim
	}
	if claim, _ := s.claims.Standing(claimKey); claim != nil {
		task.Claim = new(s.claimSummary(claim))
	}
	return task
}

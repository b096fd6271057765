package view

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// ModelJob is what a model was asked for, and how far it has come.
type ModelJob struct {
	ID        graph.Key             `json:"id"`
	Source    SourceName            `json:"source"`
	Instance  graph.Key             `json:"instance,omitempty" doc:"The instance that a reading is drafted for. Without it, the job is for the source's claims."`
	Model     string                `json:"model,omitempty"`
	State     graph.SubmissionState `json:"state" doc:"pending, done or failed. After a failure, the offline result stands."`
	Part      int                   `json:"part" doc:"How many parts of the text are behind it."`
	Parts     int                   `json:"parts"`
	Missed    int                   `json:"missed" doc:"The parts for which no reply could be used."`
	Truncated bool                  `json:"truncated,omitempty" doc:"The text is too long, and the model is given only its start."`
	Added     int                   `json:"added" doc:"The claims that it added."`
	Reworded  int                   `json:"reworded" doc:"The offline extractor's claims that it worded anew."`
	Dropped   int                   `json:"dropped" doc:"The claims that were left out, because the text does not hold their quote or it says something else."`
	Reading   graph.Key             `json:"reading,omitempty" doc:"The draft."`
	Problem   string                `json:"problem,omitempty" doc:"Why it failed. Only stewards are told."`
	RetryAt   graph.Time            `json:"retry_at,omitempty" doc:"When it is tried again unasked."`
	Updated   graph.Time            `json:"updated"`
}

func modelJob(ctx context.Context, job *graph.ModelJob, source *graph.Source) ModelJob {
	shown := ModelJob{
		ID: job.Key, Source: sourceName(source), Instance: job.Instance, Model: job.Model, State: job.State,
		Part: job.Part, Parts: job.Parts, Missed: job.Missed, Truncated: job.Truncated,
		Added: job.Added, Reworded: job.Reworded, Dropped: job.Dropped, Reading: job.Reading, RetryAt: job.RetryAt, Updated: job.Updated,
	}
	// A problem may name the operator's hosts.
	if readings.CallerOf(ctx).Is(graph.RoleSteward) {
		shown.Problem = job.Problem
	}
	return shown
}

// ModelJob reads one job.
func (r *Reader) ModelJob(ctx context.Context, key graph.Key) (ModelJob, error) {
	job, err := graph.Load[graph.ModelJob](ctx, r.graph, key)
	if err != nil {
		return ModelJob{}, err
	}
	source, err := graph.Load[graph.Source](ctx, r.graph, job.Source)
	if err != nil {
		return ModelJob{}, err
	}
	return modelJob(ctx, job, source), nil
}

// ModelJobs lists the jobs in a state, the latest to have moved first.
func (r *Reader) ModelJobs(ctx context.Context, caller readings.Caller, state graph.SubmissionState, cursor string, limit int) (List[ModelJob], error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return List[ModelJob]{}, err
	}
	if !slices.Contains([]graph.SubmissionState{graph.SubmissionPending, graph.SubmissionFailed, graph.SubmissionDone}, state) {
		return List[ModelJob]{}, readings.Invalid("state", "A model's job is pending, failed or done, and never %q.", state)
	}
	page, err := graph.ModelJobsByState.Page(ctx, r.graph, graph.Paging{Cursor: cursor, Limit: limit, Descending: true}, string(state))
	if err != nil {
		return List[ModelJob]{}, err
	}
	sources, err := graph.LoadAll[graph.Source](ctx, r.graph, graph.Keys(page.Items, func(job *graph.ModelJob) graph.Key { return job.Source }))
	if err != nil {
		return List[ModelJob]{}, err
	}
	return List[ModelJob]{Next: page.Next, Items: each(page.Items, func(job *graph.ModelJob) ModelJob { return modelJob(ctx, job, sources[job.Source]) })}, nil
}

// claimsJob gives the job that reads a source's current text for claims, or nil.
func (r *Reader) claimsJob(ctx context.Context, source *graph.Source) (shown *ModelJob, err error) {
	key := graph.ModelJobKey(source.Key)
	jobs, err := graph.LoadAll[graph.ModelJob](ctx, r.graph, []graph.Key{key})
	if job := jobs[key]; job != nil && job.Text == source.CurrentText {
		shown = new(modelJob(ctx, job, source))
	}
	return shown, err
}

// noteDrafts tells a steward of the drafts that were asked for and have not come.
func (r *Reader) noteDrafts(ctx context.Context, rel related, instances []Instance) error {
	if !readings.CallerOf(ctx).Is(graph.RoleSteward) {
		return nil
	}
	keys := graph.Keys(instances, func(instance Instance) graph.Key { return graph.ModelJobKey(instance.ID) })
	jobs, err := graph.LoadAll[graph.ModelJob](ctx, r.graph, keys)
	for i, key := range keys {
		if job := jobs[key]; job != nil && job.State != graph.SubmissionDone && rel.sources[job.Source] != nil {
			instances[i].Drafting = new(modelJob(ctx, job, rel.sources[job.Source]))
		}
	}
	return err
}

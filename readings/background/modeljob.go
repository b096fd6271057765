package background

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/view"
)

// ModelJob is what a model was asked for, and how far it has come.
type ModelJob struct {
	ID        graph.Key             `json:"id"`
	Source    view.SourceName       `json:"source"`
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

// ShowModelJob makes a view of a job.
func ShowModelJob(ctx context.Context, job *graph.ModelJob, source *graph.Source) ModelJob {
	shown := ModelJob{
		ID: job.Key, Source: view.SourceNameOf(source), Instance: job.Instance, Model: job.Model, State: job.State,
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
func (s Service) ModelJob(ctx context.Context, key graph.Key) (ModelJob, error) {
	job, err := graph.Load[graph.ModelJob](ctx, s.Graph, key)
	if err != nil {
		return ModelJob{}, err
	}
	source, err := graph.Load[graph.Source](ctx, s.Graph, job.Source)
	if err != nil {
		return ModelJob{}, err
	}
	return ShowModelJob(ctx, job, source), nil
}

// ModelJobs lists the jobs in a state, the latest to have moved first.
func (s Service) ModelJobs(ctx context.Context, caller readings.Caller, state graph.SubmissionState, cursor string, limit int) (view.List[ModelJob], error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return view.List[ModelJob]{}, err
	}
	if !slices.Contains([]graph.SubmissionState{graph.SubmissionPending, graph.SubmissionFailed, graph.SubmissionDone}, state) {
		return view.List[ModelJob]{}, readings.Invalid("state", "A model's job is pending, failed or done, and never %q.", state)
	}
	page, err := graph.ModelJobsByState.Page(ctx, s.Graph, graph.Paging{Cursor: cursor, Limit: limit, Descending: true}, string(state))
	if err != nil {
		return view.List[ModelJob]{}, err
	}
	sources, err := graph.LoadAll[graph.Source](ctx, s.Graph, graph.Keys(page.Items, func(job *graph.ModelJob) graph.Key { return job.Source }))
	if err != nil {
		return view.List[ModelJob]{}, err
	}
	return view.List[ModelJob]{Next: page.Next, Items: view.Each(page.Items, func(job *graph.ModelJob) ModelJob { return ShowModelJob(ctx, job, sources[job.Source]) })}, nil
}

// ClaimsJob gives the job that reads a source's current text for claims, or nil.
func ClaimsJob(ctx context.Context, g *graph.Graph, source *graph.Source) (shown *ModelJob, err error) {
	job, err := graph.Find[graph.ModelJob](ctx, g, graph.ModelJobKey(source.Key))
	if job != nil && job.Text == source.CurrentText {
		shown = new(ShowModelJob(ctx, job, source))
	}
	return shown, err
}

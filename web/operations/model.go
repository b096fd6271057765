package operations

import (
	"context"
	"time"

	"stemma/graph"
	"stemma/readings"
	"stemma/readings/background"
)

// ModelStatus says whether a model is at work, and what it has used.
type ModelStatus struct {
	Set     bool   `json:"set" doc:"This Stemma has a model to ask."`
	Name    string `json:"name,omitempty" doc:"Absent until the endpoint has told it."`
	Tokens  int64  `json:"tokens" doc:"Used today, which ends at midnight UTC."`
	Budget  int64  `json:"budget"`
	Pending int    `json:"pending"`
	Failed  int    `json:"failed"`
	Remote  *bool  `json:"remote,omitempty" doc:"With locate: text that the model reads leaves the server's machine. Absent if the model's server cannot tell."`
}

// HasModel reports whether there is a model to ask. A process that only exports has no pipeline.
func (s *Site) HasModel() bool { return s.Pipeline != nil && s.Pipeline.ModelJobs.Model != nil }

// ModelStatus tells stewards of the model, but never its address or key.
func (s *Site) ModelStatus(ctx context.Context, caller readings.Caller) (status ModelStatus, err error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return status, err
	}
	if status.Pending, err = graph.ModelJobsByState.Count(ctx, s.Graph, string(graph.SubmissionPending)); err != nil {
		return status, err
	}
	if status.Failed, err = graph.ModelJobsByState.Count(ctx, s.Graph, string(graph.SubmissionFailed)); err != nil || !s.HasModel() {
		return status, err
	}
	status.Set, status.Name = true, s.Pipeline.ModelJobs.Model.Name()
	status.Tokens, status.Budget, err = s.Pipeline.ModelJobs.Model.Budget(ctx)
	return status, err
}

// LocateModel is ModelStatus, and also asks the model's server where the model runs.
func (s *Site) LocateModel(ctx context.Context, caller readings.Caller) (ModelStatus, error) {
	const patience = 10 * time.Second
	status, err := s.ModelStatus(ctx, caller)
	if err != nil || !status.Set {
		return status, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if remote, unknown := s.Pipeline.ModelJobs.Model.SendsTextAway(ctx); unknown == nil {
		status.Remote = &remote
	}
	return status, nil
}

// AskForClaims has the model read a source for claims, or read it again.
func (s *Site) AskForClaims(ctx context.Context, caller readings.Caller, id string) (graph.Key, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return "", err
	}
	source, err := s.Graph.FindSource(ctx, id)
	if err != nil {
		return "", err
	}
	return s.Pipeline.ModelJobs.AskForClaims(ctx, source)
}

// AskForDraft has the model draft a reading of an instance.
func (s *Site) AskForDraft(ctx context.Context, caller readings.Caller, instance graph.Key) (graph.Key, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return "", err
	}
	return s.Pipeline.ModelJobs.AskForDraft(ctx, instance)
}

// RetryModelJobs starts again all of the model's jobs that failed.
func (s *Site) RetryModelJobs(ctx context.Context, caller readings.Caller) error {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return err
	}
	return s.Pipeline.ModelJobs.RetryFailed(ctx)
}

// ModelJob reads a job, after waiting up to patience for it to end. The claims of one that has ended can be found.
func (s *Site) ModelJob(ctx context.Context, caller readings.Caller, key graph.Key, patience time.Duration) (background.ModelJob, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return background.ModelJob{}, err
	}
	var job background.ModelJob
	err := s.Graph.Await(ctx, patience, func() (_ bool, err error) {
		job, err = s.Background.ModelJob(ctx, key)
		return job.State != graph.SubmissionPending, err
	})
	if err != nil || job.State == graph.SubmissionPending {
		return job, err
	}
	linked, err := s.caughtUp(ctx)
	if !linked {
		job.State = graph.SubmissionPending
	}
	return job, err
}

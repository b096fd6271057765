package view

import (
	"context"

	"stemma/internal/graph"
	"stemma/internal/readings"
)

// Submission is something that was asked for, on its way to being a source.
type Submission struct {
	ID        graph.Key             `json:"id"`
	Name      string                `json:"name"`
	State     graph.SubmissionState `json:"state" doc:"pending, done or failed."`
	Stage     graph.Stage           `json:"stage"`
	Problem   string                `json:"problem,omitempty" doc:"Why it failed, or why it is waiting."`
	Warnings  []string              `json:"warnings" nullable:"false"`
	Source    *SourceName           `json:"source,omitempty"`
	Known     bool                  `json:"known" doc:"Stemma already had this text, and nothing changed."`
	Submitted graph.Time            `json:"submitted"`
}

// Submissions lists what was asked for, the latest first.
func (r *Reader) Submissions(ctx context.Context, caller readings.Caller, cursor string, limit int) (List[Submission], error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return List[Submission]{}, err
	}
	page, err := graph.SubmissionsByTime.Page(ctx, r.graph, graph.Paging{Cursor: cursor, Limit: limit, Descending: true})
	if err != nil {
		return List[Submission]{}, err
	}
	items, err := r.ShowSubmissions(ctx, page.Items...)
	return List[Submission]{Items: items, Next: page.Next}, err
}

// ShowSubmissions makes views of submissions that the caller already holds.
func (r *Reader) ShowSubmissions(ctx context.Context, records ...*graph.Submission) ([]Submission, error) {
	rel, err := r.relate(ctx, graph.Keys(records, func(record *graph.Submission) graph.Key { return record.Source }))
	return each(records, func(record *graph.Submission) Submission {
		submission := Submission{
			ID: record.Key, Name: record.Name, State: record.State, Stage: record.Stage, Problem: record.Problem,
			Warnings: append([]string{}, record.Warnings...), Known: record.Known, Submitted: record.Submitted,
		}
		if source := rel.sources[record.Source]; source != nil {
			submission.Source = new(sourceName(source))
		}
		return submission
	}), err
}

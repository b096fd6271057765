package operations

import (
	"context"
	"fmt"
	"slices"
	"time"

	"stemma/graph"
	"stemma/ingest/intake"
	"stemma/readings"
	"stemma/readings/background"
	"stemma/segment"
	"stemma/segment/reflist"
)

// AddRef asks for a work by its id or address, and puts it in some collections.
func (s *Site) AddRef(ctx context.Context, caller readings.Caller, ref string, into ...graph.Key) (background.Submission, error) {
	return s.submit(ctx, caller, func() (*graph.Submission, error) {
		return s.Pipeline.Intake.Add(ctx, caller.Key(), intake.Request{Ref: ref, Collections: into})
	})
}

// AddFile hands over a document. A list would be stored as prose, so it is refused.
func (s *Site) AddFile(ctx context.Context, caller readings.Caller, file intake.Upload) (background.Submission, error) {
	return s.submit(ctx, caller, func() (*graph.Submission, error) {
		if format, isList := reflist.Recognise(file.Name, file.Data); isList {
			return nil, fmt.Errorf("%w: it is %s, not a document; add it as a list", segment.ErrUnsupported, format)
		}
		return s.Pipeline.Intake.AddFile(ctx, caller.Key(), file)
	})
}

func (s *Site) submit(ctx context.Context, caller readings.Caller, add func() (*graph.Submission, error)) (background.Submission, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return background.Submission{}, err
	}
	record, err := add()
	if err != nil {
		return background.Submission{}, err
	}
	return s.show(ctx, record)
}

// Submission reads a submission, after waiting up to patience for it to end.
func (s *Site) Submission(ctx context.Context, caller readings.Caller, key graph.Key, patience time.Duration) (background.Submission, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return background.Submission{}, err
	}
	var record *graph.Submission
	if err := s.Graph.Await(ctx, patience, func() (_ bool, err error) {
		record, err = graph.Load[graph.Submission](ctx, s.Graph, key)
		return err == nil && record.State != graph.SubmissionPending, err
	}); err != nil {
		return background.Submission{}, err
	}
	return s.show(ctx, record)
}

func (s *Site) show(ctx context.Context, record *graph.Submission) (background.Submission, error) {
	shown, err := s.showAll(ctx, record)
	if err != nil {
		return background.Submission{}, err
	}
	return shown[0], nil
}

// showAll never calls a submission done before its source can be found.
func (s *Site) showAll(ctx context.Context, records ...*graph.Submission) ([]background.Submission, error) {
	linked := true
	if slices.ContainsFunc(records, func(record *graph.Submission) bool { return record.State == graph.SubmissionDone }) {
		var err error
		if linked, err = s.caughtUp(ctx); err != nil {
			return nil, err
		}
	}
	shown, err := s.Background.ShowSubmissions(ctx, records...)
	for i := range shown {
		if !linked && shown[i].State == graph.SubmissionDone {
			shown[i].State, shown[i].Problem = graph.SubmissionPending, "it is stored, and is in line to be linked and indexed"
		}
	}
	return shown, err
}

// CheckFacts asks for a source's facts to be looked up again now.
func (s *Site) CheckFacts(ctx context.Context, caller readings.Caller, id string) (background.Submission, error) {
	return s.submit(ctx, caller, func() (*graph.Submission, error) {
		source, err := s.Graph.FindSource(ctx, id)
		if err != nil {
			return nil, err
		}
		return s.Pipeline.Intake.Check(ctx, caller.Key(), source)
	})
}

package site

import (
	"context"
	"fmt"
	"slices"
	"time"

	"stemma/internal/graph"
	"stemma/internal/ingest"
	"stemma/internal/readings"
	"stemma/internal/readings/view"
	"stemma/internal/segment"
	"stemma/internal/segment/reflist"
)

// AddRef asks for a work by its id or address.
func (s *Site) AddRef(ctx context.Context, caller readings.Caller, ref string) (view.Submission, error) {
	return s.submit(ctx, caller, func() (*graph.Submission, error) { return s.Pipeline.AddRef(ctx, caller.Key(), ref) })
}

// AddFile hands over a document. A list would be stored as prose, so it is refused.
func (s *Site) AddFile(ctx context.Context, caller readings.Caller, file ingest.Upload) (view.Submission, error) {
	return s.submit(ctx, caller, func() (*graph.Submission, error) {
		if format, isList := reflist.Recognise(file.Name, file.Data); isList {
			return nil, fmt.Errorf("%w: it is %s, not a document; add it as a list", segment.ErrUnsupported, format)
		}
		return s.Pipeline.AddFile(ctx, caller.Key(), file)
	})
}

func (s *Site) submit(ctx context.Context, caller readings.Caller, add func() (*graph.Submission, error)) (view.Submission, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return view.Submission{}, err
	}
	record, err := add()
	if err != nil {
		return view.Submission{}, err
	}
	return s.show(ctx, record)
}

// Workers in other processes announce nothing, so a wait also looks again now and then.
const submissionPoll = 500 * time.Millisecond

// Submission reads a submission, after waiting up to patience for it to end.
func (s *Site) Submission(ctx context.Context, caller readings.Caller, key graph.Key, patience time.Duration) (view.Submission, error) {
	if err := caller.Require(graph.RoleSteward); err != nil {
		return view.Submission{}, err
	}
	deadline := time.Now().Add(patience)
	for {
		changed := s.Graph.Changed()
		record, err := graph.Load[graph.Submission](ctx, s.Graph, key)
		if err != nil {
			return view.Submission{}, err
		}
		if record.State != graph.SubmissionPending || !time.Now().Before(deadline) {
			return s.show(ctx, record)
		}
		select {
		case <-ctx.Done():
			return view.Submission{}, ctx.Err()
		case <-changed:
		case <-time.After(submissionPoll):
		}
	}
}

func (s *Site) show(ctx context.Context, record *graph.Submission) (view.Submission, error) {
	shown, err := s.showAll(ctx, record)
	if err != nil {
		return view.Submission{}, err
	}
	return shown[0], nil
}

// catchUp returns once all that was written is linked and can be searched.
func (s *Site) catchUp(ctx context.Context) error {
	if err := s.Derived.CatchUp(ctx); err != nil {
		return err
	}
	return s.Index.CatchUp(ctx)
}

// showAll never calls a submission done before its source can be found.
func (s *Site) showAll(ctx context.Context, records ...*graph.Submission) ([]view.Submission, error) {
	if slices.ContainsFunc(records, func(record *graph.Submission) bool { return record.State == graph.SubmissionDone }) {
		if err := s.catchUp(ctx); err != nil {
			return nil, err
		}
	}
	return s.Views.ShowSubmissions(ctx, records...)
}

package operations

import (
	"context"
	"errors"
	"time"

	"stemma/graph"
	"stemma/ingest/intake"
	"stemma/readings"
	"stemma/readings/assist/model"
)

// MaxAwaitedSources is how many sources one call of AwaitLocalWork takes.
const MaxAwaitedSources = 100

// LocalWork says how far the local models have come with some sources.
type LocalWork struct {
	Done    bool               `json:"done" doc:"All of the work has ended, or has failed."`
	Pending []string           `json:"pending" nullable:"false" doc:"The ids, as they were given, of the sources whose jobs have yet to end."`
	Failed  []LocalWorkFailure `json:"failed" nullable:"false"`
	// Downloaded is nil once the models are there.
	Downloaded *int `json:"downloaded,omitempty" doc:"While the models are being fetched, the percentage that has arrived."`
}

// LocalWorkFailure says why the models could not read a source.
type LocalWorkFailure struct {
	Source  string `json:"source"`
	Problem string `json:"problem"`
}

// AwaitLocalWork puts the local models' work on some sources first, and waits up to patience for it to end.
func (s *Site) AwaitLocalWork(ctx context.Context, caller readings.Caller, ids []string, vectorsOnly bool, patience time.Duration) (LocalWork, error) {
	work := LocalWork{Pending: []string{}, Failed: []LocalWorkFailure{}}
	if err := caller.Require(graph.RoleSteward); err != nil {
		return work, err
	} else if len(ids) > MaxAwaitedSources {
		return work, readings.Invalid("sources", "Give at most %d sources.", MaxAwaitedSources)
	}
	if work.Done = len(ids) == 0; work.Done {
		return work, nil
	}
	sources := make([]*graph.Source, len(ids))
	for i, id := range ids {
		var err error
		if sources[i], err = s.Graph.FindSource(ctx, id); err != nil {
			return work, err
		}
	}
	runner := s.Pipeline.LocalJobs
	progress, err := runner.Await(ctx, sources, vectorsOnly, patience)
	switch missing := errors.Is(err, model.ErrUnavailable); {
	case missing && runner.Models.CanPull() && caller.Is(graph.RoleAdmin):
		return work, readings.Refuse(intake.ErrWrongState, "The download failed: %v.", err)
	case missing && runner.Models.CanPull():
		s.Log.WarnContext(ctx, "the local models could not be fetched", "error", err) // it may name a mirror
		return work, readings.Refuse(intake.ErrWrongState, "The local models could not be fetched. Run `stemma models pull` on the server's machine to see why.")
	case missing:
		return work, readings.Refuse(intake.ErrWrongState, "The local models are not there, and --offline or --no-models keeps Stemma from getting them. Run `stemma models pull`, and leave out --no-models.")
	case err != nil:
		return work, err
	}
	for i, source := range sources {
		if problem, failed := progress.Failed[source.Key]; failed {
			work.Failed = append(work.Failed, LocalWorkFailure{Source: ids[i], Problem: problem})
		} else if progress.Pending[source.Key] {
			work.Pending = append(work.Pending, ids[i])
		}
	}
	if status := runner.Models.Status(); !runner.Models.Ready() {
		work.Downloaded = new(int(100 * status.Held / max(status.Size, 1)))
	}
	if work.Done = progress.Done; work.Done {
		err = errors.Join(s.Followers.CatchUp(ctx), s.Index.CatchUpVectors(ctx))
	}
	return work, err
}

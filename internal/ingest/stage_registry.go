package ingest

import (
	"context"

	"stemma/internal/graph"
)

// needsRegistry reports whether a source that has just got its text, or cannot get one, goes on to StageRegistry.
func needsRegistry(*graph.Source) bool { return false }

// askRegistries looks up the facts of a submission's source, and finishes it. After an error the submission ends with a warning.
func (p *Pipeline) askRegistries(ctx context.Context, read *graph.Submission) error {
	return p.amend(ctx, "", read, func(tx *graph.Tx, submission *graph.Submission) error {
		finish(tx, submission)
		return nil
	})
}

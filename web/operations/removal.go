package operations

import (
	"context"
	"net/http"

	"stemma/ingest/removal"
	"stemma/readings"
)

// RemoveSource removes a source, and waits until its words are out of the stored files and the index too.
func (s *Site) RemoveSource(ctx context.Context, caller readings.Caller, id string) (removal.Summary, error) {
	summary, err := s.Followers.Remover.Remove(ctx, caller, id)
	if err != nil {
		return summary, err
	}
	if err := s.Followers.Remover.Finish(ctx); err != nil {
		s.Log.WarnContext(ctx, "a removal is unfinished; Stemma will keep trying", "error", err)
		return summary, NewProblem(http.StatusServiceUnavailable,
			"The source is removed, but its words are not yet out of all stored files. Stemma goes on with that whenever it runs; its log has the cause.")
	}
	return summary, nil
}

package operations_test

import (
	"context"
	"testing"
	"time"

	"stemma/cmd/testenv/desk"
	"stemma/cmd/testenv/expect"
	"stemma/graph"
	"stemma/graph/follow"
	"stemma/ingest/intake"
)

func TestASubmissionStaysPendingWhileLinkingOutlastsTheRequest(t *testing.T) {
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		added, err := d.AddFile(d.Ctx, d.Ada, intake.Upload{Name: "ferns.md", Data: []byte("# Ferns\n\nShading increases the growth of ferns by 12%.\n")})
		d.OK(err)
		state := func(ctx context.Context) graph.SubmissionState {
			submission, err := d.Submission(ctx, d.Ada, added.ID, time.Minute)
			d.OK(err)
			return submission.State
		}
		expect.Equal(t, "the state", state(d.Ctx), graph.SubmissionDone)

		d.Followers.Derived = follow.New(d.Graph, d.Log, follow.Rule{
			Name: "endless", Version: 1,
			Reconcile: func(ctx context.Context, _ *graph.Tx, _ *graph.Cursor, _ []graph.Event) error {
				<-ctx.Done()
				return ctx.Err()
			},
		})
		request, cancel := context.WithTimeout(d.Ctx, 6*time.Second)
		defer cancel()
		expect.Equal(t, "the state behind a backlog", state(request), graph.SubmissionPending)
	})
}

package ingest

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"stemma/graph"
	"stemma/ingest/jobs"
	"stemma/readings/assist/extract"
	"stemma/segment"
	"stemma/segment/divide"
)

// divideLimit lies beyond the PDF reader's own limit, which gives the better message.
const divideLimit = 5 * time.Minute

// parse runs all the code that reads a document's bytes. Go cannot end a goroutine, so a parser
// that hangs is left behind, and the worker goes on to the next document.
func (s *stages) parse(ctx context.Context, submission *graph.Submission, data []byte) (*segment.Text, []extract.Claim, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, s.divideLimit, jobs.Hopeless(fmt.Sprintf("reading this document took longer than %v", s.divideLimit)))
	defer cancel()
	var (
		text   *segment.Text
		claims []extract.Claim
		err    error
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer s.survive(ctx, submission, &err)
		origin := divide.Origin{Name: cmp.Or(submission.From, submission.Name), URL: submission.From, MediaType: submission.MediaType}
		if text, err = s.divide(ctx, data, origin); err == nil {
			claims = extract.Claims(text)
		}
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return nil, nil, context.Cause(ctx)
	}
	return text, claims, err
}

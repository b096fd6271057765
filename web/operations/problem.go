package operations

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/intake"
	"stemma/readings"
	"stemma/segment"
	"stemma/segment/reflist"
	"stemma/web/accounts"
)

// ProblemType is the media type of a Problem.
const ProblemType = "application/problem+json"

// Problem is an RFC 9457 problem document.
type Problem struct {
	Title      string `json:"title"`
	Status     int    `json:"status"`
	Detail     string `json:"detail"`
	Field      string `json:"field,omitempty" doc:"The input at fault."`
	Revision   string `json:"revision,omitempty" doc:"After a conflict, the revision to send in order to replace the other edit."`
	RetryAfter int    `json:"retry_after,omitempty" doc:"The seconds to wait, as in the Retry-After header."`
}

// NewProblem makes a problem with the status's usual title.
func NewProblem(status int, detail string) *Problem {
	return &Problem{Title: http.StatusText(status), Status: status, Detail: detail}
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus and ContentType let huma send a Problem as it is.
func (p *Problem) GetStatus() int { return p.Status }

// GetHeaders gives the headers that go with the problem.
func (p *Problem) GetHeaders() http.Header {
	if p.RetryAfter == 0 {
		return nil
	}
	return http.Header{"Retry-After": {strconv.Itoa(p.RetryAfter)}}
}

// ContentType gives ProblemType.
func (*Problem) ContentType(string) string { return ProblemType }

// statuses maps errors whose text is meant for users.
var statuses = []struct {
	err    error
	status int
}{
	{readings.ErrSignIn, http.StatusUnauthorized},
	{readings.ErrForbidden, http.StatusForbidden},
	{readings.ErrInvalid, http.StatusUnprocessableEntity},
	{readings.ErrStale, http.StatusConflict},
	{graph.ErrNotFound, http.StatusNotFound},
	{graph.ErrBadCursor, http.StatusUnprocessableEntity},
	{intake.ErrBadRef, http.StatusUnprocessableEntity},
	{intake.ErrWrongState, http.StatusConflict},
	{segment.ErrTooLarge, http.StatusRequestEntityTooLarge},
	{segment.ErrUnsupported, http.StatusUnprocessableEntity},
	{segment.ErrNoText, http.StatusUnprocessableEntity},
	{reflist.ErrTooLarge, http.StatusRequestEntityTooLarge},
	{reflist.ErrUnreadable, http.StatusUnprocessableEntity},
	{blob.ErrMissing, http.StatusInternalServerError},
	{blob.ErrDamaged, http.StatusInternalServerError},
}

// Explain turns any error into what its caller is told. Causes that are not for callers go to the log.
func (s *Site) Explain(ctx context.Context, err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return NewProblem(http.StatusRequestEntityTooLarge, fmt.Sprintf("The request is over the limit of %d MB.", tooLarge.Limit>>20))
	}
	if throttled, ok := errors.AsType[*accounts.ThrottledError](err); ok {
		problem := NewProblem(http.StatusTooManyRequests, throttled.Error())
		problem.RetryAfter = throttled.Seconds
		return problem
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		return NewProblem(routing.Code, fmt.Sprint(routing.Message, "."))
	}
	for _, known := range statuses {
		if errors.Is(err, known.err) {
			return refused(known.status, err)
		}
	}
	if ctx.Err() == nil {
		s.Log.ErrorContext(ctx, "request failed", "error", err)
	}
	if errors.Is(err, graph.ErrUnavailable) || errors.Is(err, graph.ErrConflict) {
		problem := NewProblem(http.StatusServiceUnavailable, "Stemma's storage is unavailable: a database is down or busy, or a disk is full. Try again shortly.")
		problem.RetryAfter = 5
		return problem
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return NewProblem(http.StatusServiceUnavailable, "This took too long, and was given up. Try again shortly.")
	}
	return NewProblem(http.StatusInternalServerError, "Stemma could not do this. The server's log has the cause.")
}

func refused(status int, err error) *Problem {
	if refusal, ok := errors.AsType[*readings.Refusal](err); ok {
		problem := NewProblem(status, refusal.Message)
		problem.Field, problem.Revision = refusal.Field, refusal.Revision
		return problem
	}
	first, size := utf8.DecodeRuneInString(err.Error())
	return NewProblem(status, string(unicode.ToUpper(first))+err.Error()[size:]+".")
}

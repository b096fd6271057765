package fetch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"stemma/internal/ingest/queue"
)

// Failure is a request that came to nothing, told in words for the person who asked.
type Failure struct {
	Problem string
	// Passing says that another try may succeed.
	Passing bool

	// hostWide says that other requests to the host would fail too.
	hostWide   bool
	retryAfter time.Duration
}

func (f *Failure) Error() string { return f.Problem }

// Busy says that no request was sent, because another process has the host's turn or the host is being left alone.
type Busy struct{ queue.HostState }

func (b *Busy) Error() string { return "waiting for a turn" }

// statusFailure explains the statuses that say nothing of the thing asked for. It gives nil for the others.
func (c *Client) statusFailure(response *http.Response) *Failure {
	failure := &Failure{Passing: true, hostWide: true, retryAfter: c.retryAfter(response.Header.Get("Retry-After"))}
	switch status := response.StatusCode; {
	case status == http.StatusTooManyRequests:
		failure.Problem = c.host.Name + " is getting too many requests and asks Stemma to slow down (HTTP 429)"
	case status == http.StatusForbidden:
		failure.Problem = c.host.Name + " refuses Stemma's requests (HTTP 403)"
	case status == http.StatusInternalServerError:
		failure.Problem = c.host.Name + " had an error of its own (HTTP 500)"
		failure.hostWide = failure.retryAfter > 0
	case status > http.StatusInternalServerError:
		failure.Problem = fmt.Sprintf("%s is out of service (HTTP %d)", c.host.Name, status)
	default:
		return nil
	}
	return failure
}

// One wrong header must not shut a host out for good.
const maxRetryAfter = 6 * time.Hour

func (c *Client) retryAfter(header string) time.Duration {
	var wait time.Duration
	if seconds, err := strconv.ParseInt(header, 10, 32); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(header); err == nil {
		wait = at.Sub(c.now())
	}
	return min(max(wait, 0), maxRetryAfter)
}

// sendFailure explains a request that got no answer.
func (c *Client) sendFailure(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	problem := fmt.Sprintf("%s cannot be reached; is the network up? (%v)", c.host.Name, err)
	if _, dialing := errors.AsType[*net.OpError](err); !dialing && errors.Is(err, context.DeadlineExceeded) {
		problem = c.host.Name + " took too long to answer"
	}
	return &Failure{Problem: problem, Passing: true, hostWide: true}
}

package web

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"stemma/web/api"
	"stemma/web/mcp"
	"stemma/web/operations"
)

const (
	// stallLimit is how long a client may neither send nor take a byte. A large file on a slow line takes its time.
	stallLimit = time.Minute
	// maxRequestBytes bounds the form that adds many files. Every other route has a lower limit of its own.
	maxRequestBytes = 1 << 30
)

// unhurried are the routes whose work grows with the library, or with what is sent. MCP sets the limit for each tool.
var unhurried = []string{api.ArchivePath, api.AskPath, mcp.Path, "/check", "/exports/", "/search/reindex", "/submissions/lists"}

func isUnhurried(request *http.Request) bool {
	const upload = 1 << 20
	path := strings.TrimPrefix(request.URL.Path, api.Prefix)
	removes := request.Method == http.MethodDelete && strings.HasPrefix(path, "/sources/")
	return removes || request.ContentLength < 0 || request.ContentLength > upload ||
		slices.ContainsFunc(unhurried, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
}

// keepPace ends a request that is too large, takes too long, or whose client has stalled.
func keepPace(stall time.Duration) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			// The server must keep its own body, by which it knows that a connection has bytes left unread.
			request, response := c.Request().WithContext(c.Request().Context()), c.Response()
			c.SetRequest(request)
			if request.ContentLength > maxRequestBytes {
				return &http.MaxBytesError{Limit: maxRequestBytes}
			}
			line := pace{http.NewResponseController(response.Writer), stall}
			if request.ContentLength != 0 {
				// Go's server reads what a handler leaves of a body.
				_ = line.SetReadDeadline(time.Now().Add(stall))
				request.Body = &pacedBody{ReadCloser: http.MaxBytesReader(response.Writer, request.Body, maxRequestBytes), pace: line}
			}
			response.Writer = pacedReply{response.Writer, line}
			if !isUnhurried(request) {
				ctx, cancel := context.WithTimeout(request.Context(), operations.WorkLimit)
				defer cancel()
				c.SetRequest(request.WithContext(ctx))
			}
			return next(c)
		}
	}
}

// pace moves a connection's deadlines. That fails only on a closed one, where the read or write fails too.
type pace struct {
	*http.ResponseController
	stall time.Duration
}

type pacedBody struct {
	io.ReadCloser
	pace pace
	// After the body, the server reads on to notice a client that leaves, and a deadline would end the request.
	ended bool
}

func (b *pacedBody) Read(into []byte) (int, error) {
	if !b.ended {
		_ = b.pace.SetReadDeadline(time.Now().Add(b.pace.stall))
	}
	n, err := b.ReadCloser.Read(into)
	b.ended = b.ended || err != nil
	return n, err
}

type pacedReply struct {
	http.ResponseWriter
	pace pace
}

func (r pacedReply) Write(data []byte) (int, error) {
	_ = r.pace.SetWriteDeadline(time.Now().Add(r.pace.stall))
	return r.ResponseWriter.Write(data)
}

// SetReadDeadline ignores the deadline that huma sets before it reads a body. If the body is empty or was read
// already, nothing clears that deadline, and it cancels the request and every later one on the connection.
func (pacedReply) SetReadDeadline(time.Time) error { return nil }

// Unwrap lets a handler flush.
func (r pacedReply) Unwrap() http.ResponseWriter { return r.ResponseWriter }

package web

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/labstack/echo/v4"
)

// outcomeOf sends some bytes and then nothing, takes nothing, and gives how the request ends.
func outcomeOf(t *testing.T, sent string, handler echo.HandlerFunc) error {
	t.Helper()
	router, outcome := echo.New(), make(chan error, 1)
	router.POST("/", func(c echo.Context) error {
		outcome <- keepPace(20 * time.Millisecond)(handler)(c)
		return nil
	})
	server := httptest.NewServer(router)
	defer server.Close()
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprint(conn, "POST / HTTP/1.1\r\nHost: localhost\r\n"+sent)
	return <-outcome
}

func readAll(c echo.Context) error {
	_, err := io.ReadAll(c.Request().Body)
	return err
}

func TestAClientThatStallsIsCutOff(t *testing.T) {
	if err := outcomeOf(t, "Content-Length: 10\r\n\r\nhalf", readAll); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a stalled upload gives %v", err)
	}
	err := outcomeOf(t, "\r\n", func(c echo.Context) (err error) {
		for chunk := make([]byte, 1<<20); err == nil; {
			_, err = c.Response().Write(chunk)
		}
		return err
	})
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a stalled download gives %v", err)
	}
}

func TestSlowWorkIsNoStall(t *testing.T) {
	for _, sent := range []string{"\r\n", "Content-Length: 5\r\n\r\nwhole"} {
		if err := outcomeOf(t, sent, func(c echo.Context) error {
			err := errors.Join(readAll(c), readAll(c))
			time.Sleep(100 * time.Millisecond)
			return errors.Join(err, c.Request().Context().Err())
		}); err != nil {
			t.Errorf("after %q: %v", sent, err)
		}
	}
}

func TestAnOversizedRequestIsRefusedUnread(t *testing.T) {
	err := outcomeOf(t, fmt.Sprintf("Content-Length: %d\r\n\r\n", maxRequestBytes+1), readAll)
	if _, refused := errors.AsType[*http.MaxBytesError](err); !refused {
		t.Errorf("it gives %v", err)
	}
}

func TestABodyThatIsLeftUnreadIsNotTakenForARequest(t *testing.T) {
	router := echo.New()
	router.POST("/", func(c echo.Context) error {
		return errors.Join(c.Request().Body.Close(), c.NoContent(http.StatusRequestEntityTooLarge))
	}, keepPace(time.Minute))
	server := httptest.NewServer(router)
	defer server.Close()
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprint(conn, "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\n")
	if reply, err := http.ReadResponse(bufio.NewReader(conn), nil); err != nil || !reply.Close {
		t.Errorf("the connection stays open: %v", err)
	}
}

func TestNoTimeLimitCutsAnAnswerShort(t *testing.T) {
	for path, want := range map[string]bool{"/ask": false, "/api/v1/ask": false, "/api/v1/ask/table.csv": false, "/mcp": false, "/search": true} {
		c := echo.New().NewContext(httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil), httptest.NewRecorder())
		err := keepPace(time.Minute)(func(c echo.Context) error {
			if _, limited := c.Request().Context().Deadline(); limited != want {
				return fmt.Errorf("%s has a time limit: %t", path, limited)
			}
			return nil
		})(c)
		if err != nil {
			t.Error(err)
		}
	}
}

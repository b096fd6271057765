package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"
)

func TestWorkThatOutlastsTheBodysDeadlineIsNotCancelled(t *testing.T) {
	router := echo.New()
	router.Use(keepPace(time.Minute))
	router.POST("/", func(c echo.Context) error {
		// A write with an idempotency key is read whole before huma sets its deadline.
		if _, err := io.ReadAll(c.Request().Body); err != nil {
			return err
		}
		if err := huma.SetReadDeadline(c.Response(), time.Now()); err != nil {
			return err
		}
		select {
		case <-c.Request().Context().Done():
			return c.Request().Context().Err()
		case <-time.After(200 * time.Millisecond):
			return c.NoContent(http.StatusOK)
		}
	})
	server := httptest.NewServer(router)
	defer server.Close()
	for _, body := range []string{"{}", ""} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL, strings.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		reply, err := server.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if _ = reply.Body.Close(); reply.StatusCode != http.StatusOK {
			t.Errorf("with the body %q: got %d, want 200", body, reply.StatusCode)
		}
	}
}

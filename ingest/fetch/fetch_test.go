package fetch

import (
	"compress/gzip"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"stemma/ingest/fetch/arxiv/arxivtest"
)

const (
	interval = 20 * time.Millisecond
	limit    = 1 << 20
)

func newClient(t *testing.T, server *arxivtest.Server, httpClient *http.Client) *Client {
	t.Helper()
	host := Host{Name: "The host", Address: strings.TrimPrefix(server.URL, "http://"), Interval: interval}
	return New(Config{Turns: openTurns(t), HTTP: httpClient, Now: time.Now}, host)
}

func TestCaps(t *testing.T) {
	elsewhere := arxivtest.New(t)
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		http    *http.Client
		words   string
		passing bool
	}{
		"declared size": {words: "limit of 1 MB", handler: func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "2000000") }},
		"decompressed size": {words: "limit of 1 MB", handler: func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			zipped := gzip.NewWriter(w)
			_, _ = zipped.Write(make([]byte, limit+1))
			_ = zipped.Close()
		}},
		"redirect loop": {words: "more than 4 times", handler: http.RedirectHandler("/again", http.StatusFound).ServeHTTP},
		"redirect away": {words: "another site", handler: http.RedirectHandler(elsewhere.URL, http.StatusFound).ServeHTTP},
		"cut off":       {words: "broke off", passing: true, handler: arxivtest.CutOff},
		"silence":       {words: "too long", passing: true, handler: arxivtest.Hang, http: &http.Client{Timeout: 300 * time.Millisecond}},
	} {
		t.Run(name, func(t *testing.T) {
			server := arxivtest.New(t)
			server.Fail("/", arxivtest.Always, c.handler)
			_, err := newClient(t, server, c.http).Get(t.Context(), server.URL, limit)
			if failure, ok := errors.AsType[*Failure](err); !ok || failure.Passing != c.passing || !strings.Contains(failure.Problem, c.words) {
				t.Errorf("got %#v, want %q", err, c.words)
			}
			server.CheckPace(t, interval)
		})
	}
	if requests := elsewhere.Requests("/"); len(requests) > 0 {
		t.Errorf("a redirect was followed to another site: %v", requests)
	}
}

func TestRetryAfterPausesTheHost(t *testing.T) {
	inAnHour := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	for header, want := range map[string]time.Duration{"3600": time.Hour, inAnHour: time.Hour, "999999999": maxRetryAfter} {
		server := arxivtest.New(t)
		server.Fail("/", 1, arxivtest.Status(http.StatusServiceUnavailable, header))
		client := newClient(t, server, nil)
		_, first := client.Get(t.Context(), server.URL, limit)
		_, second := client.Get(t.Context(), server.URL, limit)
		if busy, ok := errors.AsType[*Busy](second); !ok || busy.Wait.Round(10*time.Minute) != want || busy.Problem != first.Error() {
			t.Errorf("Retry-After %q gives %#v, want a pause of %v", header, second, want)
		}
	}
}

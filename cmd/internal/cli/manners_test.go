package cli_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
)

func TestLinksAreFetchedOnlyWithLeave(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		var asked atomic.Int32
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			asked.Add(1)
			switch r.URL.Path {
			case "/robots.txt":
				_, _ = io.WriteString(w, "User-agent: *\nDisallow: /drafts/\n")
			case "/members":
				w.WriteHeader(http.StatusForbidden)
			default:
				_, _ = w.Write(arxivtest.Invent("").Page())
			}
		}))
		defer site.Close()

		expect.Contains(t, l.Run("add", site.URL+"/ferns").Stderr, "--allow-private")
		expect.Equal(t, "the requests to a private address", asked.Load(), 0)
		expect.Contains(t, l.Must("jobs", "retry", "--all", "--allow-private"), "added\turl:")

		refused := l.Run("add", "--allow-private", site.URL+"/drafts/moss", site.URL+"/members")
		expect.Equal(t, "the exit code", refused.Code, 1)
		expect.Contains(t, refused.Stderr, "(robots.txt); save the document", "(HTTP 403); save the document")
		expect.Contains(t, l.Run("jobs").Stderr, "0 pending, 2 failed, 0 cancelled, 1 done")
	})
}

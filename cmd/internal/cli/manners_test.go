package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"stemma/ingest/fetch/arxiv/arxivtest"
)

func TestLinksAreFetchedOnlyWithLeave(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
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

		contains(t, l.run("add", site.URL+"/ferns").stderr, "--allow-private")
		equal(t, "the requests to a private address", asked.Load(), 0)
		contains(t, l.must("jobs", "retry", "--all", "--allow-private"), "added\turl:")

		refused := l.run("add", "--allow-private", site.URL+"/drafts/moss", site.URL+"/members")
		equal(t, "the exit code", refused.code, 1)
		contains(t, refused.stderr, "(robots.txt); save the document", "(HTTP 403); save the document")
		contains(t, l.run("jobs").stderr, "0 pending, 2 failed, 0 cancelled, 1 done")
	})
}

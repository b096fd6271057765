package ui_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/view"
	"stemma/readings/watches"
)

func TestWatchPages(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		l.Arxiv.Add(samples.SubmittedDaysAgo("2403.00001", 1), samples.SubmittedDaysAgo("2403.00002", 3))
		refused := ada.Submit("/watches", url.Values{"category": {"cs.IA"}, "query": {"<b>ferns"}}).Expect(http.StatusUnprocessableEntity)
		refused.Shows("[role=alert]", `no category "cs.IA"`, "cs.AI")

		l.Arxiv.Fail("/api", arxivtest.Always, arxivtest.Status(http.StatusServiceUnavailable, ""))
		ada.Submit("/watches", url.Values{"category": {"cs.AI"}, "query": {"ferns"}}).Shows("h1", "Papers in cs.AI with “ferns”")
		path := "/watches/" + string(l.Watch("list").ID)
		for lab.Get[watches.WatchProgress](ada, path).Problem == "" {
			time.Sleep(10 * time.Millisecond)
		}
		ada.Open(path).Shows("#state", "Waiting", "arXiv is out of service", "Next look")
		l.Arxiv.Recover()
		l.Must("watch", "run")

		shown := ada.Open(path).Shows("#state", "Watching", "2 papers", "Last look", "Next look", "Ada Quill").Says("#papers")
		if newer, older := strings.Index(shown, "2403.00001"), strings.Index(shown, "2403.00002"); newer < 0 || older < newer {
			t.Errorf("the newest paper is not first: %s", shown)
		}
		first := lab.Get[view.List[watches.Catch]](ada, path+"/papers?limit=1")
		expect.Equal(t, "second paper", lab.Get[view.List[watches.Catch]](ada, path+"/papers?cursor="+first.Next).Items[0].Source.ID, "arxiv:2403.00002")

		reader := s.Invite(ada, "rey", "Rey Holt", graph.RoleReader, false)
		for _, private := range []string{"/watches", path, path + "/papers"} {
			reader.Refused(http.StatusForbidden, http.MethodGet, private, nil)
		}
		reader.Request(http.MethodGet, path, nil).Expect(http.StatusForbidden)

		ada.Submit(path+"/pause", nil).Shows("#state", "Paused")
		ada.Submit(path+"/remove", nil).Shows("main", "Say below what to follow")
		// A watch that is added again starts afresh, and lists the papers that are there.
		expect.Equal(t, "papers", l.Watch("add", "--wait", "--category", "cs.AI", "ferns").Listed, 2)
		expect.Equal(t, "found", lab.Get[watches.WatchProgress](ada, path).Found, 2)
		expect.Equal(t, "pages fetched", len(l.Arxiv.Requests("/html")), 2)

		for field, asked := range map[string][]lab.Fields{
			"category": {{}, {"query": "-survey"}},
			"author":   {{"author": "?"}},
			"query":    {{"category": "cs.AI", "query": `"" *`}, {"query": strings.Repeat("fern ", 100)}},
			"since":    {{"query": "x", "since": "03/04/2024"}, {"query": "x", "since": "2024-02-30"}, {"query": "x", "since": "2999"}, {"query": "x", "since": "0024"}},
		} {
			for _, body := range asked {
				expect.Equal(t, "the field at fault", ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, "/watches", body).Field, field)
			}
		}
	})
}

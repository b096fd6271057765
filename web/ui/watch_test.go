package e2e

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/view"
	"stemma/readings/watches"
)

func submittedDaysAgo(id string, days int) arxivtest.Paper {
	paper := arxivtest.Invent(id)
	paper.Submitted = time.Now().AddDate(0, 0, -days)
	return paper
}

func (l *lab) watch(args ...string) (watch watches.Watch) {
	l.t.Helper()
	check(l.t, json.Unmarshal([]byte(l.must(append([]string{"watch", args[0], "--json"}, args[1:]...)...)), &watch))
	return watch
}

func TestWatchCommandWithoutAServer(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.arxiv.Add(submittedDaysAgo("2403.00001", 2), submittedDaysAgo("2403.00002", 40))
		watch := l.watch("add", "--offline", "--category", "CS.ai", "--author", "Tomás Reed", "growth of ferns", "shade")
		equal(t, "name", watch.Name, "Papers in cs.AI by Tomás Reed with “growth of ferns” and “shade”")
		contains(t, l.run("watch", "run", "--offline").stderr, "cannot look", "--offline")
		equal(t, "requests while offline", len(l.arxiv.Requests("/")), 0)

		contains(t, l.must("watch", "run"), string(watch.ID)+"\tidle\t1\t")
		contains(t, l.must("add", "--offline", "2403.00001"), "known")

		again := l.watch("add", "--wait", "--category", "cs.AI", "--author", "tomás reed", "--query", `Shade “growth of ferns”`, "--since", "2020")
		equal(t, "the watch with the same subject", again.ID, watch.ID)
		equal(t, "papers since 2020", again.Listed, 2)

		id := string(watch.ID)
		equal(t, "state", l.watch("pause", id).State, watches.WatchPaused)
		contains(t, l.run("watch", "run", id).stderr, "is paused")
		equal(t, "output of running no watch", l.must("watch", "run"), "")
		l.must("watch", "resume", id)
		equal(t, "the one listed", l.watch("list").ID, watch.ID)

		removed := l.run("watch", "remove", "wch_none", id)
		equal(t, "exit code", removed.code, 1)
		contains(t, removed.stderr, "wch_none", "not found")
		equal(t, "the list", l.must("watch", "list"), "")
		contains(t, l.must("add", "--offline", "2403.00002"), "known")
	})
}

func TestWatchPages(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		l.arxiv.Add(submittedDaysAgo("2403.00001", 1), submittedDaysAgo("2403.00002", 3))
		refused := ada.submit("/watches", url.Values{"category": {"cs.IA"}, "query": {"<b>ferns"}}).expect(http.StatusUnprocessableEntity)
		refused.shows("[role=alert]", `no category "cs.IA"`, "cs.AI")

		l.arxiv.Fail("/api", arxivtest.Always, arxivtest.Status(http.StatusServiceUnavailable, ""))
		ada.submit("/watches", url.Values{"category": {"cs.AI"}, "query": {"ferns"}}).shows("h1", "Papers in cs.AI with “ferns”")
		path := "/watches/" + string(l.watch("list").ID)
		for get[watches.WatchProgress](ada, path).Problem == "" {
			time.Sleep(10 * time.Millisecond)
		}
		ada.open(path).shows("#state", "Waiting", "arXiv is out of service", "Next look")
		l.arxiv.Recover()
		l.must("watch", "run")

		shown := ada.open(path).shows("#state", "Watching", "2 papers", "Last look", "Next look", "Ada Quill").text("#papers")
		if newer, older := strings.Index(shown, "2403.00001"), strings.Index(shown, "2403.00002"); newer < 0 || older < newer {
			t.Errorf("the newest paper is not first: %s", shown)
		}
		first := get[view.List[watches.Catch]](ada, path+"/papers?limit=1")
		equal(t, "second paper", get[view.List[watches.Catch]](ada, path+"/papers?cursor="+first.Next).Items[0].Source.ID, "arxiv:2403.00002")

		reader := s.invite(ada, "rey", "Rey Holt", graph.RoleReader, false)
		for _, private := range []string{"/watches", path, path + "/papers"} {
			reader.refused(http.StatusForbidden, http.MethodGet, private, nil)
		}
		reader.request(http.MethodGet, path, nil).expect(http.StatusForbidden)

		ada.submit(path+"/pause", nil).shows("#state", "Paused")
		ada.submit(path+"/remove", nil).shows("main", "Say below what to follow")
		// A watch that is added again starts afresh, and lists the papers that are there.
		equal(t, "papers", l.watch("add", "--wait", "--category", "cs.AI", "ferns").Listed, 2)
		equal(t, "found", get[watches.WatchProgress](ada, path).Found, 2)
		equal(t, "pages fetched", len(l.arxiv.Requests("/html")), 2)

		for field, asked := range map[string][]fields{
			"category": {{}, {"query": "-survey"}},
			"author":   {{"author": "?"}},
			"query":    {{"category": "cs.AI", "query": `"" *`}, {"query": strings.Repeat("fern ", 100)}},
			"since":    {{"query": "x", "since": "03/04/2024"}, {"query": "x", "since": "2024-02-30"}, {"query": "x", "since": "2999"}, {"query": "x", "since": "0024"}},
		} {
			for _, body := range asked {
				equal(t, "the field at fault", ada.refused(http.StatusUnprocessableEntity, http.MethodPost, "/watches", body).Field, field)
			}
		}
	})
}

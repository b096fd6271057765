package e2e

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/readings/history"
	"stemma/readings/view"
	"stemma/web/api"
)

func TestAnUnchangedReplyIsNotSentAgain(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		for i, path := range []string{api.Prefix + w.source, api.Prefix + w.source + "/claims.csv", w.source + "/feed.atom"} {
			first, _ := w.bo.raw(http.MethodGet, path, "")
			again, body := w.bo.raw(http.MethodGet, path, "", "If-None-Match", `"other", `+first.Header.Get("ETag"))
			equal(t, path+" unchanged", fmt.Sprint(again.StatusCode, body), "304")
			w.mark(w.bo, fields{"quote": "forty pots", "wording": fmt.Sprint("Claim ", i)})
			changed, _ := w.bo.raw(http.MethodGet, path, "", "If-None-Match", first.Header.Get("ETag"))
			equal(t, path+" changed", changed.StatusCode, http.StatusOK)
		}
		missing, _ := w.bo.raw(http.MethodGet, api.Prefix+"/sources/none", "", "If-None-Match", "*")
		equal(t, "what is not there", missing.StatusCode, http.StatusNotFound)
	})
}

func TestAWriteIsCarriedOutOnceForItsKey(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		makeToken := func(u *user, key, body string) (*http.Response, string) {
			return u.raw(http.MethodPost, api.Prefix+"/tokens", body, api.IdempotencyKey, key)
		}
		refused, _ := makeToken(w.bo, "one", `{"name": 3}`)
		equal(t, "a bad request", refused.StatusCode, http.StatusUnprocessableEntity)
		var racing sync.WaitGroup
		for range 4 {
			racing.Go(func() { makeToken(w.bo, "one", `{"name": "Script"}`) })
		}
		racing.Wait()
		_, body := makeToken(w.bo, "one", `{"name": "Script"}`)
		equal(t, "Bo's tokens", len(get[view.List[fields]](w.bo, "/tokens").Items), 2)
		_, problem := makeToken(w.bo, "one", `{"name": "Other"}`)
		contains(t, problem, "used for another request")
		other, _ := makeToken(w.cy, "one", `{"name": "Script"}`)
		equal(t, "another account's key", fmt.Sprint(other.StatusCode, other.Header.Get("Idempotency-Replayed")), "201")

		w.stop()
		w.bo.api.URL = w.serve().url
		later, repeated := makeToken(w.bo, "one", `{"name": "Script"}`)
		equal(t, "after a restart", fmt.Sprint(later.StatusCode, later.Header.Get("Idempotency-Replayed"), repeated), "201true"+body)
	})
}

func TestTheLogIsFollowedFromACursor(t *testing.T) {
	eachBench(t, func(t *testing.T, w bench) {
		u, cursor, seen := w.visitor(), "", int64(0)
		for page := get[history.Events](u, "/events?limit=3"); len(page.Items) > 0; page = get[history.Events](u, "/events?limit=3&cursor="+cursor) {
			for _, event := range page.Items {
				seen++
				equal(t, "the next event", event.Seq, seen)
			}
			cursor = page.Next
		}
		equal(t, "the cursor at the end", get[history.Events](u, "/events?cursor="+cursor).Next, fmt.Sprint(seen))
		heard := make(chan string)
		go func() {
			_, body := u.raw(http.MethodGet, api.Prefix+"/events?wait=60&cursor="+cursor, "")
			heard <- body
		}()
		w.mark(w.bo, fields{"quote": "forty pots"})
		contains(t, <-heard, string(graph.EventInstanceMade), "Bo Marsh")
		u.refused(http.StatusUnprocessableEntity, http.MethodGet, "/events?cursor=x", nil)
	})
}

func TestTheReferenceShowsEveryOperation(t *testing.T) {
	page := newLab(t, testenv.Embedded(t)).serve().visitor().open("/docs")
	shown := page.text("h3 code") + " "
	for _, route := range mountedRoutes() {
		if strings.HasPrefix(route.Path, api.Prefix) && !strings.Contains(shown, route.Method+" "+regexp.MustCompile(`:(\w+)`).ReplaceAllString(route.Path, "{$1}")+" ") {
			t.Errorf("the page lacks %s %s", route.Method, route.Path)
		}
	}
	for _, link := range page.Find(`main a[href^="#"]`).EachIter() {
		equal(t, "the targets of "+link.Text(), page.Find(link.AttrOr("href", "")).Length(), 1)
	}
}

func TestTheManualsCypherFindsThings(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/reference/cypher.md")
	check(t, err)
	l := serverLab(t)
	s := l.serve("--demo")
	l.addPaper(citingPaper("2404.00002", 1, "Moss grows [2]."))
	send[any](s.admin(), http.MethodPost, "/sources/arxiv:0001.00002/corrections", fields{"kind": "retraction", "note": "Invented."})
	queries := regexp.MustCompile("(?s)```cypher\n(.*?)```").FindAllStringSubmatch(string(manual), -1)
	equal(t, "the queries", len(queries), 5)
	for _, query := range queries {
		if rows := testenv.Cypher(t, query[1]); len(rows) == 0 || slices.Contains(rows[0].Values, nil) {
			t.Errorf("this finds nothing, or names what is not there:\n%s", query[1])
		}
	}
	for _, kind := range graph.Kinds() {
		contains(t, string(manual), "`:"+string(kind.Label)+"`")
	}
	for _, edge := range graph.EdgeTypes() {
		contains(t, string(manual), "`"+string(edge)+"`")
	}
}

package api_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/readings/assist/drift"
	"stemma/readings/history"
	"stemma/readings/view"
	"stemma/web/api"
	"stemma/web/operations"
)

func TestAnUnchangedReplyIsNotSentAgain(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		for i, path := range []string{api.Prefix + w.Source, api.Prefix + w.Source + "/claims.csv", w.Source + "/feed.atom"} {
			first, _ := w.Bo.Raw(http.MethodGet, path, "")
			again, body := w.Bo.Raw(http.MethodGet, path, "", "If-None-Match", `"other", `+first.Header.Get("ETag"))
			expect.Equal(t, path+" unchanged", fmt.Sprint(again.StatusCode, body), "304")
			w.Mark(w.Bo, lab.Fields{"quote": "forty pots", "wording": fmt.Sprint("Claim ", i)})
			changed, _ := w.Bo.Raw(http.MethodGet, path, "", "If-None-Match", first.Header.Get("ETag"))
			expect.Equal(t, path+" changed", changed.StatusCode, http.StatusOK)
		}
		missing, _ := w.Bo.Raw(http.MethodGet, api.Prefix+"/sources/none", "", "If-None-Match", "*")
		expect.Equal(t, "what is not there", missing.StatusCode, http.StatusNotFound)
	})
}

func TestAWriteIsCarriedOutOnceForItsKey(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		makeToken := func(u *lab.User, key, body string) (*http.Response, string) {
			return u.Raw(http.MethodPost, api.Prefix+"/tokens", body, api.IdempotencyKey, key)
		}
		refused, _ := makeToken(w.Bo, "one", `{"name": 3}`)
		expect.Equal(t, "a bad request", refused.StatusCode, http.StatusUnprocessableEntity)
		var racing sync.WaitGroup
		for range 4 {
			racing.Go(func() { makeToken(w.Bo, "one", `{"name": "Script"}`) })
		}
		racing.Wait()
		_, body := makeToken(w.Bo, "one", `{"name": "Script"}`)
		expect.Equal(t, "Bo's tokens", len(lab.Get[view.List[lab.Fields]](w.Bo, "/tokens").Items), 2)
		_, problem := makeToken(w.Bo, "one", `{"name": "Other"}`)
		expect.Contains(t, problem, "used for another request")
		other, _ := makeToken(w.Cy, "one", `{"name": "Script"}`)
		expect.Equal(t, "another account's key", fmt.Sprint(other.StatusCode, other.Header.Get("Idempotency-Replayed")), "201")

		w.Stop()
		w.Bo.API.URL = w.Serve().URL
		later, repeated := makeToken(w.Bo, "one", `{"name": "Script"}`)
		expect.Equal(t, "after a restart", fmt.Sprint(later.StatusCode, later.Header.Get("Idempotency-Replayed"), repeated), "201true"+body)
	})
}

func TestTheLogIsFollowedFromACursor(t *testing.T) {
	lab.EachBench(t, func(t *testing.T, w lab.Bench) {
		u, cursor, seen := w.Visitor(), "", int64(0)
		for page := lab.Get[history.Events](u, "/events?limit=3"); len(page.Items) > 0; page = lab.Get[history.Events](u, "/events?limit=3&cursor="+cursor) {
			for _, event := range page.Items {
				seen++
				expect.Equal(t, "the next event", event.Seq, seen)
			}
			cursor = page.Next
		}
		expect.Equal(t, "the cursor at the end", lab.Get[history.Events](u, "/events?cursor="+cursor).Next, fmt.Sprint(seen))
		heard := make(chan string)
		go func() {
			_, body := u.Raw(http.MethodGet, api.Prefix+"/events?wait=60&cursor="+cursor, "")
			heard <- body
		}()
		w.Mark(w.Bo, lab.Fields{"quote": "forty pots"})
		expect.Contains(t, <-heard, string(graph.EventInstanceMade), "Bo Marsh")
		u.Refused(http.StatusUnprocessableEntity, http.MethodGet, "/events?cursor=x", nil)
	})
}

func TestTheReferenceShowsEveryOperation(t *testing.T) {
	page := lab.New(t, testenv.Embedded(t)).Serve().Visitor().Open("/docs")
	shown := page.Says("h3 code") + " "
	for _, route := range lab.MountedRoutes() {
		if strings.HasPrefix(route.Path, api.Prefix) && !strings.Contains(shown, route.Method+" "+regexp.MustCompile(`:(\w+)`).ReplaceAllString(route.Path, "{$1}")+" ") {
			t.Errorf("the page lacks %s %s", route.Method, route.Path)
		}
	}
	for _, link := range page.Find(`main a[href^="#"]`).EachIter() {
		expect.Equal(t, "the targets of "+link.Text(), page.Find(link.AttrOr("href", "")).Length(), 1)
	}
}

func TestAnyoneComparesThroughTheAPI(t *testing.T) {
	visitor := lab.New(t, testenv.Embedded(t)).Serve().Visitor()
	result := lab.Send[drift.Result](visitor, http.MethodPost, "/compare", drift.Texts{Original: "Growth rose by 12%.", Restatement: "Growth rose by 72%."})
	expect.Equal(t, "the reason", result.Flags[0].Reason, "A number changed: “12%” became “72%”.")
	tooLong := drift.Texts{Original: strings.Repeat("a", drift.Longest+1), Restatement: "a"}
	expect.Contains(t, visitor.Refused(http.StatusUnprocessableEntity, http.MethodPost, "/compare", tooLong).Detail, `"original" is longer than the limit`)
}

func TestErrorsAreProblemDocuments(t *testing.T) {
	reader := lab.New(t, testenv.Embedded(t)).Serve().Visitor()
	for path, status := range map[string]int{
		"/api/v1/sources/arxiv:2403.99999": http.StatusNotFound,
		"/api/v1/nothing":                  http.StatusNotFound,
		"/api/v1/sources?limit=0":          http.StatusUnprocessableEntity,
		"/api/v1/sources?cursor=*":         http.StatusUnprocessableEntity,
		"/api/v1/submissions":              http.StatusUnauthorized,
	} {
		reply := reader.Request(http.MethodGet, path, nil).Expect(status).Shows("body", `"detail":`)
		expect.Equal(t, "the type of "+path, reply.Header.Get("Content-Type"), operations.ProblemType)
	}
	reader.Open("/healthz")
	reader.Open("/openapi.json").Shows("body", `"/api/v1/sources/{id}"`)
}

package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/claims"
	"stemma/readings/history"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/web/operations"
)

func TestReadingShowsInMarginTotalsAndHistory(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		id, ada := l.addPaper(arxivtest.Invent("2403.00001")), s.admin()
		path := "/instances/" + string(ada.instance(id, "shade increases").ID) + "/readings"

		s.visitor().refused(http.StatusUnauthorized, http.MethodPost, path, fields{"verdict": "supports"})
		equal(t, "field at fault", ada.refused(http.StatusUnprocessableEntity, http.MethodPost, path, fields{"verdict": "fine"}).Field, "verdict")
		ada.refused(http.StatusUnprocessableEntity, http.MethodPost, path, fields{"verdict": "supports", "weighed": []string{"nowhere"}})
		send[instances.Reading](ada, http.MethodPost, path, fields{"verdict": "supports"})
		send[instances.Reading](ada, http.MethodPost, path, fields{"verdict": "overstates", "extent": "whole", "note": "No control pots.", "reason": "I looked again."})
		s.stop()

		reader := l.serve().visitor()
		totals := get[sources.Source](reader, "/sources/"+id).Totals
		equal(t, "readings", totals.Readings, 1)
		equal(t, "verdicts", totals.Verdicts[0], instances.VerdictCount{Verdict: graph.Overstates, Count: 1})
		reader.open("/sources/"+id).
			shows(".margin", "overstates its evidence", "Ada Quill", "No control pots.", "1 earlier reading").
			shows(".figures", "1 reading · 1 read whole", "Overstates 1").
			shows("#history", "overstates its evidence, was supports")
		reader.open("/").shows(".entries", "1 reading")
		marked := reader.open("/sources/" + id + "?view=marked")
		equal(t, "passages in the marked view", marked.Find(".text .words").Length(), 2)
	})
}

func TestFirstLinkWorksOnce(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		short := url.Values{"handle": {"ada"}, "name": {"Ada"}, "password": {"short"}}
		s.visitor().submit(s.joinLink, short).expect(http.StatusUnprocessableEntity).shows("main", "A password has from 8")
		s.admin()
		s.visitor().request(http.MethodGet, s.joinLink, nil).expect(http.StatusNotFound)
		s.stop()

		s = l.serve()
		equal(t, "link after a restart", s.joinLink, "")
		ada := s.visitor()
		ada.submit("/sign-in", url.Values{"handle": {"ada"}, "password": {"wrong password"}}).expect(http.StatusUnauthorized)
		ada.submit("/sign-in", url.Values{"handle": {"Ada "}, "password": {testPassword}, "back": {"//127.0.0.1:1/"}}).shows(".masthead", "Ada Quill")
		ada.submit("/sign-out", nil).shows(".masthead", "Sign in")
		equal(t, "a visitor's way to add", ada.open("/add").location.Path, "/sign-in")
	})
}

func TestRefusedFormKeepsWhatWasTyped(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	s := l.serve()
	id, ada := l.addPaper(arxivtest.Invent("2403.00001")), s.admin()
	path := "/instances/" + string(ada.instance(id, "shade increases").ID) + "/readings"
	form := url.Values{"verdict": {"supports"}, "note": {"An hour's </textarea> work."}}

	s.visitor().submit(path, form).expect(http.StatusUnauthorized).shows("textarea[name=note]", "An hour's </textarea> work.")
	ada.submit(path, form, "Sec-Fetch-Site", "cross-site").expect(http.StatusForbidden)
	equal(t, "readings", get[sources.Source](ada, "/sources/"+id).Totals.Readings, 0)
}

func TestDocumentsAndNotesStayText(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	s := l.serve()
	paper := arxivtest.Invent("2403.00001")
	const markup = `<script id="planted">alert(1)</script>`
	paper.Title, paper.Abstract = "Ferns "+markup, "We show that "+markup+" shade increases the growth of ferns by 12%."
	id, ada := l.addPaper(paper), s.admin()
	instance := ada.instance(id, "shade increases")
	send[instances.Reading](ada, http.MethodPost, "/instances/"+string(instance.ID)+"/readings", fields{"verdict": "unclear", "note": markup})

	for _, path := range []string{"/", "/add", "/sources/" + id, "/claims/" + string(instance.Claim.ID), "/search?q=planted"} {
		shown := ada.open(path).shows("main", markup)
		equal(t, "planted elements in "+path, shown.Find("#planted").Length(), 0)
		contains(t, shown.header.Get("Content-Security-Policy"), "script-src 'self'")
	}
	stored := ada.open("/sources/" + id + "/copy")
	contains(t, stored.header.Get("Content-Disposition"), "attachment")
	equal(t, "the copy's type", stored.header.Get("Content-Type"), "application/octet-stream")
}

func TestErrorsAreProblemDocuments(t *testing.T) {
	reader := newLab(t, testenv.Embedded(t)).serve().visitor()
	for path, status := range map[string]int{
		"/api/v1/sources/arxiv:2403.99999": http.StatusNotFound,
		"/api/v1/nothing":                  http.StatusNotFound,
		"/api/v1/sources?limit=0":          http.StatusUnprocessableEntity,
		"/api/v1/sources?cursor=*":         http.StatusUnprocessableEntity,
		"/api/v1/submissions":              http.StatusUnauthorized,
	} {
		reply := reader.request(http.MethodGet, path, nil).expect(status).shows("body", `"detail":`)
		equal(t, "the type of "+path, reply.header.Get("Content-Type"), operations.ProblemType)
	}
	reader.open("/healthz")
	reader.open("/openapi.json").shows("body", `"/api/v1/sources/{id}"`)
}

func TestDemoLoadsOnceWithNoNetwork(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		var events [2]int
		for i := range events {
			s := l.serve("--demo")
			reader := s.visitor()
			equal(t, "samples", reader.open("/").Find(".entries > li:contains('Sample')").Length(), 6)
			reader.open("/sources/arxiv:0001.00003").shows(".notice", "invented").shows(".figures", "Overstates", "1 closed", "1 claim cites")
			claim := get[claims.Claim](reader, "/claims/"+string(reader.instance("arxiv:0001.00002", "any writer").Claim.ID))
			equal(t, "the sample claim", fmt.Sprintf("%s %t %d %d", claim.Status, claim.Outdated, claim.Totals.Readings, claim.Narrower.Totals.Instances), "doubtful false 3 9")
			events[i] = len(get[view.List[history.Event]](reader, "/sources/arxiv:0001.00003/history").Items)
			contains(t, s.joinLink, "/join/")
			s.stop()
		}
		equal(t, "events after a second start", events[1], events[0])
		equal(t, "requests to arXiv", len(l.arxiv.Requests("/")), 0)
	})
}

package ui_test

import (
	"net/http"
	"net/url"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/instances"
	"stemma/readings/sources"
)

func TestReadingShowsInMarginTotalsAndHistory(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		id, ada := l.AddPaper(arxivtest.Invent("2403.00001")), s.Admin()
		path := "/instances/" + string(ada.Instance(id, "shade increases").ID) + "/readings"

		s.Visitor().Refused(http.StatusUnauthorized, http.MethodPost, path, lab.Fields{"verdict": "supports"})
		expect.Equal(t, "field at fault", ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, path, lab.Fields{"verdict": "fine"}).Field, "verdict")
		ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, path, lab.Fields{"verdict": "supports", "weighed": []string{"nowhere"}})
		lab.Send[instances.Reading](ada, http.MethodPost, path, lab.Fields{"verdict": "supports"})
		lab.Send[instances.Reading](ada, http.MethodPost, path, lab.Fields{"verdict": "overstates", "extent": "whole", "note": "No control pots.", "reason": "I looked again."})
		s.Stop()

		reader := l.Serve().Visitor()
		totals := lab.Get[sources.Source](reader, "/sources/"+id).Totals
		expect.Equal(t, "readings", totals.Readings, 1)
		expect.Equal(t, "verdicts", totals.Verdicts[0], instances.VerdictCount{Verdict: graph.Overstates, Count: 1})
		reader.Open("/sources/"+id).
			Shows(".margin", "overstates its evidence", "Ada Quill", "No control pots.", "1 earlier reading").
			Shows(".figures", "1 reading · 1 read whole", "Overstates 1").
			Shows("#history", "overstates its evidence, was supports")
		reader.Open("/").Shows(".entries", "1 reading")
		marked := reader.Open("/sources/" + id + "?view=marked")
		expect.Equal(t, "passages in the marked view", marked.Find(".text .words").Length(), 2)
	})
}

func TestRefusedFormKeepsWhatWasTyped(t *testing.T) {
	l := lab.New(t, testenv.Embedded(t))
	s := l.Serve()
	id, ada := l.AddPaper(arxivtest.Invent("2403.00001")), s.Admin()
	path := "/instances/" + string(ada.Instance(id, "shade increases").ID) + "/readings"
	form := url.Values{"verdict": {"supports"}, "note": {"An hour's </textarea> work."}}

	s.Visitor().Submit(path, form).Expect(http.StatusUnauthorized).Shows("textarea[name=note]", "An hour's </textarea> work.")
	ada.Submit(path, form, "Sec-Fetch-Site", "cross-site").Expect(http.StatusForbidden)
	expect.Equal(t, "readings", lab.Get[sources.Source](ada, "/sources/"+id).Totals.Readings, 0)
}

func TestDocumentsAndNotesStayText(t *testing.T) {
	l := lab.New(t, testenv.Embedded(t))
	s := l.Serve()
	paper := arxivtest.Invent("2403.00001")
	const markup = `<script id="planted">alert(1)</script>`
	paper.Title, paper.Abstract = "Ferns "+markup, "We show that "+markup+" shade increases the growth of ferns by 12%."
	id, ada := l.AddPaper(paper), s.Admin()
	instance := ada.Instance(id, "shade increases")
	lab.Send[instances.Reading](ada, http.MethodPost, "/instances/"+string(instance.ID)+"/readings", lab.Fields{"verdict": "unclear", "note": markup})

	for _, path := range []string{"/", "/add", "/sources/" + id, "/claims/" + string(instance.Claim.ID), "/search?q=planted"} {
		shown := ada.Open(path).Shows("main", markup)
		expect.Equal(t, "planted elements in "+path, shown.Find("#planted").Length(), 0)
		expect.Contains(t, shown.Header.Get("Content-Security-Policy"), "script-src 'self'")
	}
	stored := ada.Open("/sources/" + id + "/copy")
	expect.Contains(t, stored.Header.Get("Content-Disposition"), "attachment")
	expect.Equal(t, "the copy's type", stored.Header.Get("Content-Type"), "application/octet-stream")
}

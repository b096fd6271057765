package ui_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/examinations"
	"stemma/readings/texts"
)

// reviewRoom is a paper with a subsection, and an account of each kind.
type reviewRoom struct {
	*lab.Server
	id, source                string
	ada, bo, cy, reader, robo *lab.User
}

func inReviewRoom(t *testing.T, test func(t *testing.T, r reviewRoom)) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		r := reviewRoom{Server: s, id: l.AddPaper(samples.WithSubsection()), ada: s.Admin()}
		r.source = "/sources/" + r.id
		r.bo, r.cy = s.Invite(r.ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.Invite(r.ada, "cy", "Cy Dunn", graph.RoleSteward, false)
		r.reader, r.robo = s.Invite(r.ada, "rey", "Rey Holt", graph.RoleReader, false), s.Invite(r.ada, "robo", "Robo", graph.RoleSteward, true)
		test(t, r)
	})
}

func (r reviewRoom) ask(brief string) string {
	asked := lab.Send[examinations.Request](r.reader, http.MethodPost, r.source+"/requests", lab.Fields{"brief": brief, "facets": []string{"data"}})
	return "/requests/" + string(asked.ID)
}

func takeUp(u *lab.User, request string) string {
	u.T.Helper()
	return "/examinations/" + string(lab.Send[examinations.Examination](u, http.MethodPost, request+"/take-up", lab.Fields{}).ID)
}

func TestAReviewFromRequestToSummaryOnThePages(t *testing.T) {
	inReviewRoom(t, func(t *testing.T, r reviewRoom) {
		r.Visitor().Open(r.source).Shows(".figures", "ExaminationsNone", "No claim cites", "Not reviewed").Shows("#examinations", "Sign in to request")
		r.reader.Submit(r.source+"/requests", url.Values{"brief": {"Were <b>pots</b> left out?"}, "facets": {"data"}}).
			Expect(http.StatusOK).Shows(".figures", "1 requested").Shows(".request", "Rey Holt", "left out?")
		takeUpPath := r.bo.Open(r.source).Find(".request form").AttrOr("action", "")
		opened := r.bo.Submit(takeUpPath, url.Values{"facets": {"data", "statistics"}}).Shows("main", "Examination of statistics and data", "Bo Marsh")
		path := opened.Location.Path

		coverage := url.Values{"covered": {"data S1", "statistics S1"}, "revision": {opened.Find("[name=revision]").AttrOr("value", "")}}
		expect.Equal(t, "ticks", r.bo.Submit(path+"/coverage", coverage).Expect(http.StatusOK).Find("[name=covered][checked]").Length(), 2)
		r.bo.Submit(r.source+"/findings", url.Values{
			"examination": {strings.TrimPrefix(path, "/examinations/")}, "passage": {r.passageWith("Six pots")}, "start": {"0"}, "end": {"16"},
			"note": {"The **dropped** pots are not counted."}, "facet": {"data"},
		}).Expect(http.StatusOK).Shows(".margin .finding", "Finding · data", "The dropped pots")
		r.bo.Submit(path+"/findings", url.Values{"quote": {"No frost came that year at all."}, "note": {"From the press release."}}).
			Expect(http.StatusOK).Shows("#findings", "Six pots cracked", "Not found in the current text")
		expect.Equal(t, "the examiner's dialogs", r.bo.Open(r.source).Find("#finding-dialog").Length(), 1)
		expect.Equal(t, "another steward's dialogs", r.cy.Open(r.source).Find("#finding-dialog").Length(), 0)

		r.bo.Submit(path+"/close", url.Values{"summary": {"Six of forty were dropped."}}).Expect(http.StatusOK)
		source := r.bo.Open(r.source).
			Shows(".figures", "1 closed · 2 findings", "1 review").
			Shows(".examined-note", "Examined for statistics and data by Bo Marsh", "with its subsections").
			Shows("#examinations", "Six of forty", "Met by Bo Marsh", "Not found in the text: “No frost").
			Shows("#history", "Review requested", "Request taken up", "1 section, for statistics and data", "Finding recorded", "The dropped pots", "Request met")
		expect.Equal(t, "marks in the outline", source.Find(".outline ol .examined-mark").Length(), 2)
		expect.Equal(t, "dialogs after closing", source.Find("#finding-dialog").Length(), 0)
		expect.Equal(t, "markup from a brief", source.Find(".request b").Length(), 0)

		r.bo.Submit(path+"/findings", url.Values{"quote": {"forty pots"}, "note": {"Typed too late."}}).
			Expect(http.StatusConflict).Shows("main", "has been closed", "Typed too late.")
		r.bo.Submit(path+"/reopen", url.Values{}).Expect(http.StatusOK).Shows(".earlier", "Six of forty")
		r.bo.Open(r.source).Shows(".figures", "Not reviewed", "1 under way")
	})
}

func (r reviewRoom) passageWith(words string) string {
	for _, passage := range lab.Get[texts.Text](r.ada, r.source+"/text").Passages {
		if strings.Contains(passage.Text, words) {
			return passage.ID
		}
	}
	r.T.Fatalf("no passage holds %q", words)
	return ""
}

func TestDeclinedAndUnfinishedWorkShows(t *testing.T) {
	inReviewRoom(t, func(_ *testing.T, r reviewRoom) {
		first, second := r.ask("First."), r.ask("Second.")
		lab.Send[any](r.bo, http.MethodPost, takeUp(r.bo, first)+"/findings", lab.Fields{"quote": "forty pots", "note": "A small sample."})
		lab.Send[any](r.bo, http.MethodPost, first+"/give-back", lab.Fields{"reason": "No time."})
		lab.Send[any](r.bo, http.MethodPost, second+"/decline", lab.Fields{"reason": "Asked twice already."})
		r.reader.Open(r.source).Shows("#examinations", "Declined by Bo Marsh · Asked twice already.", "Closed unfinished")
	})
}

func TestCoverageIsMarkedOnlyOnItsOwnText(t *testing.T) {
	inReviewRoom(t, func(t *testing.T, r reviewRoom) {
		path := takeUp(r.bo, r.ask("Check the data."))
		lab.Send[any](r.bo, http.MethodPut, path+"/coverage", lab.Fields{"sections": lab.Fields{"S1.SS1": []string{"code"}}})
		expect.Equal(t, "marks in the outline", r.bo.Open(r.source).Find(".outline ol .examined-mark").Length(), 1)

		newer := arxivtest.Invent("2403.00001")
		newer.Version = 2
		r.AddPaper(newer)
		expect.Equal(t, "marks on a newer text", r.bo.Open(r.source).Shows("#examinations", "covered an earlier text").Find(".outline ol .examined-mark").Length(), 0)
		r.bo.Open(path).Shows("#coverage .covered", "1.1 Losses code")
	})
}

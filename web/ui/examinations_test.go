package e2e

import (
	"bytes"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/examinations"
	"stemma/readings/texts"
)

// reviewRoom is a paper with a subsection, and an account of each kind.
type reviewRoom struct {
	*server
	id, source                string
	ada, bo, cy, reader, robo *user
}

func inReviewRoom(t *testing.T, test func(t *testing.T, r reviewRoom)) {
	eachLab(t, func(t *testing.T, l *lab) {
		paper := arxivtest.Invent("2403.00001")
		subsection := `<section class="ltx_subsection" id="S1.SS1"><h3 class="ltx_title ltx_title_subsection"><span class="ltx_tag">1.1 </span>Losses</h3>` +
			`<div class="ltx_para" id="S1.SS1.p1"><p class="ltx_p">Six pots cracked in the frost and were left out.</p></div></section>`
		paper.HTML = bytes.Replace(paper.Page(), []byte("</section>"), []byte(subsection+"</section>"), 1)
		s := l.serve()
		r := reviewRoom{server: s, id: l.addPaper(paper), ada: s.admin()}
		r.source = "/sources/" + r.id
		r.bo, r.cy = s.invite(r.ada, "bo", "Bo Marsh", graph.RoleSteward, false), s.invite(r.ada, "cy", "Cy Dunn", graph.RoleSteward, false)
		r.reader, r.robo = s.invite(r.ada, "rey", "Rey Holt", graph.RoleReader, false), s.invite(r.ada, "robo", "Robo", graph.RoleSteward, true)
		test(t, r)
	})
}

func (r reviewRoom) ask(brief string) string {
	asked := send[examinations.Request](r.reader, http.MethodPost, r.source+"/requests", fields{"brief": brief, "facets": []string{"data"}})
	return "/requests/" + string(asked.ID)
}

func takeUp(u *user, request string) string {
	u.t.Helper()
	return "/examinations/" + string(send[examinations.Examination](u, http.MethodPost, request+"/take-up", fields{}).ID)
}

func TestAReviewFromRequestToSummaryOnThePages(t *testing.T) {
	inReviewRoom(t, func(t *testing.T, r reviewRoom) {
		r.visitor().open(r.source).shows(".figures", "ExaminationsNone", "No claim cites", "Not reviewed").shows("#examinations", "Sign in to request")
		r.reader.submit(r.source+"/requests", url.Values{"brief": {"Were <b>pots</b> left out?"}, "facets": {"data"}}).
			expect(http.StatusOK).shows(".figures", "1 requested").shows(".request", "Rey Holt", "left out?")
		takeUpPath := r.bo.open(r.source).Find(".request form").AttrOr("action", "")
		opened := r.bo.submit(takeUpPath, url.Values{"facets": {"data", "statistics"}}).shows("main", "Examination of statistics and data", "Bo Marsh")
		path := opened.location.Path

		coverage := url.Values{"covered": {"data S1", "statistics S1"}, "revision": {opened.Find("[name=revision]").AttrOr("value", "")}}
		equal(t, "ticks", r.bo.submit(path+"/coverage", coverage).expect(http.StatusOK).Find("[name=covered][checked]").Length(), 2)
		r.bo.submit(r.source+"/findings", url.Values{
			"examination": {strings.TrimPrefix(path, "/examinations/")}, "passage": {r.passageWith("Six pots")}, "start": {"0"}, "end": {"16"},
			"note": {"The **dropped** pots are not counted."}, "facet": {"data"},
		}).expect(http.StatusOK).shows(".margin .finding", "Finding · data", "The dropped pots")
		r.bo.submit(path+"/findings", url.Values{"quote": {"No frost came that year at all."}, "note": {"From the press release."}}).
			expect(http.StatusOK).shows("#findings", "Six pots cracked", "Not found in the current text")
		equal(t, "the examiner's dialogs", r.bo.open(r.source).Find("#finding-dialog").Length(), 1)
		equal(t, "another steward's dialogs", r.cy.open(r.source).Find("#finding-dialog").Length(), 0)

		r.bo.submit(path+"/close", url.Values{"summary": {"Six of forty were dropped."}}).expect(http.StatusOK)
		source := r.bo.open(r.source).
			shows(".figures", "1 closed · 2 findings", "1 review").
			shows(".examined-note", "Examined for statistics and data by Bo Marsh", "with its subsections").
			shows("#examinations", "Six of forty", "Met by Bo Marsh", "Not found in the text: “No frost").
			shows("#history", "Review requested", "Request taken up", "1 section, for statistics and data", "Finding recorded", "The dropped pots", "Request met")
		equal(t, "marks in the outline", source.Find(".outline ol .examined-mark").Length(), 2)
		equal(t, "dialogs after closing", source.Find("#finding-dialog").Length(), 0)
		equal(t, "markup from a brief", source.Find(".request b").Length(), 0)

		r.bo.submit(path+"/findings", url.Values{"quote": {"forty pots"}, "note": {"Typed too late."}}).
			expect(http.StatusConflict).shows("main", "has been closed", "Typed too late.")
		r.bo.submit(path+"/reopen", url.Values{}).expect(http.StatusOK).shows(".earlier", "Six of forty")
		r.bo.open(r.source).shows(".figures", "Not reviewed", "1 under way")
	})
}

func (r reviewRoom) passageWith(words string) string {
	for _, passage := range get[texts.Text](r.ada, r.source+"/text").Passages {
		if strings.Contains(passage.Text, words) {
			return passage.ID
		}
	}
	r.t.Fatalf("no passage holds %q", words)
	return ""
}

func TestRequestsAreGivenBackDeclinedAndMetByEarlierWork(t *testing.T) {
	inReviewRoom(t, func(t *testing.T, r reviewRoom) {
		r.visitor().refused(http.StatusUnauthorized, http.MethodPost, r.source+"/requests", fields{"brief": "Look."})
		equal(t, "field", r.reader.refused(http.StatusUnprocessableEntity, http.MethodPost, r.source+"/requests", fields{"brief": " \r\n"}).Field, "brief")
		equal(t, "field", r.reader.refused(http.StatusUnprocessableEntity, http.MethodPost, r.source+"/requests", fields{"brief": "Look.", "facets": []string{"style"}}).Field, "facets")
		first, second, third := r.ask("First."), r.ask("Second."), r.ask("Third.")
		r.reader.refused(http.StatusForbidden, http.MethodPost, first+"/take-up", fields{})
		r.robo.refused(http.StatusForbidden, http.MethodPost, first+"/take-up", fields{})
		r.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, first+"/meet", fields{"summary": "Unexamined."})

		dropped := takeUp(r.bo, first)
		contains(t, r.cy.refused(http.StatusConflict, http.MethodPost, first+"/take-up", fields{}).Detail, "Bo Marsh has already taken")
		r.cy.refused(http.StatusConflict, http.MethodPost, first+"/give-back", fields{})
		r.cy.refused(http.StatusForbidden, http.MethodPost, dropped+"/close", fields{"summary": "Not mine."})
		r.ada.refused(http.StatusForbidden, http.MethodPost, dropped+"/findings", fields{"quote": "forty pots", "note": "Not mine."})
		r.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, dropped+"/findings", fields{"passage": "nowhere", "note": "No place."})
		send[examinations.Finding](r.bo, http.MethodPost, dropped+"/findings", fields{"quote": "forty pots", "note": "A small sample."})
		equal(t, "state", send[examinations.Request](r.bo, http.MethodPost, first+"/give-back", fields{"reason": "No time."}).State, graph.RequestOpen)
		left := get[examinations.Examination](r.cy, dropped)
		equal(t, "findings kept", len(left.Findings), 1)
		r.cy.refused(http.StatusUnprocessableEntity, http.MethodPost, second+"/meet", fields{"examination": left.ID})

		takeUp(r.cy, first)
		send[examinations.Examination](r.bo, http.MethodPost, dropped+"/reopen", fields{})
		send[examinations.Examination](r.bo, http.MethodPost, dropped+"/close", fields{"summary": "Finished after all."})
		equal(t, "state of a request that another has", get[examinations.Request](r.bo, first).State, graph.RequestTaken)
		met := send[examinations.Request](r.cy, http.MethodPost, first+"/meet", fields{"summary": "Sound."})
		overtaken := takeUp(r.bo, second)
		equal(t, "state", send[examinations.Request](r.bo, http.MethodPost, second+"/meet", fields{"examination": met.Examination}).State, graph.RequestMet)
		equal(t, "state of the overtaken examination", get[examinations.Examination](r.bo, overtaken).State, graph.ExaminationClosed)

		equal(t, "field", r.bo.refused(http.StatusUnprocessableEntity, http.MethodPost, third+"/decline", fields{}).Field, "reason")
		send[examinations.Request](r.bo, http.MethodPost, third+"/decline", fields{"reason": "Asked twice already."})
		equal(t, "totals", get[examinations.Reviews](r.reader, r.source+"/reviews").Totals, examinations.ReviewTotals{Reviews: 1, Declined: 1})
		r.reader.open(r.source).shows("#examinations", "Declined by Bo Marsh · Asked twice already.", "Closed unfinished")
	})
}

func TestCoverageTellsOfOtherEditsAndStaysWithItsText(t *testing.T) {
	inReviewRoom(t, func(t *testing.T, r reviewRoom) {
		path := takeUp(r.bo, r.ask("Check the data."))
		start, hash := get[examinations.Examination](r.bo, path).CoverageRevision, get[texts.Text](r.bo, r.source+"/text").Summary.Hash
		cover := func(section, facet, revision string) fields {
			return fields{"sections": fields{section: []string{facet}}, "revision": revision, "text": hash}
		}
		contains(t, r.bo.refused(http.StatusUnprocessableEntity, http.MethodPut, path+"/coverage", cover("S9", "data", start)).Detail, `no section "S9"`)
		r.bo.refused(http.StatusUnprocessableEntity, http.MethodPut, path+"/coverage", cover("S1", "style", start))
		send[examinations.Examination](r.bo, http.MethodPut, path+"/coverage", cover("S1", "data", start))
		stale := r.bo.refused(http.StatusConflict, http.MethodPut, path+"/coverage", cover("S1.SS1", "code", start))
		contains(t, stale.Detail, "1 section, for data")
		send[examinations.Examination](r.bo, http.MethodPut, path+"/coverage", cover("S1.SS1", "code", stale.Revision))
		equal(t, "marks in the outline", r.bo.open(r.source).Find(".outline ol .examined-mark").Length(), 1)

		newer := arxivtest.Invent("2403.00001")
		newer.Version = 2
		r.addPaper(newer)
		r.bo.refused(http.StatusConflict, http.MethodPut, path+"/coverage", cover("S1", "data", ""))
		equal(t, "marks on a newer text", r.bo.open(r.source).shows("#examinations", "covered an earlier text").Find(".outline ol .examined-mark").Length(), 0)
		r.bo.open(path).shows("#coverage .covered", "1.1 Losses code")
	})
}

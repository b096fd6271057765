package ui_test

import (
	"net/http"
	"net/url"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/background"
)

func TestJobsPage(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		expect.Equal(t, "where a visitor lands", s.Visitor().Open("/jobs").Location.Path, "/sign-in")
		s.Invite(ada, "rey", "Rey Holt", graph.RoleReader, false).Refused(http.StatusForbidden, http.MethodGet, "/jobs", nil)
		ada.Open("/jobs").Shows("main", "No jobs yet").Shows(".masthead", "Jobs")

		l.AddPaper(arxivtest.Invent("2403.00001"))
		failed := ada.FailedJob("<b>notes</b>.bin")
		stuck, release := l.StuckJob(ada, "2403.00002")
		entry := "#" + string(stuck.ID)
		ada.Open("/jobs").Shows("[data-live] .choices", "All 3", "Pending 1", "Failed 1", "Cancelled 0", "Done 1").
			Shows(entry, "Step 1 of 3: fetching", "Cancel").
			Shows("#"+string(failed.ID), "<b>notes</b>.bin", failed.Problem[1:], "Step 1 of 2: dividing the text", "Retry")
		expect.Equal(t, "the failed jobs shown", ada.Open("/jobs?state=failed").Find(".job").Length(), 1)
		ada.Request(http.MethodGet, "/jobs?state=lost", nil).Expect(http.StatusUnprocessableEntity).Shows("main", "pending, failed, cancelled or done")

		back := url.Values{"back": {"/jobs"}}
		still := ada.Submit("/jobs/"+string(stuck.ID)+"/cancel", back).Shows(entry, "Cancelled", "Retry")
		expect.Equal(t, "the parts that refresh once nothing is pending", still.Find("[data-live]").Length(), 0)
		release()
		ada.Submit("/jobs/"+string(stuck.ID)+"/retry", back).Expect(http.StatusOK)
		expect.Equal(t, "the state after a retry", ada.Ended(stuck).State, graph.SubmissionDone)
		ada.Open("/jobs?state=done").Shows(entry+" a", "Shade and the Growth of Ferns 2403.00002")
		ada.Refused(http.StatusConflict, http.MethodPost, "/jobs/"+string(stuck.ID)+"/cancel", nil)
		ada.Refused(http.StatusNotFound, http.MethodPost, "/jobs/nothing/retry", nil)

		first := lab.Get[background.Jobs](ada, "/jobs?state=done&limit=1")
		second := lab.Get[background.Jobs](ada, "/jobs?state=done&limit=1&cursor="+url.QueryEscape(first.Next))
		expect.Equal(t, "the pages", first.Items[0].Name+" "+second.Items[0].Name+second.Next, "2403.00002 2403.00001v1")
		expect.Equal(t, "the counts", second.Counts, background.JobCounts{Failed: 1, Done: 2})
	})
}

func TestJobsPageFollowsTheWork(t *testing.T) {
	lab.Each(t, func(_ *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada := s.Admin()
		b := s.Browser()
		b.SignIn("ada")
		_, release := l.StuckJob(ada, "2403.00001")
		second, releaseSecond := l.StuckJob(ada, "2403.00002")
		cancel := "#" + string(second.ID) + " button"
		b.Open("/jobs")
		lab.Evaluate[bool](b, `document.querySelector(%s).focus() ?? true`, cancel)
		release()
		b.Sees(".job a", "Shade and the Growth of Ferns 2403.00001")
		b.Until(`document.activeElement.matches(%s)`, cancel)
		b.Click(`[action="/jobs/cancel"] button`)
		b.Sees("#"+string(second.ID), "Cancelled")
		releaseSecond()
		b.Open("/jobs?state=cancelled")
		b.Click(`[action^="/jobs/retry"] button`)
		b.Sees(".choices", "Done 2")
	})
}

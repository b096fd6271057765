package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/background"
)

// ended waits for a submission to end.
func (u *user) ended(job background.Submission) background.Submission {
	u.t.Helper()
	return get[background.Submission](u, fmt.Sprintf("/submissions/%s?wait=60", job.ID))
}

// failedJob uploads a file that is no document.
func (u *user) failedJob(name string) background.Submission {
	u.t.Helper()
	job, err := u.api.AddFile(u.t.Context(), name, "", strings.NewReader("\x00\x01\x02"+name))
	check(u.t, err)
	job = u.ended(job)
	equal(u.t, "the state of "+name, job.State, graph.SubmissionFailed)
	return job
}

// stuckJob asks for a paper for which arXiv gives no answer, until the test ends or calls release.
func (l *lab) stuckJob(u *user, id string) (job background.Submission, release func()) {
	released := make(chan struct{})
	paper := arxivtest.Invent(id)
	l.arxiv.Add(paper)
	l.arxiv.Fail("/html/"+id, arxivtest.Always, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
			_, _ = w.Write(paper.Page())
		case <-r.Context().Done():
		}
	})
	job, err := u.api.AddRef(l.t.Context(), id)
	check(l.t, err)
	return job, func() { close(released) }
}

func TestJobsPage(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		equal(t, "where a visitor lands", s.visitor().open("/jobs").location.Path, "/sign-in")
		s.invite(ada, "rey", "Rey Holt", graph.RoleReader, false).refused(http.StatusForbidden, http.MethodGet, "/jobs", nil)
		ada.open("/jobs").shows("main", "No jobs yet").shows(".masthead", "Jobs")

		l.addPaper(arxivtest.Invent("2403.00001"))
		failed := ada.failedJob("<b>notes</b>.bin")
		stuck, release := l.stuckJob(ada, "2403.00002")
		entry := "#" + string(stuck.ID)
		ada.open("/jobs").shows("[data-live] .choices", "All 3", "Pending 1", "Failed 1", "Cancelled 0", "Done 1").
			shows(entry, "Step 1 of 3: fetching", "Cancel").
			shows("#"+string(failed.ID), "<b>notes</b>.bin", failed.Problem[1:], "Step 1 of 2: dividing the text", "Retry")
		equal(t, "the failed jobs shown", ada.open("/jobs?state=failed").Find(".job").Length(), 1)
		ada.request(http.MethodGet, "/jobs?state=lost", nil).expect(http.StatusUnprocessableEntity).shows("main", "pending, failed, cancelled or done")

		back := url.Values{"back": {"/jobs"}}
		still := ada.submit("/jobs/"+string(stuck.ID)+"/cancel", back).shows(entry, "Cancelled", "Retry")
		equal(t, "the parts that refresh once nothing is pending", still.Find("[data-live]").Length(), 0)
		release()
		ada.submit("/jobs/"+string(stuck.ID)+"/retry", back).expect(http.StatusOK)
		equal(t, "the state after a retry", ada.ended(stuck).State, graph.SubmissionDone)
		ada.open("/jobs?state=done").shows(entry+" a", "Shade and the Growth of Ferns 2403.00002")
		ada.refused(http.StatusConflict, http.MethodPost, "/jobs/"+string(stuck.ID)+"/cancel", nil)
		ada.refused(http.StatusNotFound, http.MethodPost, "/jobs/nothing/retry", nil)

		first := get[background.Jobs](ada, "/jobs?state=done&limit=1")
		second := get[background.Jobs](ada, "/jobs?state=done&limit=1&cursor="+url.QueryEscape(first.Next))
		equal(t, "the pages", first.Items[0].Name+" "+second.Items[0].Name+second.Next, "2403.00002 2403.00001v1")
		equal(t, "the counts", second.Counts, background.JobCounts{Failed: 1, Done: 2})
	})
}

func TestJobsThatAnOutageFailedAreRetriedTogether(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.arxiv.Add(arxivtest.Invent("2403.00001"), arxivtest.Invent("2403.00002"))
		l.arxiv.Fail("/", arxivtest.Always, arxivtest.Status(http.StatusInternalServerError, ""))
		equal(t, "the exit code of add", l.run("add", "2403.00001", "2403.00002").code, 1)
		listed := l.run("jobs", "--state", "failed")
		contains(t, listed.stdout, "\tfailed\tstep 1 of 3: fetching\t2403.00002\tarXiv had an error", "will be tried again at")
		contains(t, listed.stderr, "0 pending, 2 failed")

		s := l.serve("--offline")
		ada := s.admin()
		ada.open("/jobs").shows(".job", "will be tried again in 10 minutes")
		ada.submit("/jobs/retry", nil).expect(http.StatusUnprocessableEntity).shows("main", "0 jobs retried, and 2 not", "--offline")
		s.stop()

		l.arxiv.Recover()
		contains(t, l.must("jobs", "retry", "--all"), "added\tarxiv:2403.00001\t", "added\tarxiv:2403.00002\t")
		contains(t, l.run("jobs", "retry", "--all").stderr, "nothing to retry")
		var job background.Submission
		check(t, json.NewDecoder(strings.NewReader(l.must("jobs", "--json"))).Decode(&job))
		equal(t, "the latest job", fmt.Sprint(job.Name, job.State, job.RetryAt), "2403.00002done")
	})
}

func TestJobsAreCancelledByCommand(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		first, _ := l.stuckJob(ada, "2403.00001")
		l.stuckJob(ada, "2403.00002")
		l.stuckJob(ada, "2403.00003")
		partly := l.run("jobs", "cancel", "nonsense", string(first.ID), "2403.00002")
		equal(t, "the exit code", partly.code, 1)
		contains(t, partly.stderr, "nonsense: no job has this id or name")
		equal(t, "the jobs cancelled", strings.Count(partly.stdout, "\tcancelled\t"), 2)
		contains(t, l.run("jobs", "cancel").stderr, "either the jobs' ids or --all")
		s.stop()

		l.arxiv.Recover()
		asked := len(l.arxiv.Requests("/"))
		contains(t, l.must("jobs", "--state", "pending", "--offline"), "2403.00003\tit needs the network")
		contains(t, l.must("jobs", "cancel", "--all"), "\tcancelled\tstep 1 of 3: fetching\t2403.00003")
		equal(t, "the requests sent while looking and cancelling", len(l.arxiv.Requests("/"))-asked, 0)
		contains(t, l.must("jobs", "retry", "2403.00002"), "added\tarxiv:2403.00002")
		contains(t, l.run("jobs").stderr, "0 pending, 0 failed, 2 cancelled, 1 done")
		contains(t, l.must("jobs", "retry", "--cancelled"), "added\tarxiv:2403.00001", "added\tarxiv:2403.00003")
	})
}

func TestJobsPageFollowsTheWork(t *testing.T) {
	eachLab(t, func(_ *testing.T, l *lab) {
		s := l.serve()
		ada := s.admin()
		b := s.browser()
		b.signIn("ada")
		_, release := l.stuckJob(ada, "2403.00001")
		second, releaseSecond := l.stuckJob(ada, "2403.00002")
		cancel := "#" + string(second.ID) + " button"
		b.open("/jobs")
		evaluate[bool](b, `document.querySelector(%s).focus() ?? true`, cancel)
		release()
		b.sees(".job a", "Shade and the Growth of Ferns 2403.00001")
		b.until(`document.activeElement.matches(%s)`, cancel)
		b.click(`[action="/jobs/cancel"] button`)
		b.sees("#"+string(second.ID), "Cancelled")
		releaseSecond()
		b.open("/jobs?state=cancelled")
		b.click(`[action^="/jobs/retry"] button`)
		b.sees(".choices", "Done 2")
	})
}

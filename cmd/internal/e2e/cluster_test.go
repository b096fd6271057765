package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/background"
	"stemma/readings/history"
	"stemma/readings/instances"
	"stemma/readings/view"
	"stemma/web/operations"
)

func TestTwoServersAndTwoWorkersShareOneInstallation(t *testing.T) {
	t.Parallel()
	const papers, gap = 12, 40 * time.Millisecond
	bucket := testenv.S3(t)
	l := serverLab(t)
	l.env["STEMMA_S3"], l.env["STEMMA_ARXIV_INTERVAL"] = bucket, gap.String()
	first := l.serve("--no-workers")
	ada := first.admin()
	fronts := []*user{ada, ada.at(l.elsewhere().serve("--no-workers"))}
	workers := map[string]*testenv.Process{}
	hire := func(name string) {
		workers[name] = l.elsewhere().spawn("work", "--contact", name+"@example.org", "--log-format", "json", "--log-level", "info")
		l.await(workers[name], "Stemma is working")
	}
	ask := func(n int) background.Submission {
		paper := arxivtest.Invent(fmt.Sprintf("2401.%05d", n))
		l.arxiv.Add(paper)
		job, err := fronts[n%2].api.AddRef(t.Context(), paper.ID)
		check(t, err)
		return job
	}
	// Each job is awaited on the server that did not take it.
	awaitDone := func(n int, job background.Submission) {
		eventually(t, job.Name+" is done", func() bool {
			return get[background.Submission](fronts[1-n%2], "/submissions/"+string(job.ID)+"?wait=1").State == graph.SubmissionDone
		})
	}

	l.arxiv.Fail("/html", 1, arxivtest.Hang)
	orphan := ask(papers)
	equal(t, "the job's state with no worker", get[background.Submission](ada, "/submissions/"+string(orphan.ID)+"?wait=1").State, graph.SubmissionPending)
	equal(t, "requests with no worker", len(l.arxiv.Requests("/")), 0)
	hire("doomed")
	eventually(t, "a worker holds the job and arXiv's turn", func() bool { return len(l.arxiv.Requests("/html")) == 1 })
	hire("one")
	hire("two")
	workers["doomed"].Kill()
	delete(workers, "doomed")
	awaitDone(papers, orphan)

	var jobs []background.Submission
	for n := range papers {
		jobs = append(jobs, ask(n))
	}
	for n, job := range jobs {
		awaitDone(n, job)
	}
	l.arxiv.CheckPace(t, gap)
	equal(t, "requests for pages, with the one that hung", len(l.arxiv.Requests("/html")), papers+2)
	divided := 0
	for _, event := range get[history.Events](ada, "/events?limit=200").Items {
		if event.Kind == graph.EventTextDivided {
			divided++
		}
	}
	equal(t, "texts divided", divided, papers+1)
	for name, worker := range workers {
		check(t, worker.Stop())
		if len(logged(t, worker.Output(), "job")) == 0 {
			t.Errorf("worker %s did no job:\n%s", name, worker.Output())
		}
	}

	instance := get[view.List[instances.Instance]](ada, sourceAt("arxiv:2401.00001")+"/instances").Items[0]
	send[fields](fronts[1], http.MethodPost, instanceAt(instance)+"/readings", fields{"verdict": "overstates", "note": "Only one quokka was weighed."})
	var found [2]string
	for i, front := range fronts {
		front.open(sourceAt("arxiv:2401.00002"))
		equal(t, "notes found", get[operations.Results](front, "/search?q=quokka").Total, 1)
		found[i] = fmt.Sprint(get[fields](front, "/search?limit=100&q=shade&kind=passage"))
		report := send[fields](front, http.MethodPost, "/check", nil)
		equal(t, "the index beside the graph", fmt.Sprint(report["faults"]), "[]")
	}
	equal(t, "the second server's hits", found[1], found[0])
	contains(t, found[0], "arxiv:2401.00000", "arxiv:2401.00012")
}

func TestDocumentsMoveToABucketAndStayThere(t *testing.T) {
	t.Parallel()
	bucket, other := testenv.S3(t), testenv.S3(t)
	testenv.EachBackend(t, func(t *testing.T, backend testenv.Backend) {
		l := newLab(t, backend)
		bucket := bucket + "/" + backend.Name
		l.addPaper(arxivtest.Invent("2401.00001"))
		if backend.Neo4jURI != "" {
			contains(t, l.elsewhere().run("jobs", "--s3", bucket).stderr, "give --s3 first with the folder that holds them")
		}
		l.env["STEMMA_S3"] = bucket
		l.addPaper(arxivtest.Invent("2401.00002"))
		contains(t, l.must("check"), "stored files: 4", "Faults: 0")
		for address, refusal := range map[string]string{
			"":    "give --s3",
			other: "another bucket",
			strings.Replace(bucket, "only-for", "wrong-for", 1):     "open the bucket",
			strings.Replace(bucket, "/stemma/", "/nowhere/", 1):     `no bucket "nowhere"`,
			strings.Replace(bucket, "only-for", "only/for", 1):      "percent-encoded",
			strings.Replace(bucket, "http://", "s3://", 1) + "\r\n": "must look like https://",
		} {
			l.env["STEMMA_S3"] = address
			said := l.run("jobs").stderr
			if contains(t, said, refusal); strings.Contains(said, "for-tests") {
				t.Errorf("the secret is shown: %s", said)
			}
		}
		l.env["STEMMA_S3"] = bucket
		restored := newLab(t, testenv.Embedded(t))
		archive := l.file("backup.zip", nil)
		l.must("export", archive)
		restored.must("import", archive)
		contains(t, restored.must("check"), "stored files: 4", "Faults: 0")
	})
}

func TestAPartNeedsWhatIsShared(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	contains(t, l.run("work").stderr, "needs --neo4j, --postgres and --s3")
	contains(t, l.run("serve", "--no-workers").stderr, "needs --neo4j, --postgres and --s3")
}

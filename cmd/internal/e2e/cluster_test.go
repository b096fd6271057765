package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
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
	l := lab.OnServers(t)
	l.Env["STEMMA_S3"], l.Env["STEMMA_ARXIV_INTERVAL"] = bucket, gap.String()
	first := l.Serve("--no-workers")
	ada := first.Admin()
	fronts := []*lab.User{ada, at(ada, l.Elsewhere().Serve("--no-workers"))}
	workers := map[string]*testenv.Process{}
	hire := func(name string) {
		workers[name] = spawn(l.Elsewhere(), "work", "--contact", name+"@example.org", "--log-format", "json", "--log-level", "info")
		await(l, workers[name], "Stemma is working")
	}
	ask := func(n int) background.Submission {
		paper := arxivtest.Invent(fmt.Sprintf("2401.%05d", n))
		l.Arxiv.Add(paper)
		job, err := fronts[n%2].API.AddRef(t.Context(), paper.ID)
		expect.NoError(t, err)
		return job
	}
	// Each job is awaited on the server that did not take it.
	awaitDone := func(n int, job background.Submission) {
		lab.Eventually(t, job.Name+" is done", func() bool {
			return lab.Get[background.Submission](fronts[1-n%2], "/submissions/"+string(job.ID)+"?wait=1").State == graph.SubmissionDone
		})
	}

	l.Arxiv.Fail("/html", 1, arxivtest.Hang)
	orphan := ask(papers)
	expect.Equal(t, "the job's state with no worker", lab.Get[background.Submission](ada, "/submissions/"+string(orphan.ID)+"?wait=1").State, graph.SubmissionPending)
	expect.Equal(t, "requests with no worker", len(l.Arxiv.Requests("/")), 0)
	hire("doomed")
	lab.Eventually(t, "a worker holds the job and arXiv's turn", func() bool { return len(l.Arxiv.Requests("/html")) == 1 })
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
	l.Arxiv.CheckPace(t, gap)
	expect.Equal(t, "requests for pages, with the one that hung", len(l.Arxiv.Requests("/html")), papers+2)
	divided := 0
	for _, event := range lab.Get[history.Events](ada, "/events?limit=200").Items {
		if event.Kind == graph.EventTextDivided {
			divided++
		}
	}
	expect.Equal(t, "texts divided", divided, papers+1)
	for name, worker := range workers {
		expect.NoError(t, worker.Stop())
		if len(logged(t, worker.Output(), "job")) == 0 {
			t.Errorf("worker %s did no job:\n%s", name, worker.Output())
		}
	}

	instance := lab.Get[view.List[instances.Instance]](ada, lab.SourceAt("arxiv:2401.00001")+"/instances").Items[0]
	lab.Send[lab.Fields](fronts[1], http.MethodPost, lab.InstanceAt(instance)+"/readings", lab.Fields{"verdict": "overstates", "note": "Only one quokka was weighed."})
	var found [2]string
	for i, front := range fronts {
		front.Open(lab.SourceAt("arxiv:2401.00002"))
		expect.Equal(t, "notes found", lab.Get[operations.Results](front, "/search?q=quokka").Total, 1)
		found[i] = fmt.Sprint(lab.Get[lab.Fields](front, "/search?limit=100&q=shade&kind=passage"))
		report := lab.Send[lab.Fields](front, http.MethodPost, "/check", nil)
		expect.Equal(t, "the index beside the graph", fmt.Sprint(report["faults"]), "[]")
	}
	expect.Equal(t, "the second server's hits", found[1], found[0])
	expect.Contains(t, found[0], "arxiv:2401.00000", "arxiv:2401.00012")
}

func TestDocumentsMoveToABucketAndStayThere(t *testing.T) {
	t.Parallel()
	bucket, other := testenv.S3(t), testenv.S3(t)
	testenv.EachBackend(t, func(t *testing.T, backend testenv.Backend) {
		l := lab.New(t, backend)
		bucket := bucket + "/" + backend.Name
		l.AddPaper(arxivtest.Invent("2401.00001"))
		if backend.Neo4jURI != "" {
			expect.Contains(t, l.Elsewhere().Run("jobs", "--s3", bucket).Stderr, "give --s3 first with the folder that holds them")
		}
		l.Env["STEMMA_S3"] = bucket
		l.AddPaper(arxivtest.Invent("2401.00002"))
		expect.Contains(t, l.Must("check"), "stored files: 4", "Faults: 0")
		for address, refusal := range map[string]string{
			"":    "give --s3",
			other: "another bucket",
			strings.Replace(bucket, "only-for", "wrong-for", 1):     "open the bucket",
			strings.Replace(bucket, "/stemma/", "/nowhere/", 1):     `no bucket "nowhere"`,
			strings.Replace(bucket, "only-for", "only/for", 1):      "percent-encoded",
			strings.Replace(bucket, "http://", "s3://", 1) + "\r\n": "must look like https://",
		} {
			l.Env["STEMMA_S3"] = address
			said := l.Run("jobs").Stderr
			if expect.Contains(t, said, refusal); strings.Contains(said, "for-tests") {
				t.Errorf("the secret is shown: %s", said)
			}
		}
		l.Env["STEMMA_S3"] = bucket
		restored := lab.New(t, testenv.Embedded(t))
		archive := l.File("backup.zip", nil)
		l.Must("export", archive)
		restored.Must("import", archive)
		expect.Contains(t, restored.Must("check"), "stored files: 4", "Faults: 0")
	})
}

func TestAPartNeedsWhatIsShared(t *testing.T) {
	l := lab.New(t, testenv.Embedded(t))
	expect.Contains(t, l.Run("work").Stderr, "needs --neo4j, --postgres and --s3")
	expect.Contains(t, l.Run("serve", "--no-workers").Stderr, "needs --neo4j, --postgres and --s3")
}

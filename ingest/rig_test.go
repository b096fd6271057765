package ingest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/intake"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const interval = 30 * time.Millisecond

// rig is a graph, a job database and a stand-in for arXiv, on which pipelines can be opened.
type rig struct {
	*testing.T
	Config

	arxiv *arxivtest.Server
}

func eachRig(t *testing.T, test func(r *rig)) {
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		blobs, err := blob.New(blob.Folder(t.TempDir()))
		r := &rig{T: t, arxiv: arxivtest.New(t)}
		r.must(err)
		nowhere := httptest.NewServer(http.NotFoundHandler())
		t.Cleanup(nowhere.Close)
		r.Config = Config{
			CrossrefURL: nowhere.URL, DataCiteURL: nowhere.URL, WaybackURL: nowhere.URL, DOIURL: nowhere.URL, HostInterval: time.Millisecond,
			Graph: graph.New(b.OpenStore(t), time.Now), Blobs: blobs,
			JobsFile: filepath.Join(t.TempDir(), "my jobs #1?.db"), PostgresURL: b.PostgresURL,
			ArxivURL: r.arxiv.URL, ArxivInterval: interval, Contact: "ops@example.org",
		}
		test(r)
	})
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) open() *Pipeline {
	r.Helper()
	p, err := Open(r.Context(), r.Config)
	r.must(err)
	r.Cleanup(func() { r.must(p.Close(context.Background())) })
	return p
}

func (r *rig) start() *Pipeline {
	r.Helper()
	p := r.open()
	r.must(p.Start(r.Context()))
	return p
}

func (r *rig) ask(p *Pipeline, ref string) *graph.Submission {
	r.Helper()
	submission, err := p.Intake.AddRef(r.Context(), "", ref)
	r.must(err)
	return submission
}

func (r *rig) upload(p *Pipeline, data []byte) *graph.Submission {
	r.Helper()
	submission, err := p.Intake.AddFile(r.Context(), "", intake.Upload{Name: "paper.html", Data: data})
	r.must(err)
	return submission
}

func (r *rig) until(what string, holds func() bool) {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(15 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (r *rig) ended(submission *graph.Submission) *graph.Submission {
	r.Helper()
	r.until(submission.Name+" has ended", func() bool {
		if submission.State == graph.SubmissionPending {
			var err error
			submission, err = graph.Load[graph.Submission](r.Context(), r.Graph, submission.Key)
			r.must(err)
		}
		return submission.State != graph.SubmissionPending
	})
	return submission
}

// stored waits for a submission to be done, and gives its source.
func (r *rig) stored(submission *graph.Submission) *graph.Source {
	r.Helper()
	if submission = r.ended(submission); submission.State != graph.SubmissionDone {
		r.Fatalf("%s failed: %s", submission.Name, submission.Problem)
	}
	source, err := r.Graph.FindSource(r.Context(), string(submission.Source))
	r.must(err)
	return source
}

func (r *rig) failsWith(submission *graph.Submission, words string) {
	r.Helper()
	if submission = r.ended(submission); submission.State != graph.SubmissionFailed || !strings.Contains(submission.Problem, words) {
		r.Errorf("%s is %s with problem %q, want it failed with %q", submission.Name, submission.State, submission.Problem, words)
	}
}

func (r *rig) warns(submission *graph.Submission, words string) {
	r.Helper()
	if submission = r.ended(submission); submission.State != graph.SubmissionDone || !strings.Contains(strings.Join(submission.Warnings, " "), words) {
		r.Errorf("%s is %s with warnings %q, want it done with %q", submission.Name, submission.State, submission.Warnings, words)
	}
}

func (r *rig) events() []graph.Event {
	r.Helper()
	page, err := r.Graph.Store().Events(r.Context(), graph.EventQuery{Limit: 1000})
	r.must(err)
	return page.Events
}

func (r *rig) instances(source *graph.Source) []*graph.Instance {
	r.Helper()
	instances, err := graph.InstancesBySource.All(r.Context(), r.Graph, string(source.Key))
	r.must(err)
	return instances
}

func (r *rig) wantSources(want int) {
	r.Helper()
	got, err := graph.Every[graph.Source]().Count(r.Context(), r.Graph)
	r.must(err)
	if got != want {
		r.Errorf("the graph has %d sources, want %d", got, want)
	}
}

func (r *rig) wantRequests(prefix string, want int) {
	r.Helper()
	if got := r.arxiv.Requests(prefix); len(got) != want {
		r.Errorf("arXiv got %d requests under %s, want %d: %v", len(got), prefix, want, got)
	}
}

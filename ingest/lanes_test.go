package ingest

import (
	"context"
	"strings"
	"testing"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/jobs"
	"stemma/segment"
	"stemma/segment/divide"
)

// holdPDFs keeps each PDF in its lane until release is closed, and tells when it has begun.
func holdPDFs(p *Pipeline) (begun chan string, release chan struct{}) {
	begun, release = make(chan string, 10), make(chan struct{})
	p.stages.divide = func(ctx context.Context, data []byte, from divide.Origin) (*segment.Text, error) {
		if strings.HasPrefix(string(data), "%PDF-") {
			begun <- string(data)
			<-release
			return nil, segment.ErrNoText
		}
		return divide.Document(ctx, data, from)
	}
	return begun, release
}

func TestASmallPageGoesPastALongDocument(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.arxiv.Add(arxivtest.Invent(fern))
		p := r.open()
		begun, release := holdPDFs(p)
		r.must(p.Start(r.Context()))
		long, next := r.upload(p, []byte("%PDF-long")), r.upload(p, []byte("%PDF-next"))
		<-begun
		r.stored(r.upload(p, arxivtest.Invent(numbered(0)).Page()))
		r.stored(r.ask(p, fern))
		if len(begun) > 0 {
			r.Error("two large documents are divided at once")
		}
		close(release)
		r.failsWith(long, "no text")
		r.failsWith(next, "no text")
	})
}

func TestASmallPageGoesPastADocumentThatIsTriedAgainAfterAnError(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.Offline = true
		p := r.open()
		begun, release := holdPDFs(p)
		defer close(release)
		r.upload(p, []byte("%PDF-long"))
		failure := `'[{"attempt": 1, "error": "busy"}]'`
		if r.PostgresURL != "" {
			failure = `ARRAY['{"attempt": 1, "error": "busy"}'::jsonb]`
		}
		r.exec(`UPDATE river_job SET attempt = 1, errors = `+failure+` WHERE queue = $1`, jobs.QueueDivide)
		r.must(p.Start(r.Context()))
		<-begun
		r.stored(r.upload(p, arxivtest.Invent(fern).Page()))
	})
}

func TestAfterACrashDocumentsGoOneAtATime(t *testing.T) {
	for _, interrupted := range []string{jobs.QueueDivide, jobs.QueueDivideSmall} {
		t.Run(interrupted, func(t *testing.T) {
			eachRig(t, func(r *rig) {
				r.Offline = true
				killed := r.open()
				r.upload(killed, []byte("%PDF-long"))
				small := r.upload(killed, arxivtest.Invent(fern).Page())
				r.must(killed.Close(r.Context()))
				r.exec(`UPDATE river_job SET state = 'available', attempt = 1 WHERE queue = $1`, interrupted)

				p := r.open()
				begun, release := holdPDFs(p)
				r.must(p.Start(r.Context()))
				<-begun
				r.until("the small lane is empty", func() bool {
					var left int
					r.must(r.jobsDB().QueryRowContext(r.Context(), `SELECT count(*) FROM river_job WHERE queue = $1 AND state <> 'completed'`, jobs.QueueDivideSmall).Scan(&left))
					return left == 0
				})
				held, err := graph.Load[graph.Submission](r.Context(), r.Graph, small.Key)
				if r.must(err); !held.PendingAt(graph.StageDivide) {
					r.Errorf("the small page is %s at %s, though the other document is not done", held.State, held.Stage)
				}
				close(release)
				r.stored(small)
			})
		})
	}
}

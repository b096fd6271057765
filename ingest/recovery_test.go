package ingest

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/jobs"
	"stemma/segment"
	"stemma/segment/divide"
)

// jobsDB opens the job database behind the pipeline's back.
func (r *rig) jobsDB() *sql.DB {
	driver, address := "pgx", r.PostgresURL
	if address == "" {
		driver, address = "sqlite", "file:"+(&url.URL{Path: r.JobsFile}).EscapedPath()
	}
	db, err := sql.Open(driver, address)
	r.must(err)
	r.Cleanup(func() { r.must(db.Close()) })
	return db
}

func (r *rig) exec(query string, args ...any) {
	r.Helper()
	_, err := r.jobsDB().ExecContext(r.Context(), query, args...)
	r.must(err)
}

func TestAPanicOrAHangFailsOneDocumentOnce(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.Offline = true
		p := r.open()
		p.stages.divideLimit = 2 * time.Second
		var tries atomic.Int32
		p.stages.divide = func(ctx context.Context, data []byte, from divide.Origin) (*segment.Text, error) {
			switch string(data) {
			case "panic":
				tries.Add(1)
				panic("index out of range")
			case "hang":
				tries.Add(1)
				<-r.Context().Done()
			}
			return divide.Document(ctx, data, from)
		}
		r.must(p.Start(r.Context()))
		panics, hangs, good := r.upload(p, []byte("panic")), r.upload(p, []byte("hang")), r.upload(p, arxivtest.Invent(fern).Page())
		r.failsWith(panics, "a fault in Stemma")
		r.failsWith(hangs, "took longer than 2s")
		r.stored(good)
		if tries.Load() != 2 {
			r.Errorf("the two documents were tried %d times", tries.Load())
		}
	})
}

func TestJobsOfAKilledProcessResumeWithTheAttemptCounted(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.Offline = true
		killed := r.open()
		once, often := r.upload(killed, arxivtest.Invent(numbered(0)).Page()), r.upload(killed, arxivtest.Invent(numbered(1)).Page())
		lost := r.upload(killed, arxivtest.Invent(numbered(2)).Page())
		r.must(killed.Close(r.Context()))
		const leftRunning = `UPDATE river_job SET state = 'running', attempted_at = '2020-01-01 00:00:00', attempt = $2 WHERE args ->> 'submission' = $1`
		r.exec(leftRunning, string(once.Key), jobs.MaxInterruptions-1)
		r.exec(leftRunning, string(often.Key), jobs.MaxInterruptions)
		r.exec(`DELETE FROM river_job WHERE args ->> 'submission' = $1`, string(lost.Key))

		r.start()
		r.stored(once)
		r.stored(lost)
		r.failsWith(often, "set it aside")
	})
}

func TestCloseInterruptsAFetchWithoutCost(t *testing.T) {
	eachRig(t, func(r *rig) {
		r.arxiv.Add(arxivtest.Invent(fern))
		r.arxiv.Fail("/html", 1, arxivtest.Hang)
		p := r.start()
		submission := r.ask(p, fern)
		r.until("the request is under way", func() bool { return len(r.arxiv.Requests("/html")) == 1 })
		r.must(p.Close(r.Context()))

		var attempts int
		r.must(r.jobsDB().QueryRowContext(r.Context(), `SELECT attempt FROM river_job WHERE state = 'available'`).Scan(&attempts))
		if attempts != 0 {
			r.Errorf("closing cost %d attempts", attempts)
		}
		r.start()
		r.stored(submission)
	})
}

func TestOfflineAddDoesNotWaitForAnEarlierLookUp(t *testing.T) {
	eachRig(t, func(r *rig) {
		page := arxivtest.Invent(fern).Page()
		online := r.open()
		r.must(online.stages.divideCopy(r.Context(), r.upload(online, page)))
		r.must(online.Close(r.Context()))
		r.Offline = true
		r.stored(r.upload(r.start(), page))
		r.wantRequests("/", 0)
	})
}

func TestNewerJobSchemaIsRefused(t *testing.T) {
	for table, upgrade := range map[string]string{
		"river": `INSERT INTO river_migration (line, version) VALUES ('main', 999)`,
		"own":   `INSERT INTO stemma_jobs_version (version_id, is_applied) VALUES (999, true)`,
	} {
		t.Run(table, func(t *testing.T) {
			eachRig(t, func(r *rig) {
				r.must(r.open().Close(r.Context()))
				r.exec(upgrade)
				if _, err := Open(r.Context(), r.Config); !errors.Is(err, graph.ErrNewerData) {
					r.Errorf("Open gives %v", err)
				}
			})
		})
	}
}

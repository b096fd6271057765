package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"runtime/pprof"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/web/api"
)

func TestOperatorsSeeLogsMetricsAndReadiness(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.env["STEMMA_LOG_FORMAT"], l.env["STEMMA_LOG_LEVEL"], l.env["STEMMA_METRICS_LISTEN"] = "JSON", "info", "127.0.0.1:0"
		process, ada := l.spawnServer()
		operator := (&server{lab: l, url: l.await(process, `Metrics are at (\S+)/metrics`)}).visitor()
		ada.open(sourceAt(l.addPaper(arxivtest.Invent("2401.00001"))))
		ada.request("BREW", "/no/such/page", nil)
		equal(t, "metrics on the public address", ada.status("/metrics"), http.StatusNotFound)
		equal(t, "readiness", operator.status("/readyz"), http.StatusOK)
		var metrics string
		eventually(t, "the job's end in the metrics", func() bool {
			_, metrics = operator.raw(http.MethodGet, "/metrics", "")
			return strings.Contains(metrics, `stemma_jobs_unfinished{queue="divide"} 0`)
		})
		contains(t, metrics,
			`stemma_request_duration_seconds_count{method="GET",route="/sources/:id",status="200"} 1`, `method="other"`,
			`stemma_job_duration_seconds_count{outcome="ok",queue="divide"} 1`,
			`stemma_ready{part="graph"} 1`, "stemma_index_lag_events 0", "stemma_events_total", "go_memstats_heap_inuse_bytes")

		check(t, process.Stop())
		requests := fmt.Sprint(logged(t, process.Output(), "request"))
		contains(t, requests, "route:/join/:", "status:201")
		for _, secret := range []string{strings.TrimPrefix(l.await(process, `/join/\S+`), "/join/"), ada.api.Token, testPassword} {
			if strings.Contains(requests+metrics, secret) {
				t.Errorf("%q is in the log or the metrics", secret)
			}
		}
	})
}

func TestStoppingFinishesAnUploadAndAnswersWhoeverWaits(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	l.env["STEMMA_OFFLINE"] = "true"
	s := l.serve()
	ada := s.admin()
	body, upload := io.Pipe()
	statuses, reading := make(chan string, 2), make(chan struct{})
	call := func(request *http.Request) {
		reply, err := ada.api.Bearing().Do(request)
		if err != nil {
			statuses <- err.Error()
			return
		}
		statuses <- reply.Status[:1]
	}
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got100Continue: func() { close(reading) }})
	slow, _ := http.NewRequestWithContext(ctx, http.MethodPost, s.url+api.Prefix+"/submissions/files?name=paper.html", body)
	slow.Header.Set("Expect", "100-continue")
	waiting, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+api.Prefix+"/events?cursor=999999&wait=60", nil)
	go call(slow)
	go call(waiting)
	<-reading
	eventually(t, "the server holds the wait", func() bool { return strings.Contains(stacks(), "EventsAfter") })

	go s.stop()
	equal(t, "the wait's class of status", <-statuses, "2")
	_, err := upload.Write(inventedPage(0))
	check(t, err)
	check(t, upload.Close())
	equal(t, "the upload's class of status", <-statuses, "2")
	s.stop()
	contains(t, l.must("jobs"), "paper.html")
}

func stacks() string {
	var all strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&all, 1)
	return all.String()
}

func TestAMistypedLogSettingIsNamed(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	contains(t, l.run("jobs", "--log-level", "loud").stderr, `--log-level is "loud"`)
	contains(t, l.run("jobs", "--log-format", "xml").stderr, `--log-format is "xml"`)
}

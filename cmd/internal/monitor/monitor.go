// Package monitor tells operators how a process fares, in its log and as Prometheus metrics.
package monitor

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/pprof"
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"stemma/ingest/jobs"
	"stemma/web"
	"stemma/web/operations"
)

// Monitor hears of one process's requests and jobs.
type Monitor struct {
	log            *slog.Logger
	registry       *prometheus.Registry
	requests, jobs *prometheus.HistogramVec
}

// New makes a monitor that has heard of nothing.
func New(log *slog.Logger) *Monitor {
	registry := prometheus.NewRegistry()
	histogram := func(name, help string, labels ...string) *prometheus.HistogramVec {
		return promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.005, 3, 10)}, labels)
	}
	return &Monitor{
		log: log, registry: registry,
		requests: histogram("stemma_request_duration_seconds", "The time taken to answer a request.", "method", "route", "status"),
		jobs:     histogram("stemma_job_duration_seconds", "The time taken by an attempt at a job.", "queue", "outcome"),
	}
}

// Answered notes a request.
func (m *Monitor) Answered(ctx context.Context, r web.Answer) {
	m.requests.WithLabelValues(r.Method, r.Route, strconv.Itoa(r.Status)).Observe(r.Took.Seconds())
	m.log.InfoContext(ctx, "request", "method", r.Method, "route", r.Route, "status", r.Status, "seconds", r.Took.Seconds(), "bytes", r.Bytes)
}

// Ended notes an attempt at a job.
func (m *Monitor) Ended(job jobs.Attempt) {
	outcome, log := "ok", m.log
	if job.Err != nil {
		outcome, log = "error", log.With("error", job.Err)
	}
	m.jobs.WithLabelValues(job.Queue, outcome).Observe(job.Took.Seconds())
	log.Info("job", "kind", job.Kind, "queue", job.Queue, "outcome", outcome, "seconds", job.Took.Seconds())
}

// Handler serves metrics, health and Go's profiles. It asks for no password, so it belongs on a private address.
func (m *Monitor) Handler(s *operations.Site) http.Handler {
	m.registry.MustRegister(state{s}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	for path, probe := range web.Probes(s) {
		routes.Handle("GET "+path, probe)
	}
	// Not pprof.Cmdline, since a flag may hold a password.
	routes.HandleFunc("GET /debug/pprof/", pprof.Index)
	routes.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	return routes
}

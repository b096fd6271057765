package monitor

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"stemma/graph"
	"stemma/web/operations"
)

var (
	ready   = prometheus.NewDesc("stemma_ready", "1 if this process can use the part.", []string{"part"}, nil)
	backlog = prometheus.NewDesc("stemma_jobs_unfinished", "Jobs that wait or run, in all processes.", []string{"queue"}, nil)
	events  = prometheus.NewDesc("stemma_events_total", "Events in the graph's log.", nil, nil)
	lag     = prometheus.NewDesc("stemma_index_lag_events", "Events that this process's search index has yet to follow.", nil, nil)
)

// state reads the stores at each scrape. What a store cannot tell is left out, and shows in stemma_ready.
type state struct{ site *operations.Site }

// Describe is called by Prometheus.
func (state) Describe(to chan<- *prometheus.Desc) {
	for _, description := range []*prometheus.Desc{ready, backlog, events, lag} {
		to <- description
	}
}

// Collect is called by Prometheus.
func (s state) Collect(to chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Second)
	defer cancel()
	for part, usable := range s.site.Readiness(ctx) {
		to <- prometheus.MustNewConstMetric(ready, prometheus.GaugeValue, map[bool]float64{true: 1}[usable], part)
	}
	if queues, err := s.site.Pipeline.Jobs.Backlog(ctx); err == nil {
		for queue, jobs := range queues {
			to <- prometheus.MustNewConstMetric(backlog, prometheus.GaugeValue, float64(jobs), queue)
		}
	}
	if _, last, err := graph.LogEnd(ctx, s.site.Graph.Store()); err == nil {
		to <- prometheus.MustNewConstMetric(events, prometheus.CounterValue, float64(last))
		to <- prometheus.MustNewConstMetric(lag, prometheus.GaugeValue, float64(max(last-s.site.Index.Reached(), 0)))
	}
}

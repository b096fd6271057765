// Package ingest turns what people add into sources. River jobs fetch a copy,
// divide it, write the graph and look up facts; a Submission records how far each got.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/ingest/fetch"
	"stemma/ingest/fetch/arxiv"
	"stemma/ingest/fetch/registry"
	"stemma/ingest/jobs"
	"stemma/readings/assist/model/remote"
	"stemma/segment"
	"stemma/segment/divide"
)

// Config says where a pipeline keeps its work, and how it reaches outside services.
type Config struct {
	Graph *graph.Graph
	Blobs *blob.Store
	// Jobs are kept in JobsFile unless PostgresURL is set. No other process may have the file open.
	JobsFile, PostgresURL string
	// Offline sends no request. Jobs that need one are left for a process that is online.
	Offline bool
	// ArxivURL and ArxivInterval default to arXiv's host for programs, and the pace that it asks for.
	ArxivURL      string
	ArxivInterval time.Duration
	// The base addresses of the other services default to their own.
	CrossrefURL, DataCiteURL, WaybackURL, DOIURL string
	// HostInterval is the least time between requests to any host but arXiv. It defaults to a second.
	HostInterval time.Duration
	// AllowPrivate lets the links that people add lead to private, loopback and link-local addresses.
	AllowPrivate bool
	// CheckEvery is how old a source's facts get before they are looked up again, and WatchEvery how often a watch looks.
	CheckEvery, WatchEvery time.Duration
	// Model names the endpoint of a language model, if there is one.
	Model remote.Settings
	// Contact goes into the User-Agent.
	Contact string
	// HTTP, Log and Ended, which hears of each attempt at a job, may be nil.
	HTTP  *http.Client
	Log   *slog.Logger
	Ended func(jobs.Attempt)
}

// Pipeline takes submissions and works on them.
type Pipeline struct {
	graph       *graph.Graph
	blobs       *blob.Store
	jobs        *jobs.Queue
	arxiv       *arxiv.Client
	web         *fetch.Web
	registries  *registry.Client
	model       *remote.Client
	divide      func(context.Context, []byte, divide.Origin) (*segment.Text, error)
	divideLimit time.Duration
	config      Config
	offline     bool
	log         *slog.Logger

	opened  graph.Time
	closing chan struct{}
	closed  sync.Once
	sweeper sync.WaitGroup
	// unqueued says that something waits for a job which could not be queued.
	unqueued atomic.Bool
}

// Open opens and migrates the job database. One from a newer Stemma gives graph.ErrNewerData.
func Open(ctx context.Context, config Config) (*Pipeline, error) {
	config.DOIURL = strings.TrimRight(cmp.Or(config.DOIURL, "https://doi.org"), "/")
	config.HostInterval = cmp.Or(config.HostInterval, time.Second)
	if config.CheckEvery <= 0 {
		config.CheckEvery = defaultCheckEvery
	}
	if config.WatchEvery <= 0 {
		config.WatchEvery = defaultWatchEvery
	}
	var err error
	if config.Model, err = config.Model.Checked(); err != nil {
		return nil, err
	}
	p := &Pipeline{
		config: config, graph: config.Graph, blobs: config.Blobs, divide: divide.Document, divideLimit: divideLimit, offline: config.Offline,
		log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)), closing: make(chan struct{}), opened: graph.TimeOf(config.Graph.Now()),
	}
	if err := upgrade(ctx, p.graph, p.blobs, p.log); err != nil {
		return nil, err
	}
	p.jobs, err = jobs.Open(ctx, jobs.Config{
		File: config.JobsFile, PostgresURL: config.PostgresURL, Log: p.log, Ended: config.Ended,
		Workers: p.workers(), Queues: p.queues(), Periodic: p.periodicJobs(),
	})
	if err != nil {
		return nil, fmt.Errorf("open the job database: %w", err)
	}
	if config.usesModel() {
		// A second by default, and less where hosts are asked at a faster pace.
		p.model = remote.New(remote.Config{Settings: config.Model, Offline: config.Offline, Ledger: p.jobs.Ledger(), RetryAfter: fetch.RetryAfter, Now: p.graph.Now, Pause: min(config.HostInterval, time.Second)})
	}
	manners := fetch.Config{Turns: p.jobs.Turns, HTTP: config.HTTP, Contact: config.Contact, Now: p.graph.Now}
	p.web = fetch.NewWeb(manners, fetch.Terms{
		Interval: config.HostInterval, AllowPrivate: config.AllowPrivate, Services: []string{config.DOIURL},
		Elsewhere: func(address *url.URL) bool { return onArxiv(address.String()) },
	})
	if p.arxiv, err = arxiv.New(manners, config.ArxivURL, config.ArxivInterval); err != nil {
		return nil, errors.Join(err, p.jobs.Close(ctx))
	}
	if p.registries, err = registry.New(manners, registry.Config{
		CrossrefURL: config.CrossrefURL, DataCiteURL: config.DataCiteURL, WaybackURL: config.WaybackURL, Interval: config.HostInterval,
	}); err != nil {
		return nil, errors.Join(err, p.jobs.Close(ctx))
	}
	return p, nil
}

// Start starts the workers and the sweep. They run until Close, whatever becomes of ctx.
func (p *Pipeline) Start(ctx context.Context) error {
	// River counts an attempt against a job that its context ends, and none against one that Close ends.
	ctx = context.WithoutCancel(ctx)
	if err := p.jobs.Start(ctx); err != nil {
		return fmt.Errorf("start the workers: %w", err)
	}
	p.sweeper.Go(func() { p.keepSweeping(ctx) })
	return nil
}

// Ping fails if the job database does not answer.
func (p *Pipeline) Ping(ctx context.Context) error { return p.jobs.Ping(ctx) }

// Backlog counts the unfinished jobs of each queue.
func (p *Pipeline) Backlog(ctx context.Context) (map[string]int, error) {
	counted, err := p.jobs.Backlog(ctx)
	backlog := map[string]int{queueArxiv: 0, queueDivide: 0, queueModel: 0, queueWeb: 0}
	maps.Copy(backlog, counted)
	return backlog, err
}

// Close gives running jobs a moment to finish, and leaves the rest for the next start.
func (p *Pipeline) Close(ctx context.Context) (err error) {
	p.closed.Do(func() {
		close(p.closing)
		p.sweeper.Wait()
		if err = p.jobs.Close(ctx); err != nil {
			err = fmt.Errorf("close the job database: %w", err)
		}
	})
	return err
}

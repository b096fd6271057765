// Package local runs three small models in this process, so that Stemma reads
// for meaning with no key, nothing to install, and no text leaving the machine.
package local

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"time"

	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local/download"
	"stemma/readings/assist/model/local/encoder"
)

// Job names one of the models by what it does. They are in the order of [download.Pinned].
type Job int

// The jobs.
const (
	Embedding Job = iota
	Ranking
	Entailing
)

func allJobs() []Job { return []Job{Embedding, Ranking, Entailing} }

// Config says where the models are kept, and where they come from. With the zero Config there are none.
type Config struct {
	// Cache is the models' folder.
	Cache download.Cache
	// From is where Pull gets them. Without it they are used only if they are there.
	From download.Source
	// Float32 computes without rounding the weights to 8 bits, which is slower. It is for measuring.
	Float32 bool
	// StandIn answers in place of all three models, for tests and measurements.
	StandIn model.Reader
	// StandInAsReal gives its work the real models' ids, so that a server with those takes it for theirs.
	StandInAsReal bool
	// Log may be nil.
	Log *slog.Logger
}

// Models is a [model.Reader] that loads each model when it is first asked. A model that
// is not on this machine gives [model.ErrUnavailable], and a nil *Models has none.
type Models struct {
	*shared
	background bool
}

// shared is what a Models and its background view have in common.
type shared struct {
	config Config
	slots  []*slot
	cores  *encoder.Cores

	mutex sync.Mutex
	// pulls counts those under way, and failure is how the last one ended.
	pulls   int
	failure error
}

// Open reads no file, and so cannot fail. It gives nil if the config names no models.
func Open(config Config) *Models { return open(config, download.Pinned()) }

func open(config Config, pinned []download.Model) *Models {
	if config.Cache == "" && config.StandIn == nil {
		return nil
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	m := &Models{shared: &shared{config: config, cores: encoder.NewCores(runtime.GOMAXPROCS(0))}}
	for _, files := range pinned {
		m.slots = append(m.slots, &slot{config: config, files: files})
	}
	return m
}

// Background gives a view of the same models for work that nobody waits for. It leaves a core free, and gives way to other work.
func (m *Models) Background() *Models {
	if m == nil {
		return nil
	}
	return &Models{shared: m.shared, background: true}
}

// ID names what does a job, so that whatever is derived from its answers can be made again when it changes.
func (m *Models) ID(job Job) string {
	files := download.Pinned()[job]
	id := files.Name() + "@" + files.Commit[:7]
	switch {
	case m == nil:
	case m.config.StandIn != nil && !m.config.StandInAsReal:
		return "stand-in"
	case m.config.Float32:
		return id + "+float32"
	}
	return id
}

// Ready reports whether the models for these jobs are on this machine, or all three if no job is named.
// It is quick, and sees what other processes have pulled.
func (m *Models) Ready(jobs ...Job) bool {
	if m == nil || m.config.StandIn != nil {
		return m != nil
	}
	if len(jobs) == 0 {
		jobs = allJobs()
	}
	return !slices.ContainsFunc(jobs, func(job Job) bool { return !m.slots[job].ready() })
}

// lookEvery is how often the cache is looked at, since another process may fill it.
const lookEvery = 500 * time.Millisecond

// Await returns once Ready(jobs...) holds, or the context ends. Where there will never be models it gives [model.ErrUnavailable] at once.
func (m *Models) Await(ctx context.Context, jobs ...Job) error {
	if m == nil {
		return model.ErrUnavailable
	}
	return lookUntil(ctx, func() bool { return m.Ready(jobs...) })
}

// Close waits for the calls under way, and frees the models' memory.
func (m *Models) Close() (err error) {
	if m == nil {
		return nil
	}
	for _, slot := range m.slots {
		err = errors.Join(err, slot.close())
	}
	return err
}

// use runs work with a job's model, which it loads first if need be.
func use[T any](ctx context.Context, m *Models, job Job, work func(runner) ([]T, error)) ([]T, error) {
	slot := m.slots[job]
	loaded, release, err := slot.acquire(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	lane := m.cores.Foreground()
	if m.background {
		lane = m.cores.Background()
	}
	results, err := work(runner{loaded, lane})
	if err != nil {
		return nil, fmt.Errorf("run %s: %w", slot.files.Name(), err)
	}
	return results, nil
}

// lookUntil returns once something holds of the cache, or the context ends.
func lookUntil(ctx context.Context, holds func() bool) error {
	for looks := time.Tick(lookEvery); !holds(); {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-looks:
		}
	}
	return nil
}

package scale

import (
	"context"
	"path/filepath"
	"time"
)

// settling lets the index finish its merges, and the followers their work, before something else is timed.
const settling = 3 * time.Second

// inTurns times step i of some work on each site before it goes on to the next, so that all meet the machine in the same moods.
func inTurns(sites []*site, steps int, step func(at, i int) error) ([]times, error) {
	taken := make([]times, len(sites))
	for i := range steps {
		for at := range sites {
			if err := taken[at].take(func() error { return step(at, i) }); err != nil {
				return nil, err
			}
		}
	}
	return taken, nil
}

// growth serves each size of library on each kind of store, all at once. What changes the libraries comes after what only reads them.
func (b *bench) growth(ctx context.Context) error {
	return b.withLibraries(ctx, func(sites []*site) error {
		b.printf("at %v papers, on each of %v\n", b.sizes, b.stores)
		measures := []func(context.Context, []*site) error{b.timePages, timeSearch, b.timeRetracted}
		if !b.brief {
			measures = append(measures, b.timeIngest, b.timeCrowds)
		}
		for _, measure := range append(measures, timeBareSearch) {
			for _, s := range sites {
				if err := s.awaitQuiet(ctx); err != nil {
					return err
				}
			}
			if err := measure(ctx, sites); err != nil {
				return err
			}
		}
		for _, s := range sites {
			b.printf("  %s, %d papers: largest heap %d MB, index %d MB\n", s.kind, s.papers, s.heap, megabytes(filepath.Join(s.data, "index")))
		}
		return nil
	})
}

// timeIngest adds lots of papers to each library in turn. The first warms the caches and the JVM.
func (b *bench) timeIngest(ctx context.Context, sites []*site) error {
	const papers = 20
	taken := make([]times, len(sites))
	for range 1 + b.lots {
		for at, s := range sites {
			if err := s.fill(ctx, s.papers, s.papers+papers, &taken[at]); err != nil {
				return err
			}
			s.papers += papers
			if err := s.awaitQuiet(ctx); err != nil {
				return err
			}
		}
	}
	b.printRow("ingest, a paper, median", taken, func(t times) time.Duration { return t[1:].median() })
	return nil
}

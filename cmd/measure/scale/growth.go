package scale

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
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

// printRow sets a figure of each site beside the others, with the last as a multiple of the first.
func printRow(name string, taken []times, figure func(times) time.Duration) {
	fmt.Printf("  %-44s", name)
	for _, took := range taken {
		fmt.Printf("%12s", ms(figure(took)))
	}
	fmt.Printf("  x%.2f\n", ratio(figure(taken[len(taken)-1]), figure(taken[0])))
}

func (b *bench) growth(ctx context.Context) error {
	for _, stores := range b.stores {
		if err := b.withLibraries(ctx, stores, func(sites []*site) error {
			fmt.Printf("\n%s, at %v papers\n", stores, b.sizes)
			for _, measure := range []func(context.Context, []*site) error{timeIngest, timePages, timeSearch, timeCrowd, timeBareSearch} {
				time.Sleep(settling)
				if err := measure(ctx, sites); err != nil {
					return err
				}
			}
			for _, s := range sites {
				fmt.Printf("  %d papers: largest heap %d MB; graph file %d MB, blobs %d MB, index %d MB\n", s.papers, s.heap,
					megabytes(filepath.Join(s.data, "graph.db")), megabytes(filepath.Join(s.data, "blobs")), megabytes(filepath.Join(s.data, "index")))
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// timeIngest adds lots of papers to each library in turn. The first few warm the caches and the JVM.
func timeIngest(ctx context.Context, sites []*site) error {
	const papers, warm, timed = 20, 3, 7
	taken := make([]times, len(sites))
	for range warm + timed {
		for at, s := range sites {
			if err := s.fill(ctx, s.papers, s.papers+papers, &taken[at]); err != nil {
				return err
			}
			s.papers += papers
			time.Sleep(settling / 2)
		}
	}
	printRow("ingest, a paper, median", taken, func(t times) time.Duration { return t[warm:].median() })
	return nil
}

// archive exports and checks the largest library, and imports it into another.
func (b *bench) archive(ctx context.Context) (err error) {
	original, err := b.libraryOf(ctx, b.sizes[len(b.sizes)-1])
	if err != nil {
		return err
	}
	other, err := b.install(ctx, "embedded")
	if err != nil {
		return err
	}
	s, file := b.newSite(original), filepath.Join(b.scratch, "library.zip")
	defer func() { err = errors.Join(err, other.remove(), os.Remove(file)) }()
	for _, step := range []struct {
		on   *site
		args []string
	}{{s, []string{"export", file}}, {other, []string{"import", file}}, {other, []string{"check"}}} {
		start := time.Now()
		heap, err := step.on.command(ctx, step.args...)
		if err != nil {
			return err
		}
		fmt.Printf("%s: %.0f s, largest heap %d MB, archive %d MB\n", step.args[0], time.Since(start).Seconds(), heap, megabytes(file))
	}
	return nil
}

// megabytes passes over files that go as it counts.
func megabytes(path string) int64 {
	var bytes int64
	_ = filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			bytes += info.Size()
		}
		return nil
	})
	return bytes >> 20
}

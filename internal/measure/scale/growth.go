package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// figure is a time that is compared from the first size of the library to each later one.
type figure struct {
	name string
	took time.Duration
	note string
}

// settling lets the index finish its merges, and the followers their work, before something else is timed.
const settling = 3 * time.Second

func (b *bench) growth(ctx context.Context) error {
	for _, stores := range b.stores {
		if err := b.withSite(ctx, stores, func(s *site) error { return s.grow(ctx, stores) }); err != nil {
			return err
		}
	}
	return nil
}

func (s *site) grow(ctx context.Context, stores string) error {
	var first []figure
	held := 0
	for _, size := range s.sizes {
		lots, err := s.fill(ctx, held, size)
		if err != nil {
			return err
		}
		figures := []figure{{name: "ingest, a paper", took: lots[max(0, len(lots)-5):].median()}}
		for _, measure := range []func(context.Context, int) ([]figure, error){s.timePages, s.timeSearch, s.timeCrowd} {
			time.Sleep(settling)
			more, err := measure(ctx, size)
			if figures = append(figures, more...); err != nil {
				return err
			}
		}
		if held = size + crowdPapers; first == nil {
			first = figures
		}
		fmt.Printf("\n%s, %d papers\n", stores, size)
		for i, f := range figures {
			fmt.Printf("  %-36s %10s  x%.2f  %s\n", f.name, ms(f.took), ratio(f.took, first[i].took), f.note)
		}
		fmt.Printf("  largest heap: %d MB; graph file: %d MB, blobs: %d MB, index: %d MB\n", max(s.heap, largestHeap(s.server.Output())),
			megabytes(filepath.Join(s.data, "graph.db")), megabytes(filepath.Join(s.data, "blobs")), megabytes(filepath.Join(s.data, "index")))
	}
	return s.timeArchive(ctx)
}

// timeArchive exports the library. An embedded one is also checked, and imported into another.
func (s *site) timeArchive(ctx context.Context) (err error) {
	other, err := s.install(ctx, "embedded")
	if err != nil {
		return err
	}
	file := filepath.Join(s.scratch, "library.zip")
	defer func() { err = errors.Join(err, other.remove(), os.Remove(file)) }()
	if err := s.stop(); err != nil {
		return err
	}
	type step struct {
		on   *site
		args []string
	}
	steps := []step{{s, []string{"export", file}}}
	if s.neo4j == "" {
		steps = append(steps, step{s, []string{"check"}}, step{other, []string{"import", file}})
	}
	for _, step := range steps {
		start := time.Now()
		heap, err := step.on.command(ctx, step.args...)
		if err != nil {
			return err
		}
		fmt.Printf("  %s: %.0f s, largest heap %d MB\n", step.args[0], time.Since(start).Seconds(), heap)
	}
	fmt.Printf("  archive: %d MB\n", megabytes(file))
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

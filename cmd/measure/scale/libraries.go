package scale

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// heldFile says how many papers a library's folder has, so that filling can go on in a later run.
const heldFile = "held"

// libraryOf gives an embedded data folder with so many papers, and fills it if need be.
func (b *bench) libraryOf(ctx context.Context, size int) (dir string, err error) {
	s := b.newSite(filepath.Join(b.kept, fmt.Sprint(b.seed, "-", size)))
	note := filepath.Join(s.data, heldFile)
	written, _ := os.ReadFile(note)
	held, _ := strconv.Atoi(string(written))
	if held >= size {
		return s.data, nil
	}
	for err = s.serve(ctx); err == nil && held < size; {
		var perPaper times
		if err = s.fill(ctx, held, min(held+lot, size), &perPaper); err == nil {
			held = min(held+lot, size)
			err = os.WriteFile(note, []byte(strconv.Itoa(held)), 0o600)
			fmt.Fprintf(os.Stderr, "%d papers, %s each\n", held, ms(perPaper[0]))
		}
	}
	err = errors.Join(err, s.stop())
	fmt.Printf("filling to %d papers: largest heap %d MB\n", size, s.heap)
	return s.data, err
}

// withLibraries serves a copy of each size of library, all at once.
func (b *bench) withLibraries(ctx context.Context, stores string, work func([]*site) error) (err error) {
	var sites []*site
	defer func() {
		for _, s := range sites {
			err = errors.Join(err, s.remove())
		}
	}()
	for _, size := range b.sizes {
		original, err := b.libraryOf(ctx, size)
		if err != nil {
			return err
		}
		s, err := b.install(ctx, stores)
		if err != nil {
			return err
		}
		s.papers, sites = size, append(sites, s)
		if err := os.CopyFS(s.data, os.DirFS(original)); err != nil {
			return err
		}
		if s.neo4j != "" {
			if err := s.transplant(ctx); err != nil {
				return fmt.Errorf("copy the graph to Neo4j: %w", err)
			}
		}
	}
	for _, s := range sites {
		if err := s.serve(ctx); err != nil {
			return err
		}
	}
	return work(sites)
}

package scale

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

const (
	// heldFile says how many papers a library's folder has, so that filling can go on in a later run.
	heldFile = "held"
	// settledFile names the build that last had nothing left to derive there. Another does that once, and not in every copy.
	settledFile = "settled"
)

// fillLibraries makes the library of each size. The other parts would do so when they need one.
func (b *bench) fillLibraries(ctx context.Context) error {
	for _, size := range b.sizes {
		dir, err := b.libraryOf(ctx, size)
		if err != nil {
			return err
		}
		b.printf("%d papers: graph file %d MB, blobs %d MB, index %d MB\n", size,
			megabytes(filepath.Join(dir, "graph.db")), megabytes(filepath.Join(dir, "blobs")), megabytes(filepath.Join(dir, "index")))
	}
	return nil
}

func (b *bench) folderOf(size int) string {
	return filepath.Join(b.kept, fmt.Sprint(b.seed, "-", size))
}

func papersIn(dir string) int {
	written, _ := os.ReadFile(filepath.Join(dir, heldFile))
	held, _ := strconv.Atoi(string(written))
	return held
}

// beginFromSmaller copies the next smaller library, with which one of this size begins.
func (b *bench) beginFromSmaller(ctx context.Context, size int) error {
	at := slices.Index(b.sizes, size)
	if at < 1 {
		return nil
	}
	smaller, err := b.libraryOf(ctx, b.sizes[at-1])
	if err != nil {
		return err
	}
	unfinished := b.folderOf(size) + ".copy"
	if err := errors.Join(os.RemoveAll(b.folderOf(size)), os.RemoveAll(unfinished), os.CopyFS(unfinished, os.DirFS(smaller)), os.Remove(filepath.Join(unfinished, settledFile))); err != nil {
		return err
	}
	return os.Rename(unfinished, b.folderOf(size))
}

// libraryOf gives an embedded data folder with so many papers, and fills it if need be.
func (b *bench) libraryOf(ctx context.Context, size int) (dir string, err error) {
	s := b.newSite(b.folderOf(size))
	if papersIn(s.data) == 0 {
		if err := b.beginFromSmaller(ctx, size); err != nil {
			return "", err
		}
	}
	note, held := filepath.Join(s.data, heldFile), papersIn(s.data)
	settled := filepath.Join(s.data, settledFile)
	if by, _ := os.ReadFile(settled); held >= size && string(by) == b.build {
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
	if err == nil {
		err = s.awaitQuiet(ctx)
	}
	if err = errors.Join(err, s.stop()); err != nil {
		return "", err
	}
	b.printf("bringing %d papers up to date: largest heap %d MB\n", size, s.heap)
	return s.data, os.WriteFile(settled, []byte(b.build), 0o600)
}

// copyOfLibrary installs a library that can be changed, and leaves the kept one as it is.
func (b *bench) copyOfLibrary(ctx context.Context, stores string, size int) (*site, error) {
	original, err := b.libraryOf(ctx, size)
	if err != nil {
		return nil, err
	}
	s, err := b.install(ctx, stores)
	if err != nil {
		return nil, err
	}
	s.papers = size
	if err = os.CopyFS(s.data, os.DirFS(original)); err == nil && s.neo4j != "" {
		err = s.transplant(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("copy the library of %d papers: %w", size, err), s.remove())
	}
	return s, nil
}

// withLibraries serves a copy of each size of library on each kind of store, all at once.
func (b *bench) withLibraries(ctx context.Context, work func([]*site) error) (err error) {
	var sites []*site
	defer func() {
		for _, s := range sites {
			err = errors.Join(err, s.remove())
		}
	}()
	for _, stores := range b.stores {
		for _, size := range b.sizes {
			s, err := b.copyOfLibrary(ctx, stores, size)
			if err != nil {
				return err
			}
			sites = append(sites, s)
		}
	}
	for _, s := range sites {
		if err := s.serve(ctx); err != nil {
			return err
		}
	}
	return work(sites)
}

func megabytes(path string) int64 { return bytesIn(path) >> 20 }

// bytesIn passes over files that go as it counts.
func bytesIn(path string) (bytes int64) {
	_ = filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			bytes += info.Size()
		}
		return nil
	})
	return bytes
}

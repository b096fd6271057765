// Command scale measures a built Stemma from outside, as its users meet it, and prints the figures of docs/performance.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"stemma/cmd/measure/library"
)

// bench is one run of the benchmarks.
type bench struct {
	program, scratch, shelf, corpus, python string
	seed                                    uint64
	stores                                  []string
	sizes                                   []int
	library                                 *library.Library
}

var parts = map[string]func(*bench, context.Context) error{
	"corpus":  (*bench).ingestCorpus,
	"parse":   (*bench).parseCorpus,
	"limits":  (*bench).limits,
	"growth":  (*bench).growth,
	"archive": (*bench).archive,
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "scale:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	var b bench
	flag.StringVar(&b.corpus, "corpus", "../shared/corpus", "a `folder` whose arxiv-html and ar5iv hold real pages")
	flag.StringVar(&b.python, "python", "python3", "a Python `program` that can import trafilatura and docling")
	chosen := flag.String("parts", "corpus,parse,limits,growth,archive", "what to measure")
	stores := flag.String("stores", "embedded,server", "where to measure it")
	sizes := flag.String("sizes", "1000,10000", "the numbers of papers at which growth is measured")
	flag.StringVar(&b.shelf, "keep", "", "keep the filled libraries in this `folder`, for later runs")
	flag.Uint64Var(&b.seed, "seed", 1, "the seed of the library")
	flag.Parse()
	b.library, b.stores = library.New(b.seed), strings.Split(*stores, ",")
	for size := range strings.SplitSeq(*sizes, ",") {
		papers, err := strconv.Atoi(size)
		if err != nil {
			return fmt.Errorf("-sizes: %w", err)
		}
		b.sizes = append(b.sizes, papers)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if b.scratch, err = os.MkdirTemp("", "stemma-scale-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	b.program, b.shelf = filepath.Join(b.scratch, "stemma"), cmp.Or(b.shelf, b.scratch)
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", b.program, "stemma/cmd/stemma").CombinedOutput(); err != nil { //nolint:gosec // a path of our own
		return fmt.Errorf("build Stemma: %w\n%s", err, output)
	}
	for name := range strings.SplitSeq(*chosen, ",") {
		if parts[name] == nil {
			return fmt.Errorf("-parts: %q is not one of %v", name, slices.Sorted(maps.Keys(parts)))
		}
		fmt.Printf("\n== %s\n", name)
		if err := parts[name](&b, ctx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

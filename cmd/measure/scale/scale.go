// Package scale measures the speed and memory of a built Stemma from outside, as its users meet it.
package scale

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"stemma/cmd/measure/library"
	"stemma/graph/blob"
)

// bench is one run of the benchmarks.
type bench struct {
	form
	program, scratch, kept, corpus, python string
	seed                                   uint64
	stores                                 []string
	sizes                                  []int
	library                                *library.Library
	// build is the hash of the program.
	build string
	// out takes the figures of the part that is running.
	out io.Writer
}

// form says how much a run does. Its parts and sizes hold where no flag names others.
type form struct {
	usualParts, usualSizes string
	// The numbers of rounds of the real pages, of timed pages of a kind, of timed lots of papers, and of questions and audits.
	corpusRounds, pagesOfAKind, lots, questions, audits int
	// modelsRead is the share of the real pages that the local models read: one in so many.
	modelsRead int
	// brief leaves out of growth all that adds papers, and keeps the other parts to the first kind of store.
	brief bool
}

var (
	full = form{
		usualParts: "fill,corpus,parse,limits,shapes,lanes,memory,growth,archive,models,vectors,asking", usualSizes: "1000,10000",
		corpusRounds: 3, pagesOfAKind: 200, lots: 7, questions: 8, audits: 3, modelsRead: 1,
	}
	quick = form{
		usualParts: "fill,corpus,lanes,memory,growth,archive,models,asking", usualSizes: "40,400",
		corpusRounds: 1, pagesOfAKind: 60, lots: 1, questions: 3, audits: 1, modelsRead: 8, brief: true,
	}
)

var parts = map[string]func(*bench, context.Context) error{
	"fill":    (*bench).fillLibraries,
	"corpus":  (*bench).ingestCorpus,
	"parse":   (*bench).parseCorpus,
	"limits":  (*bench).limits,
	"shapes":  (*bench).shapes,
	"lanes":   (*bench).lanes,
	"memory":  (*bench).peakMemory,
	"growth":  (*bench).growth,
	"archive": (*bench).archive,
	"models":  (*bench).modelsCost,
	"vectors": (*bench).whileReading,
	"asking":  (*bench).asking,
}

// Command builds Stemma, and runs the chosen benchmarks on it.
func Command(flags *flag.FlagSet) func(context.Context) error {
	b := bench{form: full}
	flags.StringVar(&b.corpus, "corpus", "../shared/corpus", "a `folder` whose arxiv-html and ar5iv hold real pages")
	flags.StringVar(&b.python, "python", "python3", "a Python `program` that can import trafilatura and docling")
	short := flags.Bool("quick", false, "take about ten minutes, with fewer parts, rounds and papers")
	chosen := flags.String("parts", "", "what to measure, of "+full.usualParts)
	stores := flags.String("stores", "embedded,server", "where to measure it")
	sizes := flags.String("sizes", "", "the numbers of papers at which growth is measured, in place of "+full.usualSizes)
	flags.StringVar(&b.kept, "keep", "", "keep the libraries and the figures in this `folder`, so that a run that is cut off goes on")
	flags.Uint64Var(&b.seed, "seed", 1, "the seed of the library")
	return func(ctx context.Context) error {
		if *short {
			b.form = quick
		}
		b.library, b.stores = library.New(b.seed), strings.Split(*stores, ",")
		names := strings.Split(cmp.Or(*chosen, b.usualParts), ",")
		if err := errors.Join(b.readSizes(cmp.Or(*sizes, b.usualSizes)), checkNames("-parts", names, full.usualParts), checkNames("-stores", b.stores, "embedded,server")); err != nil {
			return err
		}
		return b.run(ctx, names)
	}
}

func (b *bench) storesToIngestOn() []string {
	if b.brief {
		return b.stores[:1]
	}
	return b.stores
}

func checkNames(flagName string, names []string, known string) error {
	for _, name := range names {
		if !slices.Contains(strings.Split(known, ","), name) {
			return fmt.Errorf("%s: %q is not one of %s", flagName, name, known)
		}
	}
	return nil
}

func (b *bench) readSizes(list string) error {
	for size := range strings.SplitSeq(list, ",") {
		papers, err := strconv.Atoi(size)
		if err != nil || papers < library.Classics {
			return fmt.Errorf("-sizes: %q is not a number from %d up", size, library.Classics)
		}
		b.sizes = append(b.sizes, papers)
	}
	slices.Sort(b.sizes)
	return nil
}

func (b *bench) run(ctx context.Context, names []string) (err error) {
	if b.scratch, err = os.MkdirTemp("", "stemma-scale-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	b.program, b.kept = filepath.Join(b.scratch, "stemma"), cmp.Or(b.kept, b.scratch)
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", b.program, "stemma/cmd/stemma").CombinedOutput(); err != nil { //nolint:gosec // a path of our own
		return fmt.Errorf("build Stemma: %w\n%s", err, output)
	}
	program, err := os.ReadFile(b.program)
	if err != nil {
		return err
	}
	b.build = blob.Hash(program)
	folder, err := b.figuresFolder()
	if err != nil {
		return err
	}
	for _, name := range names {
		fmt.Printf("\n== %s\n", name)
		if err := runOnce(filepath.Join(folder, name+".txt"), os.Stdout, func(out io.Writer) error {
			b.out = out
			return parts[name](b, ctx)
		}); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// printf is for figures. Losing the terminal is no reason to stop a run of hours.
func (b *bench) printf(format string, values ...any) { _, _ = fmt.Fprintf(b.out, format, values...) }

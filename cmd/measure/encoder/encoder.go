// Package encoder measures the local models beside the reference libraries, which run in Python:
// whether they give the same answers, how fast, and in how much memory.
package encoder

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local"
	"stemma/readings/assist/model/local/download"
	"stemma/readings/assist/model/local/tokenizer"
)

const (
	sentenceCount = 5000
	pairCount     = 150
)

// A subject is one of the models, as the reference is told of it.
type subject struct {
	name, folder string
	tokenizer    *tokenizer.Tokenizer
}

type bench struct {
	cache                    download.Cache
	python, corpus, labelled string

	subjects    []subject // by local.Job
	int8, float *local.Models
	reference   *reference
	sentences   []string
	pairs       []model.Pair
}

// Command compares the models in the user's cache with the reference.
func Command(flags *flag.FlagSet) func(context.Context) error {
	var b bench
	flags.StringVar((*string)(&b.cache), "models", string(download.UserCache()), "the `folder` that holds the pulled models")
	flags.StringVar(&b.python, "python", "python3", "a Python `program` that can import torch, transformers and onnxruntime")
	flags.StringVar(&b.corpus, "corpus", "../shared/corpus", "a `folder` whose arxiv-html and jats hold real papers")
	flags.StringVar(&b.labelled, "labelled", "../shared/labelled", "a `folder` that holds scifact")
	parts := flags.String("parts", "memory,tokens,vectors,ranks,speed,entailment", "what to measure")
	return func(ctx context.Context) error { return b.run(ctx, strings.Split(*parts, ",")) }
}

func (b *bench) run(ctx context.Context, parts []string) (err error) {
	comparisons := map[string]func(context.Context) error{
		"tokens": b.compareTokens, "vectors": b.compareVectors, "ranks": b.compareRanks,
		"speed": b.compareSpeed, "entailment": b.compareEntailment,
	}
	for _, part := range parts {
		if part != "memory" && comparisons[part] == nil {
			return fmt.Errorf("there is no part named %q", part)
		}
	}
	// Memory comes first, while the process holds nothing else.
	if i := slices.Index(parts, "memory"); i >= 0 {
		if parts, err = slices.Delete(parts, i, i+1), measureMemory(ctx, b.cache); err != nil || len(parts) == 0 {
			return err
		}
	}
	if err := b.read(ctx); err != nil {
		return err
	}
	runtime.GOMAXPROCS(1)
	b.int8, b.float = local.Open(local.Config{Cache: b.cache}), local.Open(local.Config{Cache: b.cache, Float32: true})
	if b.reference, err = startReference(ctx, b.python); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.reference.Close(), b.int8.Close(), b.float.Close()) }()
	answer, err := b.reference.ask(request{Library: "versions"})
	if err != nil {
		return err
	}
	fmt.Println("Beside", answer.Versions+", each on one thread")
	for _, part := range parts {
		if err := comparisons[part](ctx); err != nil {
			return fmt.Errorf("%s: %w", part, err)
		}
	}
	return nil
}

// read loads the tokenisers and the texts.
func (b *bench) read(ctx context.Context) (err error) {
	for _, pinned := range download.Pinned() {
		s := subject{name: pinned.Name(), folder: b.cache.Folder(pinned)}
		if s.tokenizer, err = tokenizer.Load(filepath.Join(s.folder, "tokenizer.json")); err != nil {
			return fmt.Errorf("%w; run `stemma models pull`", err)
		}
		b.subjects = append(b.subjects, s)
	}
	if b.sentences, err = corpusSentences(ctx, b.corpus, sentenceCount); err != nil {
		return err
	}
	b.pairs, err = realPairs(b.labelled, pairCount)
	return err
}

// A precision is the models in one of their two forms.
type precision struct {
	name   string
	models *local.Models
}

func (b *bench) precisions() []precision { return []precision{{"fp32", b.float}, {"int8", b.int8}} }

package scale

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"stemma/cmd/measure/dataset"

	"github.com/PuerkitoBio/goquery"
	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"

	"stemma/cmd/measure/library"
	"stemma/segment"
)

const rounds = 3

func (b *bench) realPages() ([]string, error) {
	var all []string
	for _, folder := range []string{"arxiv-html", "ar5iv"} {
		paths, _ := filepath.Glob(filepath.Join(b.corpus, folder, "*.html"))
		all = append(all, paths...)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("there are no pages in %s; name a folder with -corpus", b.corpus)
	}
	return all, nil
}

// warmUp is how many invented papers a server takes before it is timed. Neo4j's JVM is slow until it has compiled its hot paths.
const warmUp = 100

// ingestCorpus times the floor and each kind of store in turn, so that all meet the machine in the same moods.
func (b *bench) ingestCorpus(ctx context.Context) error {
	paths, err := b.realPages()
	if err != nil {
		return err
	}
	texts, passages := make([]*segment.Text, len(paths)), 0
	for i, path := range paths {
		if texts[i], err = dataset.Document(ctx, path); err != nil {
			return err
		}
		passages += len(texts[i].Passages)
	}
	var floor times
	taken := make([]times, len(b.stores))
	for range b.corpusRounds {
		if err := floor.take(func() error { return b.floor(paths, texts) }); err != nil {
			return err
		}
		for i, stores := range b.storesToIngestOn() {
			if err := b.withSite(ctx, stores, func(s *site) error { return s.addWarm(ctx, paths, &taken[i]) }); err != nil {
				return err
			}
		}
	}
	b.printf("%d pages, %d passages, medians of %d rounds\nfloor: %s\n", len(paths), passages, b.corpusRounds, ms(floor.median()))
	for i, stores := range b.storesToIngestOn() {
		took := taken[i].median()
		b.printf("%s: %s, %.2f times the floor, %.2f times %s\n", stores, ms(took), ratio(took, floor.median()), ratio(took, taken[0].median()), b.stores[0])
	}
	return nil
}

func (s *site) addWarm(ctx context.Context, paths []string, taken *times) error {
	if err := s.add(ctx, s.pages(0, warmUp, library.Usual)); err != nil {
		return err
	}
	if err := s.awaitQuiet(ctx); err != nil {
		return err
	}
	return taken.take(func() error {
		_, err := s.command(ctx, append([]string{"add"}, paths...)...)
		return err
	})
}

// floor parses each page and indexes its passages in one durable batch: one field, stemmed, stored and with positions.
func (b *bench) floor(paths []string, texts []*segment.Text) (err error) {
	dir, err := os.MkdirTemp(b.scratch, "floor")
	if err != nil {
		return err
	}
	field, layout := bleve.NewTextFieldMapping(), bleve.NewIndexMapping()
	field.Analyzer, field.IncludeInAll, field.DocValues = en.AnalyzerName, false, false
	layout.DefaultMapping.AddFieldMappingsAt("Text", field)
	index, err := bleve.New(filepath.Join(dir, "index"), layout)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, index.Close()) }()
	for i, path := range paths {
		page, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if _, err := goquery.NewDocumentFromReader(bytes.NewReader(page)); err != nil {
			return err
		}
		batch := index.NewBatch()
		for _, passage := range texts[i].Passages {
			err = errors.Join(err, batch.Index(fmt.Sprint(i, "/", passage.ID), struct{ Text string }{passage.Text}))
		}
		if err := errors.Join(err, index.Batch(batch)); err != nil {
			return err
		}
	}
	return nil
}

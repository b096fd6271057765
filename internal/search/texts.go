package search

import (
	"context"
	"strings"

	"github.com/blevesearch/bleve/v2"

	"stemma/internal/graph"
	"stemma/internal/notes"
	"stemma/internal/segment"
)

// unread stands in document.Passages where the source's text could not be read.
const unread = "unread"

func (x *Index) refreshTexts(ctx context.Context, w *writer, wrote []graph.Key) error {
	if err := x.refreshSources(ctx, w, labelled(wrote, graph.LabelSource)); err != nil {
		return err
	}
	return x.refreshNotes(ctx, w, labelled(wrote, graph.LabelReading))
}

func (x *Index) refreshSources(ctx context.Context, w *writer, keys []graph.Key) error {
	sources, err := graph.LoadAll[graph.Source](ctx, x.graph, keys)
	if err != nil {
		return err
	}
	indexed, err := indexedPassages(ctx, w.index, keys)
	if err != nil {
		return err
	}
	for _, key := range keys {
		had, wasIndexed := indexed[key]
		if source := sources[key]; source != nil && source.State == graph.SourceStored {
			err = x.putSource(ctx, w, source, had)
		} else if wasIndexed {
			w.batch.Delete(string(key))
			err = deletePassages(ctx, w, key)
		}
		if err != nil {
			return err
		}
		// Only between sources, so that one's document and its passages never disagree.
		if err := w.flushIfFull(); err != nil {
			return err
		}
	}
	return nil
}

// indexedPassages gives document.Passages for those of the sources that the index holds.
func indexedPassages(ctx context.Context, index bleve.Index, keys []graph.Key) (map[graph.Key]string, error) {
	ids := make([]string, len(keys))
	for i, key := range keys {
		ids[i] = string(key)
	}
	matches, err := findAll(ctx, index, bleve.NewDocIDQuery(ids), fieldPassages)
	indexed := make(map[graph.Key]string, len(matches))
	for _, match := range matches {
		indexed[graph.Key(match.ID)] = stored(match, fieldPassages)
	}
	return indexed, err
}

func (x *Index) putSource(ctx context.Context, w *writer, source *graph.Source, had string) error {
	facts, bodyAccess := source.Facts(), restricted
	if source.OpenlyLicensed() {
		bodyAccess = open
	}
	name := strings.TrimSpace(facts.Title + "\n" + strings.Join(facts.Authors, ", "))
	doc := document{
		Kind: KindSource, Title: facts.Title, Name: name, Text: name + "\n" + facts.Abstract,
		Passages: source.CurrentText + " " + string(bodyAccess),
	}
	if doc.Passages != had {
		text, err := x.currentText(ctx, source)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			x.log.WarnContext(ctx, "a source's passages are left out of search", "source", source.ID, "error", err)
			text, doc.Passages = &segment.Text{}, unread
		}
		if err := replacePassages(ctx, w, source.Key, text, bodyAccess); err != nil {
			return err
		}
	}
	return w.put(string(source.Key), doc, place{Source: source.Key})
}

func (x *Index) currentText(ctx context.Context, source *graph.Source) (*segment.Text, error) {
	if source.CurrentText == "" {
		return &segment.Text{}, nil
	}
	return x.blobs.Text(ctx, source.CurrentText)
}

func replacePassages(ctx context.Context, w *writer, source graph.Key, text *segment.Text, bodyAccess access) error {
	if err := deletePassages(ctx, w, source); err != nil {
		return err
	}
	inAbstract := map[string]bool{}
	for _, section := range text.Sections {
		inAbstract[section.ID] = section.Role == segment.RoleAbstract
	}
	for _, passage := range text.Passages {
		doc := document{Kind: KindPassage, Text: passage.Text, Access: bodyAccess}
		if passage.Kind == segment.KindTitle || inAbstract[passage.Section] {
			doc.Access = open
		}
		if err := w.put(string(source)+"/"+passage.ID, doc, place{Source: source, Passage: passage.ID}); err != nil {
			return err
		}
	}
	return nil
}

func deletePassages(ctx context.Context, w *writer, source graph.Key) error {
	matches, err := findAll(ctx, w.index, bleve.NewConjunctionQuery(is(fieldKeys, source), is(fieldKind, KindPassage)))
	for _, match := range matches {
		w.batch.Delete(match.ID)
	}
	return err
}

// retryUnread takes up texts that have been restored, since no event tells of that. It runs before following starts.
func (x *Index) retryUnread(ctx context.Context) error {
	matches, err := findAll(ctx, x.texts.index, is(fieldPassages, unread))
	if err != nil || len(matches) == 0 {
		return err
	}
	return x.texts.write(ctx, graph.Keys(matches, keyOf), x.texts.at)
}

func (x *Index) refreshNotes(ctx context.Context, w *writer, keys []graph.Key) error {
	readings, err := graph.LoadAll[graph.Reading](ctx, x.graph, keys)
	if err != nil {
		return err
	}
	var read []graph.Key
	for _, reading := range readings {
		read = append(read, reading.Instance)
	}
	instances, err := graph.LoadAll[graph.Instance](ctx, x.graph, read)
	if err != nil {
		return err
	}
	for _, key := range keys {
		reading := readings[key]
		if reading == nil || reading.State != graph.ReadingCurrent || reading.Standing == graph.Dismissed || reading.Note == "" {
			w.batch.Delete(string(key))
			continue
		}
		where := place{Source: reading.Source, Instance: reading.Instance}
		if instance := instances[reading.Instance]; instance != nil {
			where.Claim = instance.Claim
		}
		if reading.Anchor != nil {
			where.Passage = reading.Anchor.Passage
		}
		if err := w.put(string(key), document{Kind: KindNote, Text: notes.Plain(reading.Note)}, where); err != nil {
			return err
		}
	}
	return nil
}

package verify

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"stemma/graph"
	"stemma/segment"
)

// checkContent checks a record's blobs and anchors. Neither ever changes, so a write under way cannot look like a fault.
func (a *verifier) checkContent(ctx context.Context, key graph.Key, record graph.Record) error {
	switch record := record.(type) {
	case *graph.Source:
		return a.checkSource(ctx, record)
	case *graph.Citation, *graph.Instance, *graph.Link:
		return nil // these are many, and go with their source while its text is at hand
	}
	return a.checkAnchors(ctx, key, record)
}

func (a *verifier) checkSource(ctx context.Context, source *graph.Source) error {
	if len(source.Texts) == 0 && source.State != graph.SourceStored {
		return nil
	}
	for _, text := range source.Texts {
		for _, hash := range []string{text.Copy, text.Hash} {
			a.report.Blobs++
			if _, err := a.blobs.Get(ctx, hash); isOutage(ctx, err) {
				return err
			} else if err != nil {
				a.report.Add(Fault{PartBlobs, source.Key, fmt.Sprintf("%s: %v", source.ID, err)})
			}
		}
	}
	for _, index := range []graph.Index{graph.CitationsBySource.Index, graph.InstancesBySource.Index, graph.LinksBySource.Index} {
		nodes, err := a.graph.Store().List(ctx, graph.Query{Index: index, Equal: []string{string(source.Key)}, Limit: mostOfASource})
		for _, node := range nodes {
			if record, unreadable := graph.Decode(node); unreadable == nil && err == nil {
				err = a.checkAnchors(ctx, node.Key, record)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mostOfASource is more than a document has tags.
const mostOfASource = 1 << 20

func isOutage(ctx context.Context, err error) bool {
	return err != nil && (ctx.Err() != nil || errors.Is(err, graph.ErrUnavailable))
}

func (a *verifier) checkAnchors(ctx context.Context, key graph.Key, record graph.Record) error {
	for _, anchor := range anchorsIn(reflect.ValueOf(record), nil) {
		a.report.Anchors++
		switch text, err := a.blobs.Text(ctx, anchor.Text); {
		case isOutage(ctx, err):
			return err
		case err != nil:
			a.report.Add(Fault{PartAnchors, key, "the text that it quotes cannot be read: " + anchor.Text})
			return nil
		case !anchor.HoldsIn(text):
			a.report.Add(Fault{PartAnchors, key, fmt.Sprintf("its quote does not stand at %d to %d of passage %s", anchor.Start, anchor.End, anchor.Passage)})
		}
	}
	return nil
}

// anchorsIn looks through a value by reflection, so that no new field of a record goes unchecked.
func anchorsIn(value reflect.Value, found []segment.Anchor) []segment.Anchor {
	switch value.Kind() {
	case reflect.Pointer:
		return anchorsIn(value.Elem(), found)
	case reflect.Slice:
		for _, item := range value.Seq2() {
			found = anchorsIn(item, found)
		}
	case reflect.Struct:
		if anchor, ok := reflect.TypeAssert[segment.Anchor](value); ok {
			return append(found, anchor)
		}
		for field, item := range value.Fields() {
			if field.IsExported() {
				found = anchorsIn(item, found)
			}
		}
	default:
	}
	return found
}

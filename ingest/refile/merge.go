package refile

import (
	"context"
	"errors"
	"strings"

	"stemma/graph"
	"stemma/readings"
)

// SourceMerger names the source that a duplicate is merged into.
type SourceMerger struct {
	Into   string `json:"into" doc:"Any id of the source that is to stand, or the link to its page."`
	Reason string `json:"reason,omitempty"`
}

// Merge makes two sources one. The one that stands gets the duplicate's ids, texts and facts, and all the work on it.
func (r Refiler) Merge(ctx context.Context, caller readings.Caller, id string, sent SourceMerger) error {
	return r.change(ctx, caller, sent.Reason, func(tx *graph.Tx, reason string) error {
		named, duplicate, err := r.named(ctx, id)
		if err != nil {
			return err
		}
		into, err := r.other(ctx, "into", sent.Into)
		switch {
		case err != nil:
			return err
		case into.Key == duplicate.Key:
			return readings.Invalid("into", "These two are one source already.")
		case named != duplicate && graph.AliasName(id) != duplicate.ID:
			return readings.Refuse(readings.ErrStale, "%s has been merged into %s already. Undo that first, or merge that source.", named.ID, duplicate.ID)
		case into.Sample != duplicate.Sample:
			return readings.Invalid("into", "A sample is invented, and cannot be merged with a real source.")
		}
		tx.Log(graph.Event{Kind: graph.EventSourcesMerged, About: []graph.Key{duplicate.Key, into.Key}, Value: duplicate.ID, Reason: reason})
		return r.merge(ctx, tx, duplicate, into)
	})
}

// other reads the second source of an operation, which is named by an id or by a pasted link to its page.
func (r Refiler) other(ctx context.Context, field, typed string) (*graph.Source, error) {
	typed = strings.TrimSpace(typed)
	source, err := readings.NamedSource(ctx, r.graph, typed)
	if errors.Is(err, graph.ErrNotFound) {
		return nil, readings.Invalid(field, "Give the id of a stored source, or the link to its page. %q names none.", typed)
	}
	return source, err
}

func (r Refiler) merge(ctx context.Context, tx *graph.Tx, duplicate, into *graph.Source) error {
	w, err := loadWork(ctx, r.graph, tx, into.Key, duplicate.Key)
	if err != nil {
		return err
	}
	merge := &graph.SourceMerge{At: tx.Now}
	duplicate.State, duplicate.MergedInto, duplicate.Merge = graph.SourceMerged, into.Key, merge
	tx.Put(duplicate, into)
	into.Inherit(duplicate)
	if err := r.joinTexts(ctx, tx, duplicate, into); err != nil {
		return err
	}
	brought := map[graph.Key]bool{}
	w.repoint(duplicate.Key, into.Key, fieldSource, fieldOn)
	for _, change := range w.changes {
		brought[change.Record] = true
	}
	if err := w.anchorInCurrent(ctx, r.blobs, into); err != nil {
		return err
	}
	if err := (repeats{work: w, brought: brought, into: into, aside: duplicate.Key}).setAside(ctx, r.graph); err != nil {
		return err
	}
	w.align()
	merge.Changes = w.changes
	// Readings and findings have only now followed their instances.
	return w.noteChanges(ctx, r.blobs, into)
}

// joinTexts gives a source its duplicate's texts. Its own current text stays, unless the duplicate's is plainly the better.
func (r Refiler) joinTexts(ctx context.Context, tx *graph.Tx, duplicate, into *graph.Source) error {
	offered, hasText := duplicate.Text(duplicate.CurrentText)
	current, hadText := into.Text(into.CurrentText)
	offered.Retrieved = current.Retrieved // which came later says nothing of two sources
	isBetter := hasText && into.WouldPrefer(offered) && (!hadText || !graph.Displaces(current, offered))
	for _, text := range duplicate.Texts {
		if _, held := into.Text(text.Hash); held {
			duplicate.Merge.Shared = append(duplicate.Merge.Shared, text.Hash)
		} else {
			into.Texts = append(into.Texts, text)
		}
	}
	if !isBetter {
		return nil
	}
	duplicate.Merge.Displaced, into.CurrentText = into.CurrentText, offered.Hash
	return r.restate(ctx, tx, into)
}

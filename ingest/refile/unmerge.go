package refile

import (
	"context"
	"slices"

	"stemma/graph"
	"stemma/readings"
)

// Unmerge lets a duplicate stand alone again, with all that it had, and gives it the work that was done in its texts meanwhile.
// It returns the keys of the duplicate and of the source that it has left.
func (r Refiler) Unmerge(ctx context.Context, caller readings.Caller, id string, grounds readings.Grounds) (key, left graph.Key, err error) {
	err = r.change(ctx, caller, grounds.Reason, func(tx *graph.Tx, reason string) error {
		duplicate, from, err := r.named(ctx, id)
		if err != nil {
			return err
		}
		if err := r.mayUnmerge(ctx, duplicate, from); err != nil {
			return err
		}
		key, left = duplicate.Key, from.Key
		tx.Log(graph.Event{Kind: graph.EventSourcesUnmerged, About: []graph.Key{duplicate.Key, from.Key}, Value: duplicate.ID, Reason: reason})
		return r.unmerge(ctx, tx, duplicate, from)
	})
	return key, left, err
}

// mayUnmerge refuses an undo that could not be exact, because a later merge has moved the same things.
func (r Refiler) mayUnmerge(ctx context.Context, duplicate, from *graph.Source) error {
	merged, err := r.duplicates(ctx, from)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(merged, func(other *graph.Source) bool { return slices.Contains(other.Family(), duplicate.Key) })
	switch {
	case len(merged) == 0:
		return readings.Refuse(readings.ErrStale, "%s is not merged into another source.", duplicate.ID)
	case at < 0:
		return readings.Refuse(readings.ErrStale, "%s is not merged into another source. Name the one that was merged into it, such as %s.", duplicate.ID, merged[len(merged)-1].ID)
	case merged[at].Key != duplicate.Key:
		return readings.Refuse(readings.ErrStale, "Undo the later merge of %s first, which took this source along.", merged[at].Key)
	}
	for _, later := range slices.Backward(merged[at+1:]) {
		if buildsOn(later.Merge, duplicate) {
			return readings.Refuse(readings.ErrStale, "Undo the later merge of %s first, which has joined its work to this source's.", later.ID)
		}
	}
	return nil
}

func buildsOn(later *graph.SourceMerge, earlier *graph.Source) bool {
	moved := map[graph.Key]bool{}
	for _, change := range earlier.Merge.Changes {
		moved[change.Record] = true
	}
	return slices.ContainsFunc(later.Shared, func(hash string) bool { _, held := earlier.Text(hash); return held }) ||
		slices.ContainsFunc(later.Changes, func(change graph.FieldChange) bool { return moved[change.Record] || moved[graph.Key(change.To)] })
}

func (r Refiler) unmerge(ctx context.Context, tx *graph.Tx, duplicate, from *graph.Source) error {
	w, err := loadWork(ctx, r.graph, tx, from.Key, duplicate.Key)
	if err != nil {
		return err
	}
	merge := duplicate.Merge
	duplicate.State, duplicate.MergedInto, duplicate.Merge = graph.SourceStored, "", nil
	tx.Put(duplicate, from)
	from.Disinherit(duplicate)
	later, err := r.arrivedFor(ctx, duplicate, from, merge.At)
	if err != nil {
		return err
	}
	for _, text := range later {
		takesOver := duplicate.WouldPrefer(text)
		if duplicate.Texts = append(duplicate.Texts, text); takesOver {
			if err := r.makeCurrent(ctx, tx, duplicate, text); err != nil {
				return err
			}
		}
		if err := r.moveAliases(ctx, tx, from, duplicate, graph.SchemeSHA256+text.Copy); err != nil {
			return err
		}
	}
	leaves := func(hash string) bool {
		_, held := duplicate.Text(hash)
		return held && !slices.Contains(merge.Shared, hash)
	}
	if from.Texts = slices.DeleteFunc(from.Texts, func(text graph.TextInfo) bool { return leaves(text.Hash) }); leaves(from.CurrentText) {
		from.CurrentText = successor(from, merge).Hash
		if err := r.restate(ctx, tx, from); err != nil {
			return err
		}
	}
	w.revert(merge.Changes)
	w.oneReadingEach()
	return r.part(ctx, w, parting{from: from, to: duplicate, leaves: leaves, since: merge.At})
}

// arrivedFor lists the texts that reached a source by way of its duplicate, while the two were merged.
func (r Refiler) arrivedFor(ctx context.Context, duplicate, from *graph.Source, since graph.Time) (texts []graph.TextInfo, err error) {
	for _, info := range from.Texts {
		if _, held := duplicate.Text(info.Hash); held {
			continue
		}
		isIts := slices.Contains(duplicate.Aliases, graph.SchemeSHA256+info.Copy)
		if !isIts && info.Retrieved >= since {
			text, err := r.blobs.Text(ctx, info.Hash)
			if err != nil {
				return nil, err
			}
			isIts = slices.Contains(duplicate.Aliases, graph.OwnID(text.Facts)) || slices.Contains(duplicate.Aliases, graph.AliasName(info.From))
		}
		if isIts {
			texts = append(texts, info)
		}
	}
	return texts, nil
}

// successor gives the text that would be current had there been no merge, or none.
func successor(source *graph.Source, merge *graph.SourceMerge) graph.TextInfo {
	displaced, found := source.Text(merge.Displaced)
	if !found {
		return best(source.Texts, source.ChosenCopy)
	}
	since := slices.DeleteFunc(slices.Clone(source.Texts), func(text graph.TextInfo) bool { return text.Retrieved < merge.At })
	return best(append([]graph.TextInfo{displaced}, since...), source.ChosenCopy)
}

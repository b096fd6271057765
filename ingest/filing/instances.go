package filing

import (
	"context"

	"stemma/graph"
	"stemma/readings/changes"
	"stemma/segment"
)

// placeInstances anchors the work on a source in its new text, and notes what that has changed. Only a current text
// adds suggestions: those of another would show as quotes that cannot be found.
func (f *Filer) placeInstances(ctx context.Context, tx *graph.Tx, source *graph.Source, divided *Document) error {
	work, err := changes.Load(ctx, f.Graph, source.Key)
	if err != nil {
		return err
	}
	places, comparer := newPlaces(divided), changes.For(ctx, f.Blobs, source)
	place := func(record graph.Record, quote string, anchors *[]segment.Anchor) {
		if anchor, found := places.Find(quote, *anchors); found {
			*anchors = append(*anchors, anchor)
			tx.Put(record)
		}
	}
	for _, instance := range work.Instances {
		held := instance.Anchors
		place(instance, instance.Quote, &instance.Anchors)
		// Nobody would be asked to look at a mere suggestion again, so it does not follow its words into another sentence.
		if n := len(held); instance.Standing == graph.Suggested && n > 0 && len(instance.Anchors) > n && !comparer.SameSentence(held[n-1], instance.Anchors[n]) {
			instance.Anchors = held
		}
	}
	for _, link := range work.Links {
		if !link.Whole() {
			place(link, link.Quote, &link.Anchors)
		}
	}
	for _, finding := range work.Findings {
		place(finding, finding.Quote, &finding.Anchors)
	}
	if source.CurrentText == divided.Info.Hash {
		found := suggestionsFor(tx, source, places, work.Instances)
		if _, err := found.reword(ctx, f.Graph); err != nil {
			return err
		}
		found.write()
	}
	_, err = comparer.Note(tx, work)
	return err
}

// suggestAgain adds what a newer extractor finds in the current text, or words better, and reports whether there was any.
func (f *Filer) suggestAgain(ctx context.Context, tx *graph.Tx, source *graph.Source, divided *Document) (bool, error) {
	if source.CurrentText != divided.Info.Hash {
		return false, nil
	}
	instances, err := graph.InstancesBySource.All(ctx, f.Graph, string(source.Key))
	if err != nil {
		return false, err
	}
	found := suggestionsFor(tx, source, newPlaces(divided), instances)
	reworded, err := found.reword(ctx, f.Graph)
	changed := reworded || len(found.added) > 0
	if changed {
		found.write()
	}
	return changed, err
}

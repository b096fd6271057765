// Package copies suggests that a source republishes another whose text is nearly the same. Each is
// suggested as a copy of the earliest such source, so the order in which they arrive does not matter.
package copies

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/graph/follow"
	"stemma/segment"
	"stemma/segment/collate"
)

// Name is the origin of the suggestions.
const Name = "copy finder"

// Rule keeps fingerprints and suggested copies in line with sources' texts and dates.
func Rule(g *graph.Graph, blobs *blob.Store) follow.Rule {
	return follow.Rule{
		Name: "copies", Version: version(),
		Subjects: func(event graph.Event) []graph.Key {
			switch event.Kind {
			case graph.EventTextDivided, graph.EventFactsChecked, graph.EventFactsChanged, graph.EventFactCorrected, graph.EventAliasAdded, graph.EventLinksRemoved:
				return []graph.Key{event.Subject(graph.LabelSource)}
			case graph.EventSourcesMerged, graph.EventSourcesUnmerged, graph.EventTextDetached, graph.EventTextChosen:
				return event.About
			}
			return nil
		},
		Apply: func(ctx context.Context, tx *graph.Tx, subject graph.Key) (bool, error) {
			f := &finder{graph: g, blobs: blobs, subject: subject, wordings: map[string]collate.Wording{}, buckets: map[string][]*graph.FingerprintPart{}}
			return false, f.apply(ctx, tx)
		},
	}
}

// finder is the work on one source that is new or has changed.
type finder struct {
	graph   *graph.Graph
	blobs   *blob.Store
	subject graph.Key
	// parts are the subject's, which are not stored until the work is done.
	parts    []*graph.FingerprintPart
	wordings map[string]collate.Wording
	buckets  map[string][]*graph.FingerprintPart
}

func (f *finder) apply(ctx context.Context, tx *graph.Tx) error {
	if changed, err := f.fingerprint(ctx, tx); err != nil || !changed {
		return err
	}
	affected, err := f.affected(ctx)
	if err != nil {
		return err
	}
	wanted, held := map[graph.Key]*graph.Link{}, map[graph.Key]*graph.Link{}
	for _, source := range affected {
		links, err := f.graph.Republishing(ctx, source, graph.Out)
		if err != nil {
			return err
		}
		for _, link := range links {
			if isSuggestion(link) {
				held[link.Key] = link
			}
		}
		if slices.ContainsFunc(links, func(link *graph.Link) bool { return link.Whole() && link.Standing == graph.Accepted }) {
			continue
		}
		if err := f.suggestOriginal(ctx, source, wanted); err != nil {
			return err
		}
	}
	return f.write(ctx, tx, wanted, held)
}

func isSuggestion(link *graph.Link) bool {
	return link.Standing == graph.Suggested && link.Origin.Program == Name
}

// affected lists the sources whose original may now be another: the subject, its suggested copies, and those that it precedes.
func (f *finder) affected(ctx context.Context) ([]graph.Key, error) {
	links, err := f.graph.Republishing(ctx, f.subject, graph.In)
	if err != nil {
		return nil, err
	}
	affected := append(graph.Keys(links, func(link *graph.Link) graph.Key { return link.Source }), f.subject)
	others, err := f.sharing(ctx, f.parts)
	for _, other := range others {
		if precedes(f.parts[0], other) < 0 {
			affected = append(affected, other.Source)
		}
	}
	slices.Sort(affected)
	return slices.Compact(affected), err
}

// suggestOriginal adds a link to the earliest source that precedes one and is nearly the same, if there is any.
func (f *finder) suggestOriginal(ctx context.Context, source graph.Key, wanted map[graph.Key]*graph.Link) (err error) {
	parts := f.parts
	if source != f.subject {
		if parts, err = f.storedParts(ctx, source); err != nil {
			return err
		}
	}
	others, err := f.sharing(ctx, parts)
	if err != nil {
		return err
	}
	for _, other := range others {
		if precedes(other, parts[0]) >= 0 {
			break
		}
		overlap, err := f.overlap(ctx, parts[0].Text, other.Text)
		if err != nil {
			return err
		}
		if overlap.NearIdentical() {
			link := suggestion(source, other.Source, overlap)
			wanted[link.Key] = link
			break
		}
	}
	return nil
}

func suggestion(source, original graph.Key, overlap collate.Overlap) *graph.Link {
	link := &graph.Link{
		Meta: graph.Meta{Key: graph.CopyKey(source, original)}, Source: source, On: original,
		Relation: graph.Republishes, Fidelity: graph.Faithful, Standing: graph.Suggested, Origin: graph.Origin{Program: Name},
		Reason: "The two texts have the same wording.",
	}
	// One changed number may be what matters, so likeness alone does not make a copy faithful.
	if shared := min(overlap.Own, overlap.Other); shared < 1 {
		link.Fidelity, link.Reason = graph.FidelityUnclear, fmt.Sprintf("The two texts share at least %.0f%% of their wording.", math.Floor(100*shared))
	}
	return link
}

// write leaves alone any pair that a person has decided.
func (f *finder) write(ctx context.Context, tx *graph.Tx, wanted, held map[graph.Key]*graph.Link) error {
	keys := slices.Sorted(maps.Keys(wanted))
	stored, err := graph.LoadAll[graph.Link](ctx, f.graph, keys)
	if err != nil {
		return err
	}
	log := func(kind graph.EventKind, link *graph.Link, reason string) {
		tx.Log(graph.Event{Kind: kind, About: []graph.Key{link.Key, link.Source, link.On}, Reason: reason})
	}
	for key, link := range held {
		if wanted[key] == nil {
			tx.Delete(link)
			log(graph.EventCopyLapsed, link, "")
		}
	}
	for _, key := range keys {
		link, old := wanted[key], stored[key]
		if link.Created = tx.Now; old != nil {
			if !isSuggestion(old) || old.Source == link.Source && old.Reason == link.Reason {
				continue
			}
			link.Meta, link.Created = old.Meta, old.Created
		}
		tx.Put(link)
		log(graph.EventCopySuggested, link, link.Reason)
	}
	return nil
}

// seniority puts the earlier work first, and an undated one last. Of two of one day, an arXiv id or a DOI goes before an address.
func seniority(source *graph.Source) string {
	const indexable = 200
	facts := source.Facts()
	return cmp.Or(facts.Date(), "undated") + " " + segment.Shorten(source.ID, indexable)
}

func precedes(a, b *graph.FingerprintPart) int {
	return cmp.Or(cmp.Compare(a.Seniority, b.Seniority), cmp.Compare(a.Source, b.Source))
}

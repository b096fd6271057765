package ingest

import (
	"context"

	"stemma/internal/graph"
)

// placeInstances anchors a source's instances and findings in its new text. Only a current text
// adds suggestions: those of another would show as quotes that cannot be found.
func (p *Pipeline) placeInstances(ctx context.Context, tx *graph.Tx, source *graph.Source, divided *division) error {
	instances, err := graph.InstancesBySource.All(ctx, p.graph, string(source.Key))
	if err != nil {
		return err
	}
	places := newPlaces(divided)
	for _, instance := range instances {
		if anchor, found := places.Find(instance.Quote, instance.Anchors); found {
			instance.Anchors = append(instance.Anchors, anchor)
			tx.Put(instance)
		}
	}
	if source.CurrentText == divided.info.Hash {
		suggestionsFor(tx, source, places, instances).write()
	}
	if err := p.placeLinks(ctx, tx, source, places); err != nil {
		return err
	}
	return p.placeFindings(ctx, tx, source, places)
}

// suggestAgain adds what a newer extractor finds in the current text, and reports whether there was any.
func (p *Pipeline) suggestAgain(ctx context.Context, tx *graph.Tx, source *graph.Source, divided *division) (bool, error) {
	if source.CurrentText != divided.info.Hash {
		return false, nil
	}
	instances, err := graph.InstancesBySource.All(ctx, p.graph, string(source.Key))
	if err != nil {
		return false, err
	}
	found := suggestionsFor(tx, source, newPlaces(divided), instances)
	if len(found.added) > 0 {
		found.write()
	}
	return len(found.added) > 0, nil
}

func (p *Pipeline) placeFindings(ctx context.Context, tx *graph.Tx, source *graph.Source, places *places) error {
	edges, err := p.graph.AllEdges(ctx, []graph.Key{source.Key}, graph.In, graph.EdgeExamines)
	if err != nil || len(edges) == 0 {
		return err
	}
	examinations := graph.Keys(edges, func(edge graph.Edge) graph.Key { return edge.Via })
	findings, err := graph.Asserting[graph.Finding](ctx, p.graph, examinations, graph.EdgeFindingOf)
	if err != nil {
		return err
	}
	for _, finding := range findings {
		if anchor, found := places.Find(finding.Quote, finding.Anchors); found {
			finding.Anchors = append(finding.Anchors, anchor)
			tx.Put(finding)
		}
	}
	return nil
}

func (p *Pipeline) placeLinks(ctx context.Context, tx *graph.Tx, source *graph.Source, places *places) error {
	links, err := graph.LinksBySource.All(ctx, p.graph, string(source.Key))
	for _, link := range links {
		if link.Whole() {
			continue
		}
		if anchor, found := places.Find(link.Quote, link.Anchors); found {
			link.Anchors = append(link.Anchors, anchor)
			tx.Put(link)
		}
	}
	return err
}

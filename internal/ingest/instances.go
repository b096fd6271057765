package ingest

import (
	"context"
	"strconv"

	"stemma/internal/graph"
	"stemma/internal/ingest/extract"
	"stemma/internal/segment"
)

// placeInstances anchors a source's instances and findings in its new text. Only a current text
// adds suggestions: those of another would show as quotes that cannot be found.
func (p *Pipeline) placeInstances(ctx context.Context, tx *graph.Tx, source *graph.Source, divided *division) error {
	instances, err := graph.InstancesBySource.All(ctx, p.graph, string(source.Key))
	if err != nil {
		return err
	}
	taken, places := map[graph.Key]bool{}, newPlaces(divided)
	for _, instance := range instances {
		// A quote that a person has marked or dismissed is not suggested again.
		taken[instance.Key], taken[graph.ExtractedInstanceKey(source.Key, instance.Quote)] = true, true
		if anchor, found := places.find(instance.Quote, instance.Anchors); found {
			places.cover(anchor)
			instance.Anchors = append(instance.Anchors, anchor)
			tx.Put(instance)
		}
	}
	if source.CurrentText == divided.info.Hash {
		suggest(tx, source, divided, taken, places)
	}
	return p.placeFindings(ctx, tx, source, places)
}

// suggest writes a claim and an instance for each extracted quote whose key and place are free.
func suggest(tx *graph.Tx, source *graph.Source, divided *division, taken map[graph.Key]bool, places *places) {
	passages := make(map[string]segment.Passage, len(divided.text.Passages))
	for _, passage := range divided.text.Passages {
		passages[passage.ID] = passage
	}
	origin, added := graph.Origin{Program: extract.Name}, 0
	for _, found := range divided.claims {
		key := graph.ExtractedInstanceKey(source.Key, found.Quote)
		if taken[key] || places.covers(found) {
			continue
		}
		taken[key] = true
		added++
		claim := &graph.Claim{
			Meta:    graph.Meta{Key: graph.NewKey(graph.LabelClaim)},
			Wording: found.Wording, Status: graph.Unassessed, Standing: graph.Suggested, Origin: origin, Created: tx.Now,
		}
		tx.Put(claim, &graph.Instance{
			Meta:   graph.Meta{Key: key},
			Source: source.Key, Claim: claim.Key, Stance: graph.Affirms, Voice: graph.Own, Quote: found.Quote,
			Anchors:  []segment.Anchor{segment.AnchorAt(divided.info.Hash, passages[found.Passage], found.Start, found.End)},
			Standing: graph.Suggested, Origin: origin, Created: tx.Now,
		})
	}
	if added > 0 {
		tx.Log(graph.Event{Kind: graph.EventClaimsExtracted, About: []graph.Key{source.Key}, Value: strconv.Itoa(added), Reason: extract.Name})
	}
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
		if anchor, found := places.find(finding.Quote, finding.Anchors); found {
			finding.Anchors = append(finding.Anchors, anchor)
			tx.Put(finding)
		}
	}
	return nil
}

package lineage

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"stemma/graph"
	"stemma/graph/blob"
	"stemma/readings/assist/citecheck"
	"stemma/segment"
)

// findings are the places in a work's current text at which it states findings of its own, the weightiest first.
type findings struct {
	// text is a hash, or empty for a work without a text.
	text  string
	leads []segment.Anchor
	// basis changes when either does.
	basis string
}

// findingsOf reads the stored instances, so that what stewards have marked or dismissed counts.
func (c *checker) findingsOf(ctx context.Context, work *graph.Source) (findings, error) {
	instances, err := graph.InstancesBySource.All(ctx, c.graph, string(work.Key))
	instances = slices.DeleteFunc(instances, func(instance *graph.Instance) bool { return !statesFinding(instance) })
	// What a steward marked has no rank. It comes after the extractor's headline, and before its other suggestions.
	slices.SortStableFunc(instances, func(a, b *graph.Instance) int {
		return cmp.Or(cmp.Compare(max(a.Rank, 1), max(b.Rank, 1)), cmp.Compare(b.Rank, a.Rank))
	})
	found := findings{text: work.CurrentText}
	places := []byte(found.text)
	for _, instance := range instances {
		if lead, ok := instance.AnchorIn(found.text); ok {
			found.leads, places = append(found.leads, lead), fmt.Appendln(places, lead.Passage, lead.Start, lead.End)
		}
	}
	found.basis = blob.Hash(places)
	return found, err
}

func statesFinding(instance *graph.Instance) bool {
	asserts := instance.Voice == graph.Own && instance.Stance != graph.Poses && instance.Stance != graph.Mentions
	vouchedFor := instance.Standing == graph.Accepted || instance.Standing == graph.Suggested && instance.Rank > 0
	return asserts && vouchedFor && instance.Restates == ""
}

const mostWorks = 32

func (c *checker) prepare(ctx context.Context, found findings) (*citecheck.Work, error) {
	if work, ok := c.works.Get(found.basis); ok {
		return work, nil
	}
	text, err := c.blobs.Text(ctx, found.text)
	if err != nil {
		return nil, err
	}
	work := citecheck.Prepare(text, found.leads)
	c.works.Add(found.basis, work)
	return work, nil
}

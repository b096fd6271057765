package ingest

import (
	"context"
	"strconv"
	"strings"
	"unicode/utf8"

	"stemma/internal/graph"
	"stemma/internal/ingest/extract"
	"stemma/internal/segment"
)

// placeInstances anchors a source's instances in its new text. Only a current text adds
// suggestions: those of another would show as quotes that cannot be found.
func (p *Pipeline) placeInstances(ctx context.Context, tx *graph.Tx, source *graph.Source, divided *division) error {
	instances, err := graph.InstancesBySource.All(ctx, p.graph, string(source.Key))
	if err != nil {
		return err
	}
	taken := map[graph.Key]bool{}
	for _, instance := range instances {
		// A quote that a person has marked or dismissed is not suggested again.
		taken[instance.Key], taken[graph.ExtractedInstanceKey(source.Key, instance.Quote)] = true, true
		if anchor, found := divided.locate(instance); found {
			instance.Anchors = append(instance.Anchors, anchor)
			tx.Put(instance)
		}
	}
	if source.CurrentText == divided.info.Hash {
		suggest(tx, source, divided, taken)
	}
	return nil
}

// suggest writes a claim and an instance for each extracted quote whose key is not taken.
func suggest(tx *graph.Tx, source *graph.Source, divided *division, taken map[graph.Key]bool) {
	passages := make(map[string]segment.Passage, len(divided.text.Passages))
	for _, passage := range divided.text.Passages {
		passages[passage.ID] = passage
	}
	origin, added := graph.Origin{Program: extract.Name}, 0
	for _, found := range divided.claims {
		key := graph.ExtractedInstanceKey(source.Key, found.Quote)
		if taken[key] {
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

// locate finds an instance's exact quote. Of several places, it takes the one most like where the quote last stood.
func (d *division) locate(instance *graph.Instance) (best segment.Anchor, found bool) {
	last := segment.Anchor{Exact: instance.Quote}
	if n := len(instance.Anchors); n > 0 {
		last = instance.Anchors[n-1]
	}
	if last.Exact == "" {
		return best, false
	}
	for _, passage := range d.text.Passages {
		for from := 0; ; {
			at := strings.Index(passage.Text[from:], last.Exact)
			if at < 0 {
				break
			}
			start := utf8.RuneCountInString(passage.Text[:from+at])
			anchor := segment.AnchorAt(d.info.Hash, passage, start, start+utf8.RuneCountInString(last.Exact))
			if !found || likeness(anchor, last) > likeness(best, last) {
				best, found = anchor, true
			}
			from += at + len(last.Exact)
		}
	}
	return best, found
}

func likeness(a, b segment.Anchor) (score int) {
	for _, same := range []bool{a.Prefix == b.Prefix, a.Suffix == b.Suffix, a.Passage == b.Passage} {
		if same {
			score++
		}
	}
	return score
}

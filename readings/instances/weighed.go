package readings

import (
	"context"
	"slices"

	"stemma/graph"
)

// weighedPassages checks ids against a text, and returns each once, in reading order.
func (d *Desk) weighedPassages(ctx context.Context, hash string, ids []string) ([]graph.Weighed, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	text, err := d.blobs.Text(ctx, hash)
	if err != nil {
		return nil, err
	}
	wanted := map[string]bool{}
	for _, id := range ids {
		wanted[id] = true
	}
	var weighed []graph.Weighed
	for _, passage := range text.Passages {
		if wanted[passage.ID] {
			weighed = append(weighed, graph.Weighed{Passage: passage.ID, Name: text.Name(passage)})
			delete(wanted, passage.ID)
		}
	}
	if at := slices.IndexFunc(ids, func(id string) bool { return wanted[id] }); at >= 0 {
		return nil, Invalid("weighed", "The source's current text has no passage %q.", ids[at])
	}
	return weighed, nil
}

// weighedFindings checks that findings are the source's and still stand, and returns each once.
func (d *Desk) weighedFindings(ctx context.Context, source graph.Key, keys []graph.Key) ([]graph.Key, error) {
	findings, err := graph.LoadAll[graph.Finding](ctx, d.graph, keys)
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		if finding := findings[key]; finding == nil || finding.Source != source || finding.Withdrawn {
			return nil, Invalid("findings", "%q is no standing finding about this source.", key)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(keys))), nil
}

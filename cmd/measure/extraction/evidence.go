package extraction

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"stemma/cmd/measure/dataset"
	"stemma/readings/assist/evidence"
	"stemma/segment"
)

// rationales makes a passage of each sentence of an abstract, and asks whether one of the first three hits is the experts'.
func rationales(_ context.Context, s setting) ([]row, error) {
	// SciFact's test split has no labels, so its dev split is the one that is held out.
	split := dataset.Dev
	if s.split != dataset.Test {
		split = dataset.Train
	}
	all, err := dataset.SciFactRationales(s.labelled, split)
	hits := 0
	for _, rationale := range all {
		text := &segment.Text{Sections: []segment.Section{{ID: "abstract", Role: segment.RoleAbstract}}}
		wanted := map[string]bool{}
		for i, sentence := range rationale.Sentences {
			text.Passages = append(text.Passages, segment.Passage{ID: strconv.Itoa(i), Section: "abstract", Kind: segment.KindParagraph, Text: sentence})
			wanted[strconv.Itoa(i)] = slices.Contains(rationale.Evidence, i)
		}
		found := evidence.Find(text, evidence.Claim{Wording: rationale.Claim}).Hits
		if slices.ContainsFunc(found[:min(3, len(found))], func(hit evidence.Hit) bool { return wanted[hit.Passage.ID] }) {
			hits++
		}
	}
	name := fmt.Sprintf("SciFact %s, an evidence sentence among the first three, %d claims with an abstract", split, len(all))
	return []row{{name, fmt.Sprintf("%.3f", float64(hits)/float64(len(all))), "0.87"}}, err
}

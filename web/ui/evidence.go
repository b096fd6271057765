package ui

import (
	"context"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"stemma/readings/assist/evidence"
	"stemma/readings/view"
	"stemma/web/ui/markup"
)

func (p pages) showEvidence(ctx context.Context, r request) (templ.Component, error) {
	instance, err := p.Views.Instance(ctx, r.key())
	if err != nil {
		return nil, err
	}
	found, err := p.Views.Evidence(ctx, r.key())
	if err != nil {
		return nil, err
	}
	around := setting{Formulas: markup.Formulas{}, Evidence: &found}
	around.Passages, err = p.Views.MathsPassages(ctx, []view.Instance{instance})
	for _, passage := range around.Passages {
		around.Formulas.Learn(passage)
	}
	return evidencePage(instance, around), err
}

func evidencePath(instance view.Instance) string {
	return "/instances/" + string(instance.ID) + "/evidence"
}

func offers(found *view.Evidence, passage string) bool {
	return found != nil && slices.ContainsFunc(found.Items, func(item view.EvidenceItem) bool { return item.Passage == passage })
}

func hasWeighed(reading view.Reading, passage string) bool {
	for _, weighed := range reading.Weighed {
		if weighed.Passage == passage {
			return reading.TextCurrent
		}
	}
	return false
}

var evidenceReasons = map[evidence.Reason]string{
	evidence.NamedByClaim:    "named beside the claim",
	evidence.NamedByEvidence: "named by a passage on the claim",
	evidence.SameTerms:       "shares the claim’s terms",
}

func whyOffered(item view.EvidenceItem) string {
	if len(item.Numbers) == 0 {
		return evidenceReasons[item.Reason]
	}
	return joined(evidenceReasons[item.Reason], "has "+strings.Join(item.Numbers, ", "))
}

// markedPassage writes a whole passage, and marks its telling sentence where it has others.
func markedPassage(item view.EvidenceItem, source string) string {
	var marks []markup.Mark
	if item.Excerpt != item.Whole.Text && item.Whole.Label == "" {
		marks = []markup.Mark{{ID: "for-" + item.Passage, Tone: toneNeutral, Start: item.Start, End: item.End}}
	}
	return markup.Passage(item.Whole.Text, item.Whole.Spans, marks, markup.Links{Base: SourcePath(source)})
}

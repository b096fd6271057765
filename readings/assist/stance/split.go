package stance

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"stemma/readings/assist/drift"
	"stemma/readings/assist/model"
	"stemma/segment/english"
)

const (
	// splitCoverage is the share of the statement's topics that a part needs to count as one side of a split.
	splitCoverage = 0.6
	// splitLean is how firmly the model must take each side.
	splitLean = 0.7
)

var contrast = regexp.MustCompile(`(?i);\s|,?\s(?:` + strings.Join(english.List("common", "contrasting"), "|") + `),?\s`)

// isSplit reports whether one part of the chosen sentences affirms the statement and another denies it. Read
// together they would give the side of whichever the model noticed. It asks only if their words suggest it.
func isSplit(ctx context.Context, entailer model.Entailer, statement string, chosen sentences) (bool, error) {
	agreeing, opposing := sides(statement, chosen)
	if agreeing == "" || opposing == "" {
		return false, nil
	}
	answers, err := entailer.Entail(ctx, []model.Pair{{Premise: agreeing, Hypothesis: statement}, {Premise: opposing, Hypothesis: statement}})
	if err != nil {
		return false, err
	}
	return lean(answers[0]) >= splitLean && lean(answers[1]) <= -splitLean, nil
}

// sides gives the first part whose words go with the statement, and the first whose words go against it.
func sides(statement string, chosen sentences) (agreeing, opposing string) {
	topics := drift.Topics(statement)
	for _, s := range chosen {
		if s.cues&others != 0 {
			continue
		}
		for _, part := range contrast.Split(s.text, -1) {
			if coverage(topics, part) < splitCoverage {
				continue
			}
			flags, _ := vetoes(part, statement)
			opposes := english.HasNegation(part) != english.HasNegation(statement) || slices.ContainsFunc(flags, isReversal)
			if opposes && opposing == "" {
				opposing = part
			} else if !opposes && agreeing == "" {
				agreeing = part
			}
		}
	}
	return agreeing, opposing
}

func isReversal(flag drift.Flag) bool {
	return flag.Kind == drift.NegationFlipped || flag.Kind == drift.DirectionFlipped
}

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

var (
	contrast = regexp.MustCompile(`(?i);\s|,?\s(?:` + strings.Join(english.List("common", "contrasting"), "|") + `),?\s`)
	pronoun  = regexp.MustCompile(`\b(?:[Ii]t|[Tt]hey)\b`)
	// exception is the second part of "helps in A but not in B".
	exception = regexp.MustCompile(`^not (?:in|on|for|among|at|when|with|under|during|after) `)
)

// isSplit reports whether one part of the chosen sentences affirms the statement and another denies it. Read
// together they would give the side of whichever the model noticed. It asks only if their words suggest it.
func isSplit(ctx context.Context, entailer model.Entailer, statement string, chosen sentences) (bool, error) {
	agreeing, opposing := sides(statement, chosen)
	if agreeing == "" || opposing == "" {
		return false, nil
	}
	pairs := []model.Pair{{Premise: agreeing, Hypothesis: statement}}
	if !exception.MatchString(opposing) {
		pairs = append(pairs, model.Pair{Premise: opposing, Hypothesis: statement})
	}
	answers, err := entailer.Entail(ctx, pairs)
	if err != nil {
		return false, err
	}
	return lean(answers[0]) >= splitLean && (len(answers) == 1 || lean(answers[1]) <= -splitLean), nil
}

// sides gives the first part whose words go with the statement, and the first whose words go against it.
func sides(statement string, chosen sentences) (agreeing, opposing string) {
	topics, subject := drift.Topics(statement), subjectOf(statement)
	for _, s := range chosen {
		if s.isOthers() || !s.reports() {
			continue
		}
		parts := contrast.Split(s.text, -1)
		for i, part := range parts {
			if i > 0 && exception.MatchString(part) && agreeing == parts[i-1] && !sharesSetting(statement, agreeing) {
				return agreeing, part
			} else if i > 0 && coverage(drift.Topics(subject), parts[0]) > 0 {
				part = pronoun.ReplaceAllLiteralString(part, subject)
			}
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

// sharesSetting reports whether the statement has the last topic of a part, as "helps in adults" has that of
// "it helps in adults, but not in children". The exception then lies outside what it claims.
func sharesSetting(statement, part string) bool {
	words := strings.Fields(part)
	for i := len(words) - 1; i >= 0; i-- {
		if exception.MatchString("not " + words[i] + " ") {
			return coverage(drift.Topics(strings.Join(words[i+1:], " ")), statement) > 0.5
		}
	}
	return false
}

// subjectOf gives a statement's words up to the end of its first run of topics, which is mostly its subject.
func subjectOf(statement string) string {
	const longest = 4
	words := strings.Fields(statement)
	end, found := 0, 0
	for ; end < len(words) && found < longest; end++ {
		if len(drift.Topics(words[end])) > 0 {
			found++
		} else if found > 0 {
			break
		}
	}
	return strings.Join(words[:end], " ")
}

func isReversal(flag drift.Flag) bool {
	return flag.Kind == drift.NegationFlipped || flag.Kind == drift.DirectionFlipped
}

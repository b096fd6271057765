package drift

import (
	"slices"

	"stemma/segment/english"
)

// Number is a number as it stands in a text.
type Number struct {
	Range
	Written string
	// Relative is set for a percentage or a multiple.
	Relative bool
}

// Numbers lists the numbers that a text measures with. Years, and counts in words such as "two models", are left out.
func Numbers(text string) []Number { return UntoldNumbers("", text) }

// UntoldNumbers lists the Numbers of a restatement that the original neither gives, rounded or not, nor lets one work out.
// It serves for texts that share too few words for Compare.
func UntoldNumbers(original, restatement string) (untold []Number) {
	now := slices.Concat(sentencesOf(restatement)...).quantities()
	if len(now) == 0 {
		return nil
	}
	was := slices.Concat(sentencesOf(original)...).quantities()
	for _, q := range now {
		from, _, _ := q.derivation(was)
		if from == nil && !q.IsYear && (q.Notation != english.InWords || q.IsRelative()) && !slices.ContainsFunc(was, q.restates) {
			ranges, written := marked(words{q.token}, []rune(restatement))
			untold = append(untold, Number{Range: ranges[0], Written: written[0], Relative: q.IsRelative()})
		}
	}
	return untold
}

package evidence

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"stemma/internal/segment"
	"stemma/internal/segment/drift"
)

// maxNumbers bounds the work for a claim that quotes a whole table.
const maxNumbers = 20

var (
	// script matches TeX's indices and exponents, which measure nothing.
	script = regexp.MustCompile(`[_^](?:\{[^{}]*\}|\d)`)
	unTeX  = strings.NewReplacer(`{,}`, ",", `\%`, "%", `\(`, "", `\)`, "", `\times`, "×", `\sim`, "about ", `\approx`, "about ", "~", "about ", "≈", "about ")
)

func numbersIn(text string) []drift.Number {
	return drift.NumbersIn(unTeX.Replace(script.ReplaceAllString(text, " ")))
}

// measuresOf gives the numbers of a claim's quote, and those that its wording adds.
func measuresOf(claim Claim) (measures []drift.Number) {
	for _, number := range slices.Concat(numbersIn(claim.Quote), numbersIn(claim.Wording)) {
		isKnown := slices.ContainsFunc(measures, func(known drift.Number) bool {
			return strings.HasPrefix(known.Text, number.Text) && number.Gives(known)
		})
		if number.IsMeasure() && !isKnown && len(measures) < maxNumbers {
			measures = append(measures, number)
		}
	}
	return measures
}

// matchNumbers credits each piece for the claim's numbers that it gives, and returns those that none gives.
func matchNumbers(pieces []*piece, claim Claim) (lone []string) {
	measures := measuresOf(claim)
	if len(measures) == 0 {
		return nil
	}
	holders := make([][]*piece, len(measures))
	for _, p := range pieces {
		given := numbersIn(p.text)
		for i, measure := range measures {
			if slices.ContainsFunc(given, func(other drift.Number) bool { return p.gives(measure, other) }) {
				holders[i] = append(holders[i], p)
			}
		}
	}
	for i, measure := range measures {
		if len(holders[i]) == 0 {
			lone = append(lone, measure.Text)
		}
		// A number that stands all over the text points nowhere.
		const few = 6.0
		for _, p := range holders[i] {
			p.Numbers = append(p.Numbers, measure.Text)
			p.score += numberWeight * min(1, few/float64(len(holders[i]))) / math.Sqrt(float64(len(measures)))
		}
	}
	return lone
}

func (p *piece) gives(measure, other drift.Number) bool {
	// "30 pots" is not 30%. In a table, the word after a number only starts the next cell.
	if measure.IsPercentage() && other.Counts() && p.Passage.Kind != segment.KindTable {
		return false
	}
	return measure.Gives(other)
}

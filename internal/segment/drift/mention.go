package drift

import "math"

// Number is one that a text gives, in digits or in words, with its unit.
type Number struct {
	// Text is the number as it is written.
	Text string
	quantity
}

// NumbersIn reads a text's numbers. Those in names, in labels such as "Table 2" and in citation marks are none.
func NumbersIn(text string) (numbers []Number) {
	runes := []rune(text)
	for _, q := range tokensOf(text).inContext().quantities() {
		numbers = append(numbers, Number{Text: string(runes[q.Start:q.End]), quantity: q})
	}
	return numbers
}

// IsMeasure is false for years and for small counts, which turn up anywhere by chance.
func (n Number) IsMeasure() bool {
	return n.is(numeral) && !n.isYear() && (n.unit != 0 || n.step < 1 || math.Abs(n.value) >= 10)
}

// Counts reports whether n is a whole number of things, as in "30 pots".
func (n Number) Counts() bool { return n.unit == 0 && n.step >= 1 && n.counted.stem != "" }

// IsPercentage reports whether n is in per cent or in points.
func (n Number) IsPercentage() bool { return n.unit&(percent|points) != 0 }

// Gives reports whether n is another number, rounded or as a percentage for a fraction.
// It is stricter than a comparison of two sentences, since a whole paper has many numbers to match by chance.
func (n Number) Gives(other Number) bool {
	switch {
	case n.IsPercentage() && other.unit == 0 && other.step < 1 && n.rounds(other, 100):
		return true
	case n.unit == 0 && other.IsPercentage() && n.step < 1 && n.rounds(other, 0.01):
		return true
	}
	return n.rounds(other, 1)
}

func (n Number) rounds(other Number, scale float64) bool {
	// A loss of 3 stands in a table as -3.
	n.value = math.Abs(n.value)
	value, step := math.Abs(other.value)*scale, other.step*scale
	if n.before.is(approximate | above | below) {
		return n.tells(value, step)
	}
	const half = 0.500001
	gap := math.Abs(n.value - value)
	if n.unit != 0 && n.unit == other.unit {
		return gap <= half*max(n.step, step)
	}
	return gap <= half*n.step
}

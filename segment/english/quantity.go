package english

import "math"

// Dimension is what a unit measures, such as "mass". A bare number has none.
type Dimension string

// The dimensions that relate one amount to another.
const (
	Percent Dimension = "percent"
	Points  Dimension = "points"
	Times   Dimension = "times"
)

// Unit is a dimension and a size. Units of one dimension convert by the ratio of their sizes.
type Unit struct {
	Dimension Dimension
	Size      float64
}

// Bound is how a number stands to the true value. An exact one has none.
type Bound string

// The bounds.
const (
	About   Bound = "about"
	Nearly  Bound = "nearly"
	Above   Bound = "above"
	AtLeast Bound = "at-least"
	Below   Bound = "below"
	AtMost  Bound = "at-most"
)

// Notation is how a number is written.
type Notation uint8

// The notations.
const (
	InDigits Notation = iota
	InWords
	// AsRatio is "half", "one in four" or "twice", which nobody takes to be exact.
	AsRatio
)

// Quantity is a number with its unit and its bound.
type Quantity struct {
	// Start and End enclose the number and its unit, in code points. The bound's words run from BoundStart to Start.
	BoundStart, Start, End int
	Value                  float64
	// Step is the value of the last digit written: 0.1 for 71.8.
	Step float64
	Unit
	Bound    Bound
	Notation Notation
	// IsYear says that it is written as a year is, although it may count something.
	IsYear bool
}

// IsPercentage reports whether q is in per cent or in points.
func (q Quantity) IsPercentage() bool { return q.Dimension == Percent || q.Dimension == Points }

// IsRelative reports whether q is a percentage or a multiple.
func (q Quantity) IsRelative() bool { return q.IsPercentage() || q.Dimension == Times }

// In converts q to another unit of its dimension. It gives q as it is, and false, for any other unit.
func (q Quantity) In(unit Unit) (Quantity, bool) {
	if q.Dimension != unit.Dimension {
		return q, false
	}
	if q.Size != unit.Size {
		ratio := q.Size / unit.Size
		q.Value, q.Step, q.Unit = q.Value*ratio, q.Step*ratio, unit
	}
	return q, true
}

// HalfStep is the share of a step by which rounding moves a value at most, with room for the error of a float.
const HalfStep = 0.500001

// Equals reports whether q has a value, apart from the error of a float.
func (q Quantity) Equals(value float64) bool {
	return q.Value == value || math.Abs(q.Value-value) < 1e-12*math.Abs(value)
}

// Tells reports whether q could be someone's way to give a value, in q's unit, that is known to within step.
func (q Quantity) Tells(value, step float64) bool {
	gap := math.Abs(q.Value - value)
	relative := gap / math.Abs(value)
	round := q.Notation == AsRatio || !q.IsRelative() && math.Mod(q.Value, 10*q.Step) == 0
	switch {
	case q.Equals(value):
		return true
	case (q.Bound == Above || q.Bound == AtLeast) && q.Value < value, (q.Bound == Below || q.Bound == AtMost) && q.Value > value:
		return relative <= 0.25
	case (q.Bound == About || q.Bound == Nearly) && relative <= 0.1:
		return true
	case q.Step != step && gap <= max(q.Step, step)*HalfStep && relative < 0.34:
		return true
	}
	return round && relative <= 0.05 && !q.IsYear
}

package dataset

import "fmt"

// Tally counts what Stemma gave, what the labels wanted, and what was both.
type Tally struct{ Given, Wanted, Right int }

// Add counts one item.
func (t *Tally) Add(given, wanted bool) {
	if given {
		t.Given++
	}
	if wanted {
		t.Wanted++
	}
	if given && wanted {
		t.Right++
	}
}

// Precision is the share of what was given that was wanted.
func (t Tally) Precision() float64 { return Share(t.Right, t.Given) }

// Recall is the share of what was wanted that was given.
func (t Tally) Recall() float64 { return Share(t.Right, t.Wanted) }

// F1 is the harmonic mean of precision and recall.
func (t Tally) F1() float64 { return Share(2*t.Right, t.Given+t.Wanted) }

func (t Tally) String() string {
	return fmt.Sprintf("%.3f (precision %.3f, recall %.3f)", t.F1(), t.Precision(), t.Recall())
}

// Share is 0 where the whole is.
func Share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

package stance

import (
	"maps"
	"math"
	"slices"
)

// Example is what the models made of a text, with its true stance. Any but Affirms and Denies means neither side.
type Example struct {
	Scores Scores
	Stance Stance
}

// Fit gives the same weights whenever it is given the same examples.
func Fit(examples []Example) Weights {
	var side, yes []observation
	// One of each kind keeps the share from being 0 or 1.
	unasked, unrelated := 2.0, 1.0
	for _, e := range examples {
		takesSide := e.Stance == Affirms || e.Stance == Denies
		if !e.Scores.Asked {
			unasked, unrelated = unasked+1, unrelated+oneIf(!takesSide)
			continue
		}
		side = append(side, observation{e.Scores.sideFeatures(), takesSide})
		if takesSide {
			yes = append(yes, observation{e.Scores.yesFeatures(), e.Stance == Affirms})
		}
	}
	return Weights{Side: regress(side), Yes: regress(yes), Unrelated: rounded(unrelated / unasked)}
}

type observation struct {
	features features
	holds    bool
}

// regress fits a logistic model with a ridge penalty, one weight at a time. Each step divides by a bound on the
// curvature, so none can overshoot.
func regress(observations []observation) features {
	const ridge, settled = 1.0, 1e-6
	weights, sums := features{}, make([]float64, len(observations))
	columns := map[string][]float64{}
	for _, o := range observations {
		for name, value := range o.features {
			columns[name] = append(columns[name], value)
		}
	}
	names := slices.Sorted(maps.Keys(columns))
	for moved := math.Inf(1); moved > settled; {
		moved = 0
		for _, name := range names {
			slope, curvature := -ridge*weights[name], ridge
			for i, value := range columns[name] {
				slope += value * (oneIf(observations[i].holds) - logistic(sums[i]))
				curvature += value * value / 4
			}
			step := slope / curvature
			weights[name], moved = weights[name]+step, max(moved, math.Abs(step))
			for i, value := range columns[name] {
				sums[i] += value * step
			}
		}
	}
	for name, weight := range weights {
		weights[name] = rounded(weight)
	}
	return weights
}

func rounded(value float64) float64 { return math.Round(value*1000) / 1000 }

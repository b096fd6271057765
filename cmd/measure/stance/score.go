package stance

import (
	"fmt"
	"math"

	"stemma/cmd/measure/dataset"
	"stemma/readings/assist/stance"
)

func isSide(s stance.Stance) bool { return s == stance.Affirms || s == stance.Denies }

// label makes one label of mixed, unsure and silent.
func (r result) label() stance.Stance {
	if isSide(r.got.Stance) {
		return r.got.Stance
	}
	return stance.Unsure
}

func labels() []stance.Stance { return []stance.Stance{stance.Affirms, stance.Denies, stance.Unsure} }

func macroF1(results []result) (mean float64) {
	for _, label := range labels() {
		var tally dataset.Tally
		for _, r := range results {
			tally.Add(r.label() == label, r.want == label)
		}
		mean += tally.F1() / float64(len(labels()))
	}
	return mean
}

// answers counts the results that name a side, and those that name the right one.
func answers(results []result) (tally dataset.Tally) {
	for _, r := range results {
		tally.Wanted++
		if isSide(r.got.Stance) {
			tally.Given++
			if r.got.Stance == r.want {
				tally.Right++
			}
		}
	}
	return tally
}

// calibrationError is the mean gap between confidence and the share that is right, over ten bins of confidence.
func calibrationError(results []result, counts func(stance.Stance) bool) (sum float64) {
	var gaps [10]float64
	counted := 0
	for _, r := range results {
		if !counts(r.got.Stance) {
			continue
		}
		counted++
		bin := min(int(r.got.Confidence*float64(len(gaps))), len(gaps)-1)
		if gaps[bin] += r.got.Confidence; r.label() == r.want {
			gaps[bin]--
		}
	}
	for _, gap := range gaps {
		sum += math.Abs(gap)
	}
	return sum / float64(max(counted, 1))
}

func printStances(set string, results []result) {
	fmt.Printf("| %s's label | affirms | denies | mixed | unsure | silent |\n|---|--:|--:|--:|--:|--:|\n", set)
	for i, name := range []string{"yes", "no", "neither"} {
		given := map[stance.Stance]int{}
		for _, r := range results {
			if r.want == labels()[i] {
				given[r.got.Stance]++
			}
		}
		fmt.Printf("| %s | %d | %d | %d | %d | %d |\n", name, given[stance.Affirms], given[stance.Denies], given[stance.Mixed], given[stance.Unsure], given[stance.Silent])
	}
	fmt.Println()
}

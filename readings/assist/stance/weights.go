package stance

import (
	_ "embed" // For the weights.
	"encoding/json"
	"maps"
	"math"
	"slices"
	"sync"
)

const (
	// leastChance is the chance of being right from which a side is named.
	leastChance = 0.5
	// leastOdds is how sure it must be of which side, given that the text takes one: the wrong side is the worst answer.
	leastOdds = 0.6
	// speaksToIt is the relevance from which a text that takes no side is unsure rather than silent.
	speaksToIt = 0
	// uncalibrated is the confidence of what no labelled set measures. It claims no more than even odds.
	uncalibrated = 0.5
)

// features are named numbers: a judgement's measurements, or their weights.
type features map[string]float64

// chance is the logistic function of the weighted sum.
func (f features) chance(weights features) float64 {
	sum := 0.0
	for _, name := range slices.Sorted(maps.Keys(f)) {
		sum += f[name] * weights[name]
	}
	return logistic(sum)
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Weights turn scores into chances, by two logistic models.
type Weights struct {
	// Side gives the chance that a text takes a side, and Yes the chance that this side is yes.
	Side features `json:"side"`
	Yes  features `json:"yes"`
	// Unrelated is the chance that a text takes no side when none of its assertions was relevant enough to ask about.
	Unrelated float64 `json:"unrelated"`
}

//go:embed weights.json
var weightsFile []byte

// Trained gives the weights that are built into the program. `go run ./cmd/measure train-stance` makes them.
var Trained = sync.OnceValue(func() (w Weights) {
	if err := json.Unmarshal(weightsFile, &w); err != nil {
		panic(err)
	}
	return w
})

// Chances gives the chance that the text affirms the statement, and that it denies it, before any veto.
func (w Weights) Chances(s Scores) (affirms, denies float64) {
	if !s.Asked {
		return (1 - w.Unrelated) / 2, (1 - w.Unrelated) / 2
	}
	side, yes := s.sideFeatures().chance(w.Side), s.yesFeatures().chance(w.Yes)
	return side * yes, side * (1 - yes)
}

// Decide gives the stance that some scores come to, and its confidence.
func (w Weights) Decide(s Scores) (Stance, float64) {
	affirms, denies := w.Chances(s)
	side := affirms + denies
	switch {
	case s.Split:
		return Mixed, uncalibrated
	case (s.OnlyMethod || s.Undecided) && s.Relevance >= speaksToIt && s.For.Entail < leastChance:
		return Unsure, 1 - side
	case affirms >= max(leastChance, leastOdds*side) && !s.Vetoed && !s.ByChance:
		return Affirms, affirms
	// The model takes "warfarin did not help" to deny that aspirin helps.
	case denies >= max(leastChance, leastOdds*side) && !s.Restated && s.Subject:
		return Denies, denies
	case side >= leastChance || s.TextRelevance >= speaksToIt || s.For.Entail >= leastChance:
		return Unsure, 1 - side
	}
	return Silent, 1 - side
}

package drift

import (
	_ "embed"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"stemma/segment/english"
)

// ByLink holds a number for each kind of link.
type ByLink [Causal + 1]float64

// LinkModel is a logistic regression that tells which kind of link a sentence asserts. It gives each feature's weights.
type LinkModel map[string]ByLink

// The weights are made by `go run ./cmd/measure train-links`.
//
//go:embed link_weights.txt
var linkWeights string

var trainedLinks = sync.OnceValue(func() LinkModel {
	model := LinkModel{}
	for _, fields := range english.Lines(linkWeights) {
		var weights ByLink
		for link := range weights {
			hundredths, err := strconv.Atoi(fields[link+1])
			if err != nil {
				panic(err) // The file is part of the program.
			}
			weights[link] = float64(hundredths) / 100
		}
		model[fields[0]] = weights
	}
	return model
})

// String gives the model's file: a line for each feature, with its weights in hundredths.
func (m LinkModel) String() string {
	var file strings.Builder
	for _, feature := range slices.Sorted(maps.Keys(m)) {
		file.WriteString(feature)
		for _, weight := range m[feature] {
			fmt.Fprintf(&file, " %d", int(math.Round(100*weight)))
		}
		file.WriteByte('\n')
	}
	return file.String()
}

// Chances gives the probability of each kind of link.
func (m LinkModel) Chances(features []string) (chances ByLink) {
	for _, feature := range features {
		for link, weight := range m[feature] {
			chances[link] += weight
		}
	}
	top, sum := slices.Max(chances[:]), 0.0
	for link, score := range chances {
		chances[link] = math.Exp(score - top)
		sum += chances[link]
	}
	for link := range chances {
		chances[link] /= sum
	}
	return chances
}

func (b ByLink) likeliest() Link { return Link(slices.Index(b[:], slices.Max(b[:]))) }

func (w words) linkChances() ByLink { return trainedLinks().Chances(w.linkFeatures()) }

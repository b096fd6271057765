package drift

import (
	"context"
	"flag"
	"log"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"stemma/readings/assist/drift"
)

// TrainCommand makes the weights of the model of links again.
func TrainCommand(flags *flag.FlagSet) func(context.Context) error {
	folder := flags.String("labelled", "../shared/labelled", "folder of the labelled sets")
	out := flags.String("out", "readings/assist/drift/link_weights.txt", "file to write")
	return func(context.Context) error {
		examples, err := readExamples(*folder)
		if err != nil {
			return err
		}
		log.Printf("training on %d sentences", len(examples))
		return os.WriteFile(*out, []byte(train(examples).String()), 0o600)
	}
}

// These were chosen by cross-validation on the training sentences.
const (
	epochs   = 20
	rate     = 0.05
	dropout  = 0.5
	minCount = 2
	// A feature with no weight as great as minWeight is left out of the file.
	minWeight = 0.04
)

// train is AdaGrad on the log likelihood. Each kind of link counts the same, however many examples it has.
func train(examples []example) drift.LinkModel {
	counts := map[string]int{}
	var sizes drift.ByLink
	for _, e := range examples {
		sizes[e.link]++
		for _, feature := range e.features {
			counts[feature]++
		}
	}
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // Seeded, to be repeatable.
	model, squares := drift.LinkModel{}, drift.LinkModel{}
	for range epochs {
		for _, i := range random.Perm(len(examples)) {
			e := examples[i]
			// Features are left out by lot, so that no one word is relied on.
			kept := slices.DeleteFunc(slices.Clone(e.features), func(feature string) bool {
				return counts[feature] < minCount || random.Float64() < dropout
			})
			excess := model.Chances(kept)
			excess[e.link]--
			share := float64(len(examples)) / float64(len(sizes)) / sizes[e.link]
			for _, feature := range kept {
				weights, sums := model[feature], squares[feature]
				for link, slope := range excess {
					sums[link] += share * slope * share * slope
					weights[link] -= rate * share * slope / math.Sqrt(sums[link]+1)
				}
				model[feature], squares[feature] = weights, sums
			}
		}
	}
	return withAllFeaturesPresent(model)
}

// withAllFeaturesPresent makes up for the features that training left out, and drops those that hardly count.
func withAllFeaturesPresent(model drift.LinkModel) drift.LinkModel {
	for feature, weights := range model {
		for link := range weights {
			weights[link] *= 1 - dropout
		}
		model[feature] = weights
	}
	maps.DeleteFunc(model, func(_ string, weights drift.ByLink) bool {
		return max(slices.Max(weights[:]), -slices.Min(weights[:])) < minWeight
	})
	return model
}

package role

import (
	"math"
	"math/rand/v2"
)

// Abstract is one to learn from, with a role for each sentence.
type Abstract struct {
	Sentences []string
	Roles     []Role
	// Agreement is the share of annotators who gave each role. It is nil where the authors' own headings did.
	Agreement []float64
	// InContextOnly keeps the abstract out of what Reports learns, and so out of how a paper's body is judged.
	InContextOnly bool
}

// These were chosen on abstracts held out of the training splits.
const (
	epochs   = 10
	rate     = 0.02
	dropout  = 0.5
	minCount = 3
	// headingTrust is how much a role given by a heading counts, where one that all annotators gave counts 1.
	headingTrust = 0.5
)

type row [columns]float64

// trainer is AdaGrad on the log likelihood.
type trainer struct {
	weights, squares []row
	counts           []int
	random           *rand.Rand
}

// Train gives the same model whenever it is given the same abstracts.
func Train(abstracts []Abstract) Model {
	t := trainer{weights: make([]row, rows), squares: make([]row, rows), counts: make([]int, rows), random: rand.New(rand.NewPCG(1, 1))} //nolint:gosec // Seeded, to be repeatable.
	described := make([][]features, len(abstracts))
	for i, abstract := range abstracts {
		described[i] = featuresOf(abstract.Sentences)
		for _, sentence := range described[i] {
			for _, f := range sentence.all {
				t.counts[f]++
			}
		}
	}
	for range epochs {
		for _, i := range t.random.Perm(len(abstracts)) {
			t.learn(described[i], abstracts[i])
		}
	}
	table := make([]byte, 0, rows*columns)
	for _, weights := range t.weights {
		for _, weight := range weights {
			table = append(table, byte(int8(max(-127, min(127, math.Round(weight/unit))))))
		}
	}
	return Model(table)
}

func (t *trainer) learn(sentences []features, abstract Abstract) {
	truth := abstract.Roles
	const boost = 1 / (1 - dropout)
	kept, scores, sums := make([][]feature, len(sentences)), make([]Chances, len(sentences)), make([]row, len(sentences))
	for i, sentence := range sentences {
		kept[i] = t.thinned(sentence.all[:sentence.words])
		for _, f := range kept[i] {
			for column := range columns {
				sums[i][column] += boost * t.weights[f][column]
			}
		}
		scores[i] = Chances(sums[i][:roles])
		for _, f := range sentence.all[sentence.words:] {
			for r := range roles {
				scores[i][r] += t.weights[f][r]
			}
		}
	}
	var steps [roles]Chances
	for from := range roles {
		steps[from] = Chances(t.weights[after(from)][:roles])
	}
	passed := newChain(scores, steps)
	for i, excess := range passed.chances() {
		excess[truth[i]]--
		trust := headingTrust
		if abstract.Agreement != nil {
			trust = abstract.Agreement[i]
		}
		excess.divide(1 / trust)
		for _, f := range sentences[i].all[sentences[i].words:] {
			t.descend(f, excess[:])
		}
		var own row
		copy(own[:], excess[:])
		if !abstract.InContextOnly {
			if own[alone] = logistic(sums[i][alone]); truth[i] == Finding || truth[i] == Detail {
				own[alone]--
			}
		}
		for _, f := range kept[i] {
			t.descend(f, own[:])
		}
		if i > 0 {
			pairs := passed.stepInto(i)
			pairs[truth[i-1]][truth[i]]--
			for from := range roles {
				t.descend(after(from), pairs[from][:])
			}
		}
	}
}

// thinned leaves out rare features, and others by lot, so that no one word is relied on.
func (t *trainer) thinned(all []feature) []feature {
	kept := make([]feature, 0, len(all))
	for _, f := range all {
		if t.counts[f] >= minCount && t.random.Float64() >= dropout {
			kept = append(kept, f)
		}
	}
	return kept
}

func (t *trainer) descend(f feature, gradient []float64) {
	weights, squares := &t.weights[f], &t.squares[f]
	for column, slope := range gradient {
		squares[column] += slope * slope
		weights[column] -= rate * slope / math.Sqrt(squares[column]+1)
	}
}

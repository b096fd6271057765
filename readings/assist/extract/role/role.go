// Package role tells what part each sentence of an abstract plays. It is a linear-chain conditional
// random field over hashed words, whose weights are made by `go run ./cmd/measure train`.
package role

import (
	_ "embed"
	"math"
)

// Role is the part that a sentence plays in an abstract.
type Role int

// The roles. A Finding is what the authors conclude. A Detail is one of the measurements behind it,
// which medical abstracts set apart.
const (
	Background Role = iota
	Objective
	Method
	Detail
	Finding
	Other
	roles
)

// Chances holds the probability of each role.
type Chances [roles]float64

// Model is a table of weights, one signed byte each. A feature's row has a column for each role,
// and a last one that judges a sentence out of context.
type Model string

const (
	alone   = roles
	columns = int(roles) + 1
	rows    = 1 << 17
	// unit is the weight that a byte of 1 stands for.
	unit = 1.0 / 64
)

//go:embed weights.bin
var weights string

// Trained gives the model that is built into the program.
func Trained() Model { return Model(weights) }

func (m Model) weight(f feature, column Role) float64 {
	return unit * float64(int8(m[int(f)*columns+int(column)]))
}

// Roles judges the sentences of one abstract together.
func (m Model) Roles(sentences []string) []Chances {
	scores := make([]Chances, len(sentences))
	for i, features := range featuresOf(sentences) {
		for _, f := range features.all {
			for r := range roles {
				scores[i][r] += m.weight(f, r)
			}
		}
	}
	var steps [roles]Chances
	for from := range roles {
		for to := range roles {
			steps[from][to] = m.weight(after(from), to)
		}
	}
	return newChain(scores, steps).chances()
}

// Reports gives the probability, from its words alone, that a sentence is a finding or a detail.
func (m Model) Reports(sentence string) float64 {
	sum := 0.0
	for _, f := range wordFeatures(tokens(sentence)) {
		sum += m.weight(f, alone)
	}
	return logistic(sum)
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

package role

import (
	"math"
	"slices"
)

// chain is the forward-backward pass over one abstract. Each row is scaled to sum to one.
type chain struct {
	fits, forward, backward []Chances
	steps                   [roles]Chances
}

// newChain takes the score of each role for each sentence, and of each step from role to role.
func newChain(scores []Chances, steps [roles]Chances) chain {
	n := len(scores)
	c := chain{fits: make([]Chances, n), forward: make([]Chances, n), backward: make([]Chances, n)}
	for from := range roles {
		for to := range roles {
			c.steps[from][to] = math.Exp(steps[from][to])
		}
	}
	for i := range n {
		top := slices.Max(scores[i][:])
		for to := range roles {
			c.fits[i][to] = math.Exp(scores[i][to] - top)
			reach := 1.0
			if i > 0 {
				reach = 0
				for from := range roles {
					reach += c.forward[i-1][from] * c.steps[from][to]
				}
			}
			c.forward[i][to] = reach * c.fits[i][to]
		}
		c.forward[i].normalise()
	}
	for i := n - 1; i >= 0; i-- {
		for from := range roles {
			if i == n-1 {
				c.backward[i][from] = 1
				continue
			}
			for to := range roles {
				c.backward[i][from] += c.steps[from][to] * c.fits[i+1][to] * c.backward[i+1][to]
			}
		}
		c.backward[i].normalise()
	}
	return c
}

func (c chain) chances() []Chances {
	all := make([]Chances, len(c.fits))
	for i := range all {
		for r := range roles {
			all[i][r] = c.forward[i][r] * c.backward[i][r]
		}
		all[i].normalise()
	}
	return all
}

// stepInto gives the probability of each pair of roles for sentence i and the one before it.
func (c chain) stepInto(i int) (pairs [roles]Chances) {
	sum := 0.0
	for from := range roles {
		for to := range roles {
			pairs[from][to] = c.forward[i-1][from] * c.steps[from][to] * c.fits[i][to] * c.backward[i][to]
			sum += pairs[from][to]
		}
	}
	for from := range roles {
		pairs[from].divide(sum)
	}
	return pairs
}

func (c *Chances) normalise() {
	sum := 0.0
	for _, chance := range c {
		sum += chance
	}
	c.divide(sum)
}

func (c *Chances) divide(by float64) {
	for r := range c {
		c[r] /= by
	}
}

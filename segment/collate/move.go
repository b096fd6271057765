package collate

import (
	"slices"
	"sort"
)

// markMoves keeps in place the longest run of groups that both texts have in the same order. The others have moved.
func (p *pairing) markMoves() {
	slices.SortFunc(p.groups, func(a, b *group) int { return a.new[0].index - b.new[0].index })
	// ends[n] is the group that ends the best run of n+1 so far.
	var ends []*group
	before := make(map[*group]*group, len(p.groups))
	for _, g := range p.groups {
		g.moved = true
		n := sort.Search(len(ends), func(i int) bool { return ends[i].old[0].index > g.old[0].index })
		if n > 0 {
			before[g] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, g)
		}
		ends[n] = g
	}
	if len(ends) > 0 {
		for g := ends[len(ends)-1]; g != nil; g = before[g] {
			g.moved = false
		}
	}
}

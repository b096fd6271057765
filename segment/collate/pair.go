package collate

import (
	"cmp"
	"maps"
	"slices"
)

// group is the units of each text that hold the same matter, in reading order.
type group struct {
	old, new []*unit
	moved    bool
}

type pairing struct {
	old, new []*unit
	groups   []*group
}

// How alike two units must be, as a share of their terms. Unrelated paragraphs of one paper share about an eighth.
const (
	alikeAnywhere = 0.35
	alikeInPlace  = 0.22
	// A unit of at least fewestTerms is also a part of another that holds this much of it.
	heldAsPart  = 0.7
	fewestTerms = 20
)

// pair goes from the surest evidence to the weakest, so that each step can lean on the neighbours found before.
func pair(from, to []*unit) *pairing {
	p := &pairing{old: from, new: to}
	p.pairEqual()
	p.pairNeighbours(func(a, b *unit) bool { return a.text == b.text })
	equal := len(p.groups)
	p.pairAlike()
	for _, g := range p.groups[equal:] {
		g.old = g.absorb(g.old, g.new, p.old)
		g.new = g.absorb(g.new, g.old, p.new)
	}
	p.pairNeighbours(func(a, b *unit) bool {
		return a.Kind == b.Kind && (a.text == b.text || likeness(a, b) >= alikeInPlace)
	})
	return p
}

func (p *pairing) join(a, b *unit) {
	g := &group{old: []*unit{a}, new: []*unit{b}}
	a.group, b.group, p.groups = g, g, append(p.groups, g)
}

// pairEqual pairs, in order, the wordings that both texts hold equally often.
func (p *pairing) pairEqual() {
	byText := func(units []*unit) map[string][]*unit {
		found := make(map[string][]*unit, len(units))
		for _, u := range units {
			found[u.text] = append(found[u.text], u)
		}
		return found
	}
	before, after := byText(p.old), byText(p.new)
	for _, u := range p.old {
		if u.group == nil && len(before[u.text]) == len(after[u.text]) {
			for i, same := range before[u.text] {
				p.join(same, after[u.text][i])
			}
		}
	}
}

// pairNeighbours spreads from the start of the texts and from each group to the units beside it, for as long as they fit.
func (p *pairing) pairNeighbours(fit func(a, b *unit) bool) {
	spread := func(i, j, step int) {
		for ; min(i, j) >= 0 && i < len(p.old) && j < len(p.new); i, j = i+step, j+step {
			if a, b := p.old[i], p.new[j]; a.group != nil || b.group != nil || !fit(a, b) {
				return
			}
			p.join(p.old[i], p.new[j])
		}
	}
	for _, g := range p.groups {
		spread(g.old[len(g.old)-1].index+1, g.new[len(g.new)-1].index+1, 1)
		spread(g.old[0].index-1, g.new[0].index-1, -1)
	}
	spread(0, 0, 1)
}

func likeness(a, b *unit) float64 {
	return 2 * float64(a.termSet().shared(b.termSet())) / float64(max(len(a.termSet())+len(b.termSet()), 1))
}

func holdsPart(a, b *unit) bool {
	smaller := min(len(a.termSet()), len(b.termSet()))
	return smaller >= fewestTerms && float64(a.termSet().shared(b.termSet())) >= heldAsPart*float64(smaller)
}

// pairAlike pairs the most alike first. It finds them through their rarer terms, and never compares all with all.
func (p *pairing) pairAlike() {
	type match struct {
		old, new *unit
		likeness float64
		distance int
	}
	holders := map[uint64][]*unit{}
	for _, u := range p.new {
		if u.group == nil {
			for _, term := range u.termSet() {
				holders[term] = append(holders[term], u)
			}
		}
	}
	var matches []match
	shift := 0
	for _, u := range p.old {
		if u.group != nil {
			shift = u.group.new[0].index - u.group.old[0].index
			continue
		}
		distance := func(other *unit) int { return max(other.index-u.index-shift, u.index+shift-other.index) }
		for _, other := range candidates(u, holders, distance) {
			if alike := likeness(u, other); alike >= alikeAnywhere || holdsPart(u, other) {
				matches = append(matches, match{u, other, alike, distance(other)})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Or(cmp.Compare(b.likeness, a.likeness), a.distance-b.distance) })
	for _, m := range matches {
		if m.old.group == nil && m.new.group == nil {
			p.join(m.old, m.new)
		}
	}
}

// candidates lists the few units that share most rare terms with one.
func candidates(u *unit, holders map[uint64][]*unit, distance func(*unit) int) []*unit {
	const rare, few = 32, 8
	hits := map[*unit]int{}
	for _, term := range u.termSet() {
		if others := holders[term]; len(others) <= rare {
			for _, other := range others {
				if u.mayBe(other) {
					hits[other]++
				}
			}
		}
	}
	best := slices.SortedFunc(maps.Keys(hits), func(a, b *unit) int {
		return cmp.Or(hits[b]-hits[a], distance(a)-distance(b), a.index-b.index)
	})
	return best[:min(len(best), few)]
}

// absorb adds to one side of a group the units near it whose words are on the other side, as when a paragraph was split.
func (g *group) absorb(side, other, all []*unit) []*unit {
	// A figure and its notes may stand between the parts.
	const reach, most = 4, 40
	var theirs []uint64
	for _, u := range other {
		theirs = append(theirs, u.termSet()...)
	}
	wanted := setOf(theirs)
	for _, step := range []int{1, -1} {
		for i, gap := side[0].index+step, 0; i >= 0 && i < len(all) && gap < reach && len(side) < most; i, gap = i+step, gap+1 {
			if u := all[i]; u.group == nil && (u.Kind == KindReference) == (side[0].Kind == KindReference) && explains(u, side, wanted) {
				u.group, side, gap = g, append(side, u), -1
			}
		}
	}
	slices.SortFunc(side, func(a, b *unit) int { return a.index - b.index })
	return side
}

// explains reports whether most of the terms that a unit would add to a side are wanted there.
func explains(u *unit, side []*unit, wanted set) bool {
	fresh := slices.DeleteFunc(slices.Clone(u.termSet()), func(term uint64) bool {
		return slices.ContainsFunc(side, func(held *unit) bool { return held.termSet().has(term) })
	})
	return len(fresh) > 0 && 2*fresh.shared(wanted) > len(fresh)
}

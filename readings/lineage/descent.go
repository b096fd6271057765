package lineage

import (
	"maps"
	"slices"

	"stemma/graph"
	"stemma/readings/instances"
	"stemma/readings/links"
	"stemma/readings/view"
)

// MapRole says what a source is to a claim's descent.
type MapRole string

// The roles. A source that has several is given the first.
const (
	// RoleOrigin is where repetitions lead: the source has the claim from no other.
	RoleOrigin MapRole = "origin"
	// RoleIndependent has a finding of its own, which no source in the map repeats.
	RoleIndependent MapRole = "independent"
	RoleRepetition  MapRole = "repetition"
	// RoleUntraced reports the claim, with no accepted link to say from where.
	RoleUntraced MapRole = "untraced"
	// RoleSuggested is in the map only by suggestions.
	RoleSuggested MapRole = "suggested"
	RoleOther     MapRole = "other"
)

// descent holds the sources of a claim's map, by id, with who has the claim from whom.
type descent map[string]*member

type member struct {
	name  view.SourceName
	chief *instances.Instance
	// from lists the sources that it has the claim from by accepted links, and perhapsFrom by suggested ones.
	from, perhapsFrom []string
	// finds says that it states the claim as its own finding, and borrows that such a finding rests on another source.
	finds, borrows bool
	reports        bool
	// repeated says that another source has the claim from it, and not from its account of a third.
	repeated   bool
	vouchedFor bool
	overstates bool
}

func descend(instances []instances.Instance, links []links.Link) descent {
	d := descent{}
	voices := map[graph.Key]graph.Voice{}
	for _, instance := range instances {
		voices[instance.ID] = instance.Voice
		d.member(instance.Source).hold(&instance)
	}
	for _, link := range links {
		source, on := d.member(link.Source), d.member(link.On)
		// A reanalysis is a result of its own, but of the same data.
		depends := link.Relation.PassesOn() || link.Relation == graph.Reanalyzes
		if link.Standing == graph.Accepted {
			source.vouchedFor, on.vouchedFor = true, true
		}
		switch {
		case !depends:
		case link.Standing != graph.Accepted:
			source.perhapsFrom = append(source.perhapsFrom, link.On.ID)
		default:
			source.from = append(source.from, link.On.ID)
			source.borrows = source.borrows || voices[link.Instance] == graph.Own || link.Whole
			// What is put in a source's mouth has no origin there.
			on.repeated = on.repeated || voices[link.OnInstance] != graph.Reported && link.Fidelity != graph.Misattributed
		}
	}
	return d
}

func (d descent) member(name view.SourceName) *member {
	if d[name.ID] == nil {
		d[name.ID] = &member{name: name}
	}
	return d[name.ID]
}

func (m *member) hold(instance *instances.Instance) {
	if m.chief == nil || prominence(instance) > prominence(m.chief) {
		m.chief = instance
	}
	if instance.Standing != graph.Accepted {
		return
	}
	asserts := instance.Stance != graph.Mentions && instance.Stance != graph.Poses
	m.vouchedFor = true
	m.finds = m.finds || asserts && instance.Voice == graph.Own
	m.reports = m.reports || asserts && instance.Voice == graph.Reported
	m.overstates = m.overstates || slices.Contains(instance.Verdicts(), graph.Overstates)
}

func prominence(instance *instances.Instance) (rank int) {
	if instance.Standing == graph.Accepted {
		rank += 2
	}
	if instance.Voice == graph.Own {
		rank++
	}
	return rank
}

func (m *member) role() MapRole {
	independent := m.finds && !m.borrows
	switch {
	case m.repeated && (independent || len(m.from) == 0 && !m.reports):
		return RoleOrigin
	case independent:
		return RoleIndependent
	case len(m.from) > 0:
		return RoleRepetition
	case m.reports:
		return RoleUntraced
	case !m.vouchedFor:
		return RoleSuggested
	}
	return RoleOther
}

func (d descent) totals(links []links.Link) MapTotals {
	totals, roles := MapTotals{Sources: len(d)}, map[MapRole]int{}
	for _, m := range d {
		if roles[m.role()]++; len(m.from) > 0 {
			totals.Repetitions++
		}
	}
	totals.Origins, totals.Independent, totals.Untraced = roles[RoleOrigin], roles[RoleIndependent], roles[RoleUntraced]
	for _, link := range links {
		if link.Standing == graph.Accepted {
			totals.Links++
		} else {
			totals.SuggestedLinks++
		}
	}
	totals.SuggestedSources = roles[RoleSuggested]
	return totals
}

func (d descent) accepted(id string) []string { return d[id].from }

func (d descent) possible(id string) []string { return slices.Concat(d[id].from, d[id].perhapsFrom) }

// removes gives each source a number greater than those of the sources that it draws on, circles apart.
func (d descent) removes() map[string]int {
	removes := map[string]int{}
	for _, component := range components(slices.Sorted(maps.Keys(d)), d.possible) {
		furthest := 0
		for _, id := range component {
			for _, on := range d.possible(id) {
				furthest = max(furthest, removes[on])
			}
		}
		for _, id := range component {
			removes[id] = furthest + 1
		}
	}
	return removes
}

// circles lists the circles that accepted links close, and then the others that suggested ones do.
func (d descent) circles(sources []MapSource) []Circle {
	ids, order := view.Each(sources, func(source MapSource) string { return source.ID }), map[string]int{}
	for i, id := range ids {
		order[id] = i
	}
	circles, closed := []Circle{}, map[string]int{}
	for round, next := range []func(string) []string{d.accepted, d.possible} {
		grounded := map[string]bool{}
		for _, component := range components(ids, next) {
			reaches := slices.ContainsFunc(component, func(id string) bool {
				return d[id].role() == RoleOrigin || slices.ContainsFunc(next(id), func(on string) bool { return grounded[on] })
			})
			isNew := len(component) > max(1, closed[component[0]])
			for _, id := range component {
				grounded[id], closed[id] = reaches, len(component)
			}
			if isNew {
				slices.SortFunc(component, func(a, b string) int { return order[a] - order[b] })
				circles = append(circles, Circle{Sources: view.Each(component, func(id string) view.SourceName { return d[id].name }), Grounded: reaches, Suggested: round > 0})
			}
		}
	}
	return circles
}

// components finds a graph's strongly connected components by Tarjan's method. Each comes after all that it leads to.
func components(nodes []string, next func(string) []string) (found [][]string) {
	var stack []string
	place, done := map[string]int{}, map[string]bool{}
	var visit func(node string) (lowest int)
	visit = func(node string) int {
		at := len(stack)
		stack, place[node] = append(stack, node), at
		lowest := at
		for _, other := range next(node) {
			if earlier, seen := place[other]; !seen {
				lowest = min(lowest, visit(other))
			} else if !done[other] {
				lowest = min(lowest, earlier)
			}
		}
		if lowest == at {
			for _, member := range stack[at:] {
				done[member] = true
			}
			found, stack = append(found, slices.Clone(stack[at:])), stack[:at]
		}
		return lowest
	}
	for _, node := range nodes {
		if !done[node] {
			visit(node)
		}
	}
	return found
}

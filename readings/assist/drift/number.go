package drift

import (
	"math"
	"slices"

	"stemma/segment/english"
)

// quantity is a number in its sentence.
type quantity struct {
	english.Quantity
	// before is the word in front of the number's own token, and counted the topic word that follows.
	token, before, counted token
	// of is the stem of "men" in "30% of men".
	of string
}

func (w words) quantities() (all []quantity) {
	for i, t := range w {
		if t.amount == nil {
			continue
		}
		q := quantity{Quantity: *t.amount, token: t, before: w.at(i - 1)}
		if w.at(i + 1).isTopic() {
			q.counted = w.at(i + 1)
		} else if w.at(i+1).is(filler) && w.at(i+2).isTopic() {
			q.of = w.at(i + 2).stem
		}
		all = append(all, q)
	}
	return all
}

// clashes reports whether both have a unit, and the two measure different things.
func (q quantity) clashes(other quantity) bool {
	return q.Dimension != other.Dimension && q.Dimension != "" && other.Dimension != "" && (!q.IsPercentage() || !other.IsPercentage())
}

func (q quantity) mixesPoints(other quantity) bool {
	return q.IsPercentage() && other.IsPercentage() && q.Dimension != other.Dimension
}

// restates allows for rounding, for other units, and for fractions, multiples and changes given in per cent.
// It is lenient, since it only decides that no flag is raised.
func (q quantity) restates(was quantity) bool {
	was.Quantity, _ = was.In(q.Unit)
	switch {
	case !q.clashes(was) && (q.Tells(was.Value, was.Step) || was.Bound != "" && was.Tells(q.Value, q.Step)):
		return true
	case q.IsPercentage() && !was.IsPercentage():
		return q.Tells(was.Value*100, was.Step*100) || q.Tells(math.Abs(was.Value-1)*100, was.Step*100)
	case !q.IsPercentage() && was.IsPercentage():
		return q.Tells(was.Value/100, was.Step/100) || q.Dimension == english.Times && q.Tells(1+was.Value/100, was.Step/100)
	}
	return false
}

func (p pair) numbers() (changes []change) {
	was, now := p.was.quantities(), p.now.quantities()
	anywhere := slices.Concat(p.whole...).quantities()
	for _, q := range now {
		mixedUp := func(o quantity) bool { return q.mixesPoints(o) && q.Tells(o.Value, o.Step) }
		if slices.ContainsFunc(anywhere, func(o quantity) bool { return q.restates(o) && !mixedUp(o) }) {
			continue
		}
		if i := slices.IndexFunc(was, mixedUp); i >= 0 {
			changes = append(changes, change{PointsToPercent, words{was[i].token}, words{q.token}})
		} else if from, to, isGap := q.derivation(was); from != nil {
			changes = append(changes, when(isGap && q.Dimension == english.Percent && to.Dimension == english.Percent, PointsToPercent, words{from.token, to.token}, words{q.token})...)
		} else if replaced := p.replacedBy(q, was, now); len(replaced) > 0 {
			changes = append(changes, change{NumberChanged, replaced, words{q.token}})
		}
	}
	return slices.Concat(changes, exchangedNumbers(was, now), exchangedOwners(was, now))
}

// derivation finds two neighbouring numbers of which q is the ratio, the relative change or, failing those, the gap.
func (q quantity) derivation(was []quantity) (from, to *quantity, isGap bool) {
	for i := 1; i < len(was); i++ {
		a, b := was[i-1].Value, was[i].Value
		ratio := q.Dimension == english.Percent && (q.Tells(math.Abs(b-a)/a*100, 0) || q.Tells(a/b*100, 0)) || q.Dimension == english.Times && q.Tells(max(a/b, b/a), 0)
		if ratio || q.IsPercentage() && q.Tells(math.Abs(b-a), 0) {
			return &was[i-1], &was[i], !ratio
		}
	}
	return nil, nil, false
}

// replacedBy returns the original's numbers of q's kind that the restatement does not give.
func (p pair) replacedBy(q quantity, was, now []quantity) (replaced words) {
	for _, o := range was {
		kept := slices.ContainsFunc(now, func(n quantity) bool { return n.restates(o) })
		fraction := func(a, b quantity) bool {
			return a.Dimension == english.Percent && b.Dimension == "" && math.Abs(b.Value) < 1
		}
		sameKind := o.Dimension == q.Dimension && o.IsYear == q.IsYear || q.clashes(o) && q.Value == o.Value || !o.IsRelative() && !q.IsRelative() && o.IsYear == q.IsYear || q.mixesPoints(o) || fraction(o, q) || fraction(q, o)
		samePlace := o.counted.stem != "" && o.counted.stem == q.counted.stem || !q.IsRelative() && q.Dimension != "" && q.Dimension == o.Dimension
		if !kept && sameKind && (samePlace || p.near() || q.IsRelative() && p.overlap() >= 0.5) {
			replaced = append(replaced, o.token)
		}
	}
	return replaced
}

// exchangedNumbers finds "from 60 to 72" told as "from 72 to 60".
func exchangedNumbers(was, now []quantity) []change {
	ends := func(all []quantity) (from, to quantity, found bool) {
		for i := 1; i < len(all); i++ {
			if all[i-1].before.text == "from" && all[i].before.text == "to" {
				return all[i-1], all[i], all[i-1].Value != all[i].Value
			}
		}
		return from, to, false
	}
	from, to, found := ends(was)
	nowFrom, nowTo, _ := ends(now)
	return when(found && from.Value == nowTo.Value && to.Value == nowFrom.Value, NumberChanged, words{from.token, to.token}, words{nowFrom.token, nowTo.token})
}

// exchangedOwners finds "30% of men and 60% of women" told as "60% of men and 30% of women".
func exchangedOwners(was, now []quantity) []change {
	for i := 1; i < len(was); i++ {
		a, b := was[i-1], was[i]
		gives := func(value, owner quantity) int {
			return slices.IndexFunc(now, func(q quantity) bool { return q.Value == value.Value && q.of == owner.of })
		}
		if a.of == "" || b.of == "" || a.of == b.of || a.Value == b.Value || gives(a, a) >= 0 {
			continue
		}
		if first, second := gives(a, b), gives(b, a); first >= 0 && second >= 0 {
			return []change{{NumberChanged, words{a.token, b.token}, words{now[first].token, now[second].token}}}
		}
	}
	return nil
}

package drift

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// quantity is a number with its unit, which is percent, points, times or none.
type quantity struct {
	token
	unit class
	// step is the value of the last digit written.
	step float64
	// before is the word in front, and counted the topic word that follows.
	before, counted token
	// of is the stem of "men" in "30% of men".
	of string
}

func (w words) quantities() (all []quantity) {
	for i := 0; i < len(w); i++ {
		t := w[i]
		if !t.is(numeral | numberWord | share | multiple) {
			continue
		}
		q := quantity{token: t, step: 1, before: w.at(i - 1)}
		switch after := w.at(i + 1); {
		case t.is(numberWord) && t.value >= 20 && (after.text == "one" || after.is(numberWord) && after.value < 10):
			q.value, q.End = t.value+max(after.value, 1), after.End
			i++
		case t.is(numberWord) && t.value > 0 && q.before.text == "in" && w.at(i-2).text == "one":
			q.class, q.unit, q.value, q.Start, q.before = share, percent, math.Round(100/t.value), w[i-2].Start, w.at(i-3)
		case t.is(numeral):
			digits := strings.NewReplacer(",", "", " ", "").Replace(t.text)
			q.value, _ = strconv.ParseFloat(digits, 64) // Too many digits give an infinity, which will do.
			_, decimals, _ := strings.Cut(digits, ".")
			q.step = math.Pow10(-len(decimals))
		case t.is(share):
			q.unit = percent
		case t.is(multiple):
			q.unit = times
		}
		next := i + 1
		if by := w.at(next); by.is(scale) {
			q.value, q.step, q.End = q.value*by.value, q.step*by.value, by.End
			next++
		}
		if unit := w.at(next); unit.is(percent | points | times) {
			q.unit, q.End = unit.class&(percent|points|times), unit.End
			next++
		}
		if w.at(next).isTopic() {
			q.counted = w.at(next)
		} else if w.at(next).is(filler) && w.at(next+1).isTopic() {
			q.of = w.at(next + 1).stem
		}
		all = append(all, q)
	}
	return all
}

// tells reports whether q is a fair way to give a value that is known to within step.
func (q quantity) tells(value, step float64) bool {
	gap := math.Abs(q.value - value)
	relative := gap / math.Abs(value)
	round := q.is(share|multiple) || q.unit == 0 && math.Mod(q.value, 10*q.step) == 0
	switch {
	case q.value == value:
		return true
	case q.before.is(above) && q.value < value, q.before.is(below) && q.value > value:
		return relative <= 0.25
	case q.before.is(approximate) && relative <= 0.1:
		return true
	case q.step != step && gap <= max(q.step, step)*0.500001 && relative < 0.34:
		return true
	}
	return round && relative <= 0.05 && !q.isYear()
}

func (q quantity) isYear() bool {
	return q.unit == 0 && len(q.text) == 4 && q.value >= 1800 && q.value <= 2100
}

func (q quantity) measuresLike(other quantity) bool {
	return q.counted.is(other.counted.class & dimension)
}

// restates allows for rounding, for other units, and for fractions, multiples and changes given in per cent.
func (q quantity) restates(was quantity) bool {
	if q.measuresLike(was) {
		ratio := was.counted.value / q.counted.value
		was.value, was.step = was.value*ratio, was.step*ratio
	}
	switch {
	case q.tells(was.value, was.step), was.before.is(approximate|above|below) && was.tells(q.value, q.step):
		return true
	case q.unit&(percent|points) != 0 && was.unit&(percent|points) == 0:
		return q.tells(was.value*100, was.step*100) || q.tells(math.Abs(was.value-1)*100, was.step*100)
	case q.unit&(percent|points) == 0 && was.unit&(percent|points) != 0:
		return q.tells(was.value/100, was.step/100) || q.unit == times && q.tells(1+was.value/100, was.step/100)
	}
	return false
}

func (p pair) numbers() (changes []change) {
	was, now := p.was.quantities(), p.now.quantities()
	anywhere := slices.Concat(p.whole...).quantities()
	for _, q := range now {
		mixedUp := func(o quantity) bool { return o.unit|q.unit == percent|points && q.tells(o.value, o.step) }
		if slices.ContainsFunc(anywhere, func(o quantity) bool { return q.restates(o) && !mixedUp(o) }) {
			continue
		}
		if i := slices.IndexFunc(was, mixedUp); i >= 0 {
			changes = append(changes, change{PointsToPercent, words{was[i].token}, words{q.token}})
		} else if from, to, isGap := q.derivation(was); from != nil {
			changes = append(changes, when(isGap && q.unit == percent && to.unit == percent, PointsToPercent, words{from.token, to.token}, words{q.token})...)
		} else if replaced := p.replacedBy(q, was, now); len(replaced) > 0 {
			changes = append(changes, change{NumberChanged, replaced, words{q.withUnit()}})
		}
	}
	return slices.Concat(changes, exchangedNumbers(was, now), exchangedOwners(was, now))
}

// derivation finds two neighbouring numbers of which q is the ratio, the relative change or, failing those, the gap.
func (q quantity) derivation(was []quantity) (from, to *quantity, isGap bool) {
	for i := 1; i < len(was); i++ {
		a, b := was[i-1].value, was[i].value
		ratio := q.unit == percent && (q.tells(math.Abs(b-a)/a*100, 0) || q.tells(a/b*100, 0)) || q.unit == times && q.tells(max(a/b, b/a), 0)
		if ratio || q.unit&(percent|points) != 0 && q.tells(math.Abs(b-a), 0) {
			return &was[i-1], &was[i], !ratio
		}
	}
	return nil, nil, false
}

// replacedBy returns the original's numbers of q's kind that the restatement does not give.
func (p pair) replacedBy(q quantity, was, now []quantity) (replaced words) {
	for _, o := range was {
		kept := slices.ContainsFunc(now, func(n quantity) bool { return n.restates(o) })
		fraction := func(a, b quantity) bool { return a.unit == percent && b.unit == 0 && math.Abs(b.value) < 1 }
		sameKind := o.unit == q.unit && o.isYear() == q.isYear() || o.unit|q.unit == percent|points || fraction(o, q) || fraction(q, o)
		samePlace := o.counted.stem != "" && o.counted.stem == q.counted.stem || q.measuresLike(o)
		if !kept && sameKind && (samePlace || p.near() || q.unit != 0 && p.overlap() >= 0.5) {
			replaced = append(replaced, o.withUnit())
		}
	}
	return replaced
}

// exchangedNumbers finds "from 60 to 72" told as "from 72 to 60".
func exchangedNumbers(was, now []quantity) []change {
	ends := func(all []quantity) (from, to quantity, found bool) {
		for i := 1; i < len(all); i++ {
			if all[i-1].before.text == "from" && all[i].before.text == "to" {
				return all[i-1], all[i], all[i-1].value != all[i].value
			}
		}
		return from, to, false
	}
	from, to, found := ends(was)
	nowFrom, nowTo, _ := ends(now)
	return when(found && from.value == nowTo.value && to.value == nowFrom.value, NumberChanged, words{from.token, to.token}, words{nowFrom.token, nowTo.token})
}

// exchangedOwners finds "30% of men and 60% of women" told as "60% of men and 30% of women".
func exchangedOwners(was, now []quantity) []change {
	for i := 1; i < len(was); i++ {
		a, b := was[i-1], was[i]
		gives := func(value, owner quantity) int {
			return slices.IndexFunc(now, func(q quantity) bool { return q.value == value.value && q.of == owner.of })
		}
		if a.of == "" || b.of == "" || a.of == b.of || a.value == b.value || gives(a, a) >= 0 {
			continue
		}
		if first, second := gives(a, b), gives(b, a); first >= 0 && second >= 0 {
			return []change{{NumberChanged, words{a.token, b.token}, words{now[first].token, now[second].token}}}
		}
	}
	return nil
}

// withUnit marks "6 weeks" whole, since the unit may be what changed.
func (q quantity) withUnit() token {
	if q.counted.is(dimension) {
		q.End = q.counted.End
	}
	return q.token
}

package drift

import (
	"slices"
	"strings"

	"stemma/segment/english"
)

// inContext settles the words whose class depends on their neighbours.
func (w words) inContext() words {
	for i := range w {
		t, before, after := &w[i], w.at(i-1), w.at(i+1)
		switch {
		case t.is(name) && t.text == "a" && (i > 0 || after.is(auxiliary|contest|cause|hedge|negation) || strings.HasSuffix(after.text, "s")):
			t.class = name
		case t.text == "could" && after.text == "not":
			t.class = auxiliary
		case t.text == "may" && (after.is(numeral) || before.text == "in"):
			t.class = 0
		case t.is(effect) && (before.is(determiner|correlation) && !strings.HasSuffix(t.text, "s") && !before.is(auxiliary) || after.text == "in" || after.text == "of"):
			// "An increased risk" and "an increase in" name no cause.
			t.class = t.class&^effect | filler
		case t.is(intensifier|universal|limit) && before.is(negation):
			t.class = filler
			if w[i].text == "all" || w[i].text == "always" || w[i].text == "every" {
				w[i-1].class, t.class = limit, limit
			}
		case t.text == "lower" && (before.is(hedge) || before.text == "can" || before.text == "to"):
			t.class |= effect
		case t.text == "can" && (after.is(cause|effect) || w.at(i+2).is(cause|effect) && after.is(limit|filler)):
			t.class |= ability
		case t.is(great) && after.is(sized|direction|cause|correlation):
			t.class = intensifier
		case t.is(little) && after.is(sized|direction|cause|correlation):
			t.class = diminisher
		case after.text == "et" && w.at(i+2).text == "al":
			t.class = filler
		default:
			w.settleRole(i)
		}
	}
	return w
}

var spansOfTime = english.Set("drift", "time-span")

// settleRole finds the words that open a condition or a comparison in some places only.
func (w words) settleRole(i int) {
	t, after := &w[i], w.at(i+1)
	switch {
	case (t.text == "provided" || t.text == "providing") && after.is(determiner) && w[i:].holds("is", "are"):
		t.class = condition | subordinator
	case t.text == "over" && w[:i].has(better|worse) && after.isTopic() && !spansOfTime[after.stem]:
		t.class = comparator
	case t.text == "who" && w[i:].has(direction) && !w.asserts() && !w.holds("received", "assigned", "randomised", "randomized"):
		// "Those who walk live longer."
		t.class = correlation
	case t.is(comparator) && after.is(up|down) && w[0].is(up|down) && w.at(1).isTopic() && w.at(i+2).isTopic():
		// "Larger models … than smaller models" names two things, and says nothing yet of either.
		w[0].class, w[i+1].class = 0, 0
	}
}

// asserts reports a verb of cause or effect. It serves before all words are settled, so it passes over "had reduced" itself.
func (w words) asserts() bool {
	for i, t := range w {
		if t.is(cause|effect) && !w.at(i-1).is(determiner) {
			return true
		}
	}
	return false
}

func (w words) holds(texts ...string) bool {
	return slices.ContainsFunc(w, func(t token) bool { return slices.Contains(texts, t.text) })
}

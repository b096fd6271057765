package drift

import (
	"slices"

	"stemma/segment/english"
)

func (p pair) scope() []change {
	was := p.restated()
	limited := was.has(limit) && !p.now.has(limit|hedge|numeral)
	widened := p.now.has(universal) && !p.was.has(universal)
	narrowed := p.now.has(limit) && !p.was.has(limit) && was.has(universal) && !p.now.has(universal)
	// A finding in mice is told of people, or of nobody in particular.
	leftAnimals := was.has(animal) && !p.now.has(animal) && !p.was.has(human) && (p.near() || p.now.has(human))
	var parts words
	for i, t := range was {
		// In "the step is small", the word picks out no part of anything.
		if t.is(subgroup) && !p.nowTopics[t.stem] && !was.at(i-1).is(auxiliary) {
			parts = append(parts, t)
		}
	}
	leftPart := len(parts) > 0 && p.near() && !p.now.has(subgroup|limit) && (p.addsNothing() || p.now.has(human|universal) || p.nowTopics[stemOf("people")])
	return slices.Concat(
		when(leftPart, ScopeWidened, parts, nil),
		p.boundsDropped(),
		when(limited && p.near() || widened && (limited || p.overlap() >= 0.5), ScopeWidened, was.of(limit), p.now.of(universal)),
		when(leftAnimals, ScopeWidened, was.of(animal), p.now.of(human)),
		when(narrowed, ScopeNarrowed, was.of(universal), p.now.of(limit)))
}

// boundsDropped finds the best case, "up to 40%", told as the rule.
func (p pair) boundsDropped() (changes []change) {
	now := p.now.quantities()
	for _, o := range p.was.quantities() {
		bare := func(q quantity) bool {
			return q.Value == o.Value && q.Unit == o.Unit && q.Bound != english.AtMost && q.Bound != english.Below
		}
		dropped := o.before.text == "up_to" && slices.ContainsFunc(now, bare) && !p.now.has(hedge|ability|limit)
		changes = append(changes, when(dropped, ScopeWidened, words{o.before}, nil)...)
	}
	return changes
}

func (p pair) addsNothing() bool { return p.nowTopics.within(p.wasTopics) == 1 }

// omissions finds the conditions, comparators and settings of which the restatement keeps no word.
func (p pair) omissions() (changes []change) {
	if !p.near() {
		return nil
	}
	was, reached := p.restated(), 0
	for i, t := range was {
		if !t.is(condition|comparator|setting) || t.End <= reached && t.is(setting) {
			continue
		}
		phrase, topics := was.phraseAt(i)
		if !p.lacks(topics, was.beyond(phrase), !t.is(setting)) {
			continue
		}
		var kind Kind
		switch {
		case t.is(condition) && len(p.now.of(condition)) < len(was.of(condition)) && (p.addsNothing() || !p.now.has(condition)):
			kind = ConditionDropped
		case t.is(comparator) && !p.now.has(comparator|contest):
			kind = ComparatorDropped
		case t.is(setting) && p.addsNothing() && !was.at(i-1).is(correlation|direction|condition):
			kind = ScopeWidened
		default:
			continue
		}
		changes, reached = append(changes, change{kind, words{phrase}, nil}), phrase.End
	}
	return changes
}

// lacks reports whether the restatement has none of a phrase's topics. With sharing, it may have those that the rest of
// the sentence accounts for, as "models" in "large models are slower than small models".
func (p pair) lacks(topics stems, rest words, sharing bool) bool {
	for stem := range topics {
		is := func(t token) bool { return t.stem == stem }
		if kept := len(p.now.where(is)); kept > 0 && (!sharing || kept > len(rest.where(is))) {
			return false
		}
	}
	return len(topics) > 0
}

func (w words) beyond(phrase token) words {
	return w.where(func(t token) bool { return t.End <= phrase.Start || t.Start >= phrase.End })
}

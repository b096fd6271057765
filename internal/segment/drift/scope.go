package drift

import "slices"

func (p pair) scope() []change {
	was := p.restated()
	limited := was.has(limit) && !p.now.has(limit|hedge|numeral|numberWord|share)
	widened := p.now.has(universal) && !p.was.has(universal)
	narrowed := p.now.has(limit) && !p.was.has(limit) && was.has(universal) && !p.now.has(universal)
	// A finding in mice is told of people, or of nobody in particular.
	leftAnimals := was.has(animal) && !p.now.has(animal) && !p.was.has(human) && (p.near() || p.now.has(human))
	return slices.Concat(
		when(limited && p.near() || widened && (limited || p.overlap() >= 0.5), ScopeWidened, was.of(limit), p.now.of(universal)),
		when(leftAnimals, ScopeWidened, was.of(animal), p.now.of(human)),
		when(narrowed, ScopeNarrowed, was.of(universal), p.now.of(limit)))
}

// omissions finds the conditions, comparators and settings of which the restatement keeps no word.
func (p pair) omissions() (changes []change) {
	if !p.near() {
		return nil
	}
	was := p.restated()
	addsNothing := p.nowTopics.within(p.wasTopics) == 1
	for i, t := range was {
		if !t.is(condition | comparator | setting) {
			continue
		}
		phrase, topics := was.phraseAt(i)
		gone := len(topics) > 0 && topics.shared(p.nowTopics) == 0
		// "When the judge is weak" may share its subject with the rest of the sentence.
		thinned := t.is(condition) && addsNothing && len(topics) > topics.shared(p.nowTopics) && p.nowTopics.within(was.beyond(phrase).topics()) == 1
		switch {
		case t.is(condition) && (gone || thinned) && len(p.now.of(condition)) < len(was.of(condition)) && (addsNothing || !p.now.has(condition)):
			changes = append(changes, change{ConditionDropped, words{phrase}, nil})
		case t.is(comparator) && gone && !p.now.has(comparator|contest):
			changes = append(changes, change{ComparatorDropped, words{phrase}, nil})
		case t.is(setting) && gone && addsNothing && !was.at(i-1).is(correlation|direction|condition):
			changes = append(changes, change{ScopeWidened, words{phrase}, nil})
		}
	}
	return changes
}

func (w words) beyond(phrase token) words {
	return w.where(func(t token) bool { return t.End <= phrase.Start || t.Start >= phrase.End })
}

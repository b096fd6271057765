package drift

import "slices"

// clauses cuts where a second statement begins, so that "helps A but not B" is not read as a denial of A.
func (w words) clauses() (clauses []words) {
	start := 0
	for i, t := range w {
		joins := t.text == "and" && w.at(i+1).is(direction|negation|auxiliary) && w[start:i].has(direction|negation|auxiliary)
		closes := t.text == "," && (w[start].is(turn) || w.at(i+1).is(negation))
		if i > start && (t.is(turn) || t.text == ";" || joins || closes) {
			clauses, start = append(clauses, w[start:i]), i
		}
	}
	return append(clauses, w[start:])
}

// withSubjects repeats the first clause's subject in those that begin with their verb.
func withSubjects(clauses []words) []words {
	const verb = auxiliary | negation | direction
	subject := clauses[0][:max(clauses[0].index(verb), 0)].where(token.isTopic)
	for i := 1; i < len(clauses); i++ {
		if clauses[i].at(1).is(verb) {
			clauses[i] = slices.Concat(subject, clauses[i])
		}
	}
	return clauses
}

// reversals compares each clause of the restatement with the original's closest.
func (p pair) reversals() (changes []change) {
	originals := withSubjects(p.was.clauses())
	for _, now := range withSubjects(p.now.clauses()) {
		was := originals[closest(originals, now, now.topics())]
		c := pair{was: was, now: now, wasTopics: was.topics(), nowTopics: now.topics()}
		if c.overlap() < 0.6 && len(c.wasTopics)+len(c.nowTopics) > 0 {
			continue
		}
		wasDenied, nowDenied := was.denials(now), now.denials(was)
		if len(wasDenied) > 0 && !now.denies() || len(nowDenied) > 0 && !was.denies() {
			changes = append(changes, change{NegationFlipped, wasDenied, nowDenied})
		} else {
			changes = append(changes, c.turned()...)
		}
	}
	return changes
}

func (w words) denies() bool {
	return slices.ContainsFunc(w, func(t token) bool { return t.is(negation) && !t.is(condition) })
}

// denials returns the negations that bear on something which the other clause says.
func (w words) denials(other words) (found words) {
	for i, t := range w {
		if !t.is(negation) {
			continue
		}
		denied := w[i+1:].where(func(t token) bool { return t.isTopic() || t.is(direction|cause|effect|correlation) })
		if len(denied) == 0 {
			// All that "were not significant" denies is a word that is no topic.
			denied = w[i+1:].where(func(t token) bool { return !t.is(filler | auxiliary | punctuation) })
		}
		if len(denied) == 0 {
			continue
		}
		said := slices.ContainsFunc(other, func(o token) bool {
			return o.stem == denied[0].stem || o.is(denied[0].class&(direction|cause|effect|correlation))
		})
		switch {
		case t.is(condition):
			said = said && !other.has(negation) && slices.ContainsFunc(other, func(o token) bool { return o.text == "with" })
		case !said:
			// "Has no effect on sleep" denies "improves sleep".
			said = len(denied) > 1 && denied[1:].topics().within(other.topics()) == 1 && denied[0].is(cause|effect|correlation)
		}
		if said {
			found = append(found, t)
		}
	}
	return found
}

// turned finds a direction that was reversed by its word, or by an exchange of the two sides, but not by both.
func (p pair) turned() []change {
	was, now := p.was.sides(), p.now.sides()
	exchanged := was.crosses(now)
	opposed := p.opposed()
	if exchanged && was.compares && now.compares && opposed || !exchanged && !opposed {
		return nil
	}
	if !exchanged {
		return []change{{DirectionFlipped, p.was.of(direction), p.now.of(direction)}}
	}
	return when(was.compares == now.compares, DirectionFlipped, was.marks(), now.marks())
}

// opposed reports whether the words of direction point opposite ways about one thing.
func (p pair) opposed() bool {
	was, now := p.was.of(direction), p.now.of(direction)
	if len(was) == 0 || len(now) == 0 {
		return false
	}
	comparesBoth := p.was.has(comparator|contest) && p.now.has(comparator|contest) && p.overlap() == 1
	if !comparesBoth && (!p.was.measures(p.nowTopics) || !p.now.measures(p.wasTopics)) {
		return false
	}
	// "Improves" and "lowers" agree about pain, and disagree about accuracy.
	mixed := was.has(better|worse) != now.has(better|worse)
	wasSigns, nowSigns := p.was.signs(mixed), p.now.signs(mixed)
	if len(wasSigns) == len(nowSigns) {
		// "More of A, less of B" says the same as "less of A, more of B".
		return product(wasSigns) != product(nowSigns)
	}
	return !slices.ContainsFunc(wasSigns, func(sign int) bool { return slices.Contains(nowSigns, sign) })
}

// measures reports whether the thing that last goes up or down is among the topics, or is not named.
func (w words) measures(topics stems) bool {
	last := len(w) - 1
	for !w[last].is(direction) {
		last--
	}
	_, object := w.phraseAt(last)
	return len(object) == 0 || object.within(topics) >= 0.5
}

func (w words) signs(asMerit bool) (signs []int) {
	ill := slices.ContainsFunc(w, func(t token) bool { return vocabulary.ills[t.stem] })
	for _, t := range w.of(direction) {
		sign := 1
		if t.is(down | worse) {
			sign = -1
		}
		if asMerit && ill && t.is(up|down) {
			sign = -sign
		}
		signs = append(signs, sign)
	}
	return signs
}

func product(signs []int) int {
	all := 1
	for _, sign := range signs {
		all *= sign
	}
	return all
}

// sides are the two things that a clause compares, or its cause and effect.
type sides struct {
	first, second words
	compares      bool
}

func (w words) sides() sides {
	for _, pivot := range []class{contest, comparator, cause, effect} {
		at := w.index(pivot)
		if at < 0 || pivot == effect && w.has(correlation) {
			continue
		}
		s := sides{w[:at], w[at+1:], pivot == contest || pivot == comparator}
		if comma := slices.IndexFunc(s.second, func(t token) bool { return t.text == "," }); at == 0 && comma >= 0 {
			// "Compared with B, A is better."
			s.first, s.second = s.second[comma:], s.second[:comma]
		}
		passive := w.at(at+1).text == "by" && !w.at(at+2).is(numeral|bound)
		if passive || w[at:at+1].holds("due_to", "because_of", "results_from", "resulted_from", "stems_from") {
			s.first, s.second = s.second, s.first
		}
		return s
	}
	return sides{}
}

// crosses reports whether words went from each side to the other, and the two things did not stay put.
func (s sides) crosses(other sides) bool {
	first, second := s.first.topics(), s.second.topics()
	otherFirst, otherSecond := other.first.topics(), other.second.topics()
	moved := func(from, notFrom, to, notTo stems) (n int) {
		for stem := range from {
			if !notFrom[stem] && to[stem] && !notTo[stem] {
				n++
			}
		}
		return n
	}
	return moved(first, second, otherSecond, otherFirst) > 0 && moved(second, first, otherFirst, otherSecond) > 0
}

// marks returns the words from one side to the other, as one token.
func (s sides) marks() words {
	topics := slices.Concat(s.first, s.second).where(token.isTopic)
	all := topics[0]
	for _, t := range topics {
		all.Range = Range{Start: min(all.Start, t.Start), End: max(all.End, t.End)}
	}
	return words{all}
}

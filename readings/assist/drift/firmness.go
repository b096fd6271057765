package drift

import "slices"

// Link is the kind of relation that a text asserts.
type Link int

// The kinds of link, weakest first.
const (
	NoLink Link = iota
	Correlational
	HedgedCausal
	Causal
)

// Firmness is how strongly one text speaks.
type Firmness struct {
	Link   Link
	Hedged bool
}

// FirmnessOf gives the two readings of a text on which most flags rest, so that they can be measured alone.
func FirmnessOf(text string) Firmness {
	w := slices.Concat(sentencesOf(text)...)
	return Firmness{Link: w.linkChances().likeliest(), Hedged: w.has(hedge | frame)}
}

// link goes by the word lists alone.
func (w words) link() Link {
	switch {
	// In "linked to reduced risk" the verb of effect is part of what is correlated.
	case w.has(correlation) && !w.has(cause) && (!w.has(effect) || w.index(correlation) < w.index(effect) || !w.hedgesEffect()):
		return Correlational
	case !w.has(cause | effect):
		return NoLink
	case w.has(hedge | ability):
		return HedgedCausal
	}
	return Causal
}

// hedgesEffect finds "may reduce", in which the word of effect is surely a verb.
func (w words) hedgesEffect() bool {
	for i, t := range w {
		if t.is(effect) && w.at(i-1).is(hedge) {
			return true
		}
	}
	return false
}

// firmness compares how strongly the two speak. Where the restatement keeps to the original's words, the words that
// changed tell. Where it does not, a hedge or a verb may belong to another clause, so the model reads each sentence whole.
func (p pair) firmness() []change {
	if p.near() {
		return slices.Concat(p.causes(), p.hedges())
	}
	if shift := p.shift(); len(shift) > 0 || p.was.assertsLink() && p.now.assertsLink() {
		return shift
	}
	return p.hedges()
}

func (p pair) causes() []change {
	was, now := p.was.link(), p.now.link()
	return slices.Concat(
		when(was == Correlational && now > Correlational, CorrelationToCause, p.was.of(correlation), p.now.of(cause|effect)),
		when(was > Correlational && now == Correlational, CauseToCorrelation, p.was.of(cause|effect), p.now.of(correlation)))
}

func (p pair) goals() []change {
	at := p.was.index(goal)
	if at < 0 || p.now.has(goal|hedge) {
		return nil
	}
	// The restatement must tell what was aimed at, and not what was found before it or after.
	aimed := p.was[at:].clauses()[0]
	others := slices.Concat(p.was[:at], p.was[at+len(aimed):])
	told := p.nowTopics.shared(aimed.topics())
	return when(told > 0 && told >= p.nowTopics.shared(others.topics()) && p.overlap() >= 0.4, GoalAsResult, p.was.of(goal), p.now.of(cause|effect|contest))
}

func (p pair) hedges() []change {
	was := p.restated()
	dropped := was.of(hedge)
	if p.near() {
		// A free restatement has its own way to say "the results suggest".
		dropped = was.of(hedge | frame | ability).where(func(t token) bool { return !t.is(filler) })
	}
	if p.now.has(hedge|goal|ability) || p.now.has(frame) && p.near() {
		dropped = nil
	}
	if !p.now.has(diminisher) && (p.near() || p.now.has(intensifier)) {
		dropped = append(dropped, was.of(diminisher)...)
	}
	added := p.now.of(hedge)
	if p.near() {
		added = p.now.of(hedge | diminisher)
	}
	if p.near() && p.was.has(proof) {
		added = append(added, p.now.of(frame).where(func(t token) bool { return !t.is(filler) })...)
	}
	wasHedged := p.was.has(hedge|goal|diminisher|ability) || p.was.has(frame) && p.near()
	return slices.Concat(
		when(len(dropped) > 0, HedgeDropped, dropped, nil),
		when(len(added) > 0 && !wasHedged, HedgeAdded, nil, added))
}

// restated leaves out the original's clauses on which the restatement does not touch.
func (p pair) restated() (kept words) {
	for _, clause := range p.was.clauses() {
		if topics := clause.topics(); len(topics) < 2 || topics.shared(p.nowTopics) > 0 {
			kept = append(kept, clause...)
		}
	}
	return kept
}

func (p pair) intensifiers() []change {
	// "Significantly" is mostly a word of statistics. A test bears it out, and it bears out only the mildest others.
	tested := p.was.holds("significantly", "significant", "p", "ci")
	added := p.now.of(intensifier).where(func(t token) bool { return !tested || !t.is(sizeable) })
	stressed := slices.ContainsFunc(p.was, func(t token) bool { return t.is(intensifier) && t.text != "significantly" })
	return when(len(added) > 0 && !stressed, IntensifierAdded, nil, added)
}

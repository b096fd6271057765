package drift

import (
	"maps"
	"slices"

	"stemma/segment/english"
)

// pair is a sentence of the restatement, now, with what it restates, was.
type pair struct {
	was, now             words
	wasTopics, nowTopics stems
	// whole is all of the original.
	whole []words
}

func newPair(was, now words) pair {
	was, now = was.withDenialsOf(now), now.withDenialsOf(was)
	return pair{was: was, now: now, wasTopics: was.topics(), nowTopics: now.topics()}
}

// align picks the original's closest sentence, and a second if that accounts for two more topic words.
func align(original []words, restated words) pair {
	var was words
	wanted := restated.topics()
	if i := closest(original, restated, wanted); i >= 0 {
		was = original[i]
		taken := was.topics()
		maps.DeleteFunc(wanted, func(stem string, _ bool) bool { return taken[stem] })
		if second := original[closest(original, restated, wanted)]; wanted.shared(second.topics()) >= 2 {
			was = slices.Concat(was, words{{class: punctuation, text: ";"}}, second)
		}
	}
	p := newPair(was, restated)
	p.whole = original
	return p
}

// closest returns the index of the candidate with most of the wanted topics. Ties go to the one most like to in its other words.
func closest(candidates []words, to words, wanted stems) int {
	written := stems{}
	for _, t := range to {
		written[t.text] = true
	}
	best, most := -1, -1.0
	for i, candidate := range candidates {
		same := len(candidate.where(func(t token) bool { return written[t.text] }))
		score := float64(wanted.shared(candidate.topics())) + float64(same)/float64(len(candidate)+len(to)+1)
		if score > most {
			best, most = i, score
		}
	}
	return best
}

// withDenialsOf reads "unsafe" as "not safe" where the other sentence says "safe".
func (w words) withDenialsOf(other words) (read words) {
	known := map[string]token{}
	for _, t := range other {
		known[t.stem] = t
	}
	for _, t := range w {
		if _, both := known[t.stem]; !both && !t.is(noDenial) {
			for _, bare := range deniedBy(t.text) {
				if root, ok := known[stemOf(bare)]; ok {
					read = append(read, token{Range: t.Range, class: negation})
					t.stem, t.class = root.stem, root.class
					break
				}
			}
		}
		read = append(read, t)
	}
	return read
}

// deniedBy lists the words of which one may be the denial.
func deniedBy(word string) []string {
	if opposite, ok := vocabulary.denied[word]; ok {
		return []string{opposite}
	}
	return english.WithoutNegatingPrefix(word)
}

// overlap is the share of the shorter side's topics that the other has too.
func (p pair) overlap() float64 {
	return max(p.nowTopics.within(p.wasTopics), p.wasTopics.within(p.nowTopics))
}

func (p pair) identical() bool {
	return slices.EqualFunc(p.was, p.now, func(a, b token) bool {
		return a.text == b.text && (a.amount == nil || b.amount != nil && a.amount.Unit == b.amount.Unit)
	})
}

// related reports whether the two speak of one thing, so that their firmness can be compared.
func (p pair) related() bool {
	shared := p.nowTopics.shared(p.wasTopics)
	bare := len(p.was) > 0 && len(p.wasTopics)+len(p.nowTopics) == 0
	return bare || shared >= 2 && p.overlap() >= 0.2 || p.overlap() > 0.5 || shared == 1 && p.was.has(correlation|cause|effect) && p.now.has(correlation|cause|effect)
}

// touches reports whether the two share a topic. A press release often keeps no more of its paper's words.
func (p pair) touches() bool { return p.nowTopics.shared(p.wasTopics) > 0 }

// alike reports whether the two share enough to be taken for one statement.
func (p pair) alike() bool {
	onlyIn := func(w words, other stems) bool {
		return slices.ContainsFunc(w, func(t token) bool { return t.class == name && !other[t.stem] })
	}
	renamed := onlyIn(p.was, p.nowTopics) && onlyIn(p.now, p.wasTopics)
	return p.identical() || !renamed && p.overlap() >= 0.5 && (p.nowTopics.shared(p.wasTopics) >= 2 || p.overlap() == 1)
}

// near reports whether the restatement keeps to the original's words. Only then does a missing word tell.
func (p pair) near() bool { return p.nowTopics.within(p.wasTopics) >= 0.65 || len(p.nowTopics) == 0 }

func (p pair) changes() []change {
	if p.identical() {
		return nil
	}
	return slices.Concat(p.reversals(), p.numbers(), p.firmness(), p.goals(), p.scope(), p.omissions(), p.intensifiers())
}

// when returns one change, or none.
func when(found bool, kind Kind, was, now words) []change {
	if !found {
		return nil
	}
	return []change{{kind, was, now}}
}

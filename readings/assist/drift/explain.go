package drift

import (
	"math"
	"slices"
	"strings"

	"stemma/segment/english"
)

// difference is the words of each text that no rule accounts for.
type difference struct{ was, now words }

// explain reports whether every difference between two texts is harmless. If not, it gives the first that may not be.
// The restatement's sentences must say what the original's do, in their order, and leave out only separate findings.
func explain(original, restatement []words) (left difference, explained bool) {
	if len(restatement) == 0 || len(original) == 0 {
		return difference{slices.Concat(original...), slices.Concat(restatement...)}, false
	}
	var omitted []words
	told, now := 0, termsOf(restatement[0]).rewritings()
	for _, sentence := range original {
		if told == len(restatement) || !termsOf(sentence).isToldBy(now) {
			omitted = append(omitted, sentence)
		} else if told++; told < len(restatement) {
			now = termsOf(restatement[told]).rewritings()
		}
	}
	if told < len(restatement) {
		if i := closest(omitted, restatement[told], restatement[told].topics()); i >= 0 {
			return differenceOf(termsOf(omitted[i]), now[0]), false
		}
		return difference{now: restatement[told]}, false
	}
	kept := slices.Concat(restatement...)
	topics, leans := kept.topics(), kept.refers()
	for _, sentence := range omitted {
		if leans || !sentence.standsApart(topics) {
			return difference{was: sentence}, false
		}
	}
	return difference{}, true
}

func (w words) refers() bool {
	rest, _ := w.withoutReport()
	return slices.ContainsFunc(rest, func(t token) bool { return referringWords[t.text] })
}

// standsApart reports whether a sentence is a finding about something else, and so no reservation about the topics.
func (w words) standsApart(topics stems) bool {
	verb := w.index(effect | cause | correlation | contest)
	if verb < 1 || w.refers() || w.has(turn|negation|condition|animal) {
		return false
	}
	object := w[verb+1:].topics()
	return len(object) > 0 && object.shared(topics) == 0 && w[:verb].topics().shared(topics) == 0
}

func (s terms) isToldBy(restatements []terms) bool {
	for _, kept := range append(s.abridgements(), s) {
		for _, was := range kept.rewritings() {
			if slices.ContainsFunc(restatements, was.says) {
				return true
			}
		}
	}
	return false
}

// says reports whether two sentences say something, and match from end to end.
func (s terms) says(now terms) bool {
	was, now := s.unmatched(now)
	return len(s) > 0 && len(was)+len(now) == 0
}

// unmatched returns each sentence from the first place where they differ by more than a harmless turn of phrase.
func (s terms) unmatched(now terms) (terms, terms) {
	// "Did not reach 72%" says nothing of "over 70%".
	exact := s.has(negation | condition)
	isComma := func(t term) bool { return t.key == "," }
	for was, before := s, ""; ; {
		i, j := step(was, now, before, exact)
		switch {
		case i+j > 0:
			before = was[i-1].key
		case isComma(was.at(0)) && !opensAside(was.at(1)):
			i = 1
		case isComma(now.at(0)) && !opensAside(now.at(1)):
			j = 1
		default:
			return was, now
		}
		was, now = was[i:], now[j:]
	}
}

// opensAside finds where a comma matters: "patients, who smoked" are all of them, and "patients who smoked" are some.
func opensAside(t term) bool { return t.key == "who" || t.key == "which" }

// step returns how many terms at the start of each side say the same, or zeros.
func step(was, now terms, before string, exact bool) (int, int) {
	if len(was) == 0 || len(now) == 0 {
		return 0, 0
	}
	if i, j := sameAmount(was, now, before, exact); i > 0 {
		return i, j
	}
	if was[0].matches(now[0]) {
		return 1, 1
	}
	for _, turn := range []func(a, b terms) (int, int){ofPhrase, prefixedDenial} {
		if i, j := turn(was, now); i > 0 {
			return i, j
		}
		if j, i := turn(now, was); i > 0 {
			return i, j
		}
	}
	return 0, 0
}

// matches is false for numbers, which sameAmount compares.
func (t term) matches(other term) bool {
	if t.key != other.key || t.amount != nil || t.is(bound) || t.passive != other.passive {
		return false
	}
	if (t.particular || other.particular) && t.isPlural() != other.isPlural() {
		return false
	}
	return t.article == other.article || t.article == "" || other.article == ""
}

// repeats is matches, with numbers that are the very same.
func (t term) repeats(other term) bool {
	if t.amount != nil && other.amount != nil {
		return isFair(*t.amount, *other.amount, true)
	}
	return t.matches(other) || t.is(bound) && t.text == other.text
}

func (t term) isPlural() bool {
	return strings.HasSuffix(t.text, "s") || slices.Contains([]string{"men", "women", "children", "mice"}, t.text)
}

// ofPhrase matches "growth of ferns" with "fern growth".
func ofPhrase(a, b terms) (int, int) {
	const longest = 4
	of := a[:min(len(a), longest)].index("of")
	// Without an article, the words before "of" may well hold a verb.
	if of < 1 || a[:of].plainFrom(0) < of || of > 1 && a[0].article == "" {
		return 0, 0
	}
	sameKey := func(x, y term) bool { return x.key == y.key }
	for n := 1; n <= longest && a.at(of+n).isPlain() && of+n <= len(b); n++ {
		if slices.EqualFunc(slices.Concat(a[of+1:of+1+n], a[:of]), b[:of+n], sameKey) {
			return of + n + 1, of + n
		}
	}
	return 0, 0
}

// prefixedDenial matches "not safe" with "unsafe". Prefixes such as "dis" and "mis" say more than "not".
func prefixedDenial(a, b terms) (int, int) {
	prefix, cut := strings.CutSuffix(b[0].text, a.at(1).text)
	// Before a verb, as in "unlock", they undo it.
	isAdjective := a.at(1).afterBe && b[0].afterBe && !b[0].is(noDenial)
	if a[0].key == "not" && cut && isAdjective && slices.Contains([]string{"un", "in", "non"}, prefix) {
		return 2, 1
	}
	return 0, 0
}

// sameAmount matches two quantities, or one with the two from which it follows.
func sameAmount(was, now terms, before string, exact bool) (int, int) {
	if was[0].key == "from" && was.at(2).key == "to" && now[0].key == "by" && (before == "increase" || before == "decrease") {
		if told, n := now[1:].amount(); n > 0 && isChange(was.at(1).amount, was.at(3).amount, told, before == "increase") {
			return 4, n + 1
		}
	}
	given, i := was.amount()
	told, j := now.amount()
	if before == "increase" || before == "decrease" {
		given, i = was.change()
		told, j = now.change()
		before = "by"
	}
	if i == 0 || j == 0 || was[i-1].class&(effect|direction) != now[j-1].class&(effect|direction) {
		return 0, 0
	}
	isBare := given.Dimension == "" && told.Dimension == english.Percent
	switch whole := was.at(i + 1).amount; {
	case isBare && was.at(i).key == "of" && whole != nil && whole.Dimension == "" && whole.Bound == "":
		given.Value, given.Unit, i = 100*given.Value/whole.Value, told.Unit, i+2
	case isBare && given.Step < 1 && math.Abs(given.Value) < 1 && before != "by" && !was.at(i).isPlain():
		// A rise "by 0.12" may be in points or in per cent.
		given.Value, given.Unit = 100*given.Value, told.Unit
	}
	// An unlisted unit keeps its case too.
	if a, b := was.at(i), now.at(j); a.text == b.text && a.written != b.written && !a.joins() || !isFair(given, told, exact) {
		return 0, 0
	}
	return i, j
}

// amount reads the quantity with which some terms begin, and its length with its bound.
func (s terms) amount() (english.Quantity, int) {
	at := 0
	if s.at(0).is(bound) {
		at = 1
	}
	if s.at(at).amount == nil {
		return english.Quantity{}, 0
	}
	return *s[at].amount, at + 1
}

// change reads the amount of "rose by 5%" and "rose 5%" alike.
func (s terms) change() (english.Quantity, int) {
	if by, n := s[1:].amount(); s[0].key == "by" && by.IsRelative() {
		return by, n + 1
	}
	return s.amount()
}

func isChange(from, to *english.Quantity, told english.Quantity, rises bool) bool {
	if from == nil || to == nil || from.Unit != to.Unit || to.Value > from.Value != rises {
		return false
	}
	gap := english.Quantity{Value: math.Abs(to.Value - from.Value), Unit: from.Unit}
	if told.Dimension == english.Percent {
		gap.Value, gap.Unit = 100*gap.Value/from.Value, told.Unit
	} else if from.Dimension == english.Percent {
		gap.Dimension = english.Points
	}
	return isFair(gap, told, false)
}

// isFair reports whether told follows from given: the same amount in any unit, rounded, or with a bound that it keeps.
func isFair(given, told english.Quantity, exact bool) bool {
	given, converts := given.In(told.Unit)
	switch {
	case !converts:
		return false
	case told.Equals(given.Value):
		return told.Bound == given.Bound || given.Bound == "" && told.Bound == english.About && !exact
	case exact, given.Bound != "", given.IsYear && told.IsYear:
		return false
	}
	gap := math.Abs(told.Value - given.Value)
	relative := gap / math.Abs(given.Value)
	switch told.Bound {
	case english.About:
		return relative <= 0.05
	case english.Above:
		return told.Value < given.Value && relative <= 0.1
	case english.Below, english.Nearly:
		return told.Value > given.Value && relative <= 0.1
	case english.AtLeast, english.AtMost:
		return false
	}
	if told.Notation == english.AsRatio {
		return relative <= 0.025
	}
	// Rounding keeps two digits, and does not reach "all" or "no change".
	return gap <= english.HalfStep*told.Step && math.Abs(told.Value) >= 10*told.Step && told.Value != 1 && (told.Value != 100 || !told.IsPercentage())
}

// differing leaves out what two sentences share at either end.
func (s terms) differing(other terms) (was, now terms) {
	was, now = s.unmatched(other)
	for len(was) > 0 && len(now) > 0 && was[len(was)-1].repeats(now[len(now)-1]) {
		was, now = was[:len(was)-1], now[:len(now)-1]
	}
	return was, now
}

func differenceOf(was, now terms) difference {
	was, now = was.differing(now)
	whole := func(s terms) words {
		if len(s) == 0 {
			return nil
		}
		return words{s.tokens().joined(0)}
	}
	return difference{whole(was), whole(now)}
}

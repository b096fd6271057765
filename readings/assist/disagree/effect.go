package disagree

import (
	"regexp"
	"slices"
	"strings"

	"stemma/readings/assist/general"
	"stemma/segment/english"
)

// effect is a general.Effect in stems.
type effect struct {
	general.Effect
	// head is the noun that says what kind of thing the cause is, and rivalHead the same of the rival.
	head, rivalHead       string
	cause, outcome, rival []string
	// overall says that the outcome is how well the thing does, perhaps at something.
	overall bool
	// dosed says that the cause is more of something. Less of it is read as more, with the way turned.
	dosed bool
}

func stems(words string) []string {
	return slices.Compact(slices.Sorted(slices.Values(stemsInOrder(words, nil))))
}

var (
	small = stems(strings.Join(english.List("common", "function-word"), " "))
	// filler names no thing: an "ensemble method" is an ensemble.
	filler = append(stems("method approach framework protocol system strategy technique setting existing previous certain some overall task "+
		"using use having adding applying simple general all other it"), small...)
	// merit is what any method is meant to raise, and control what any is first compared with.
	merit   = stems("performance accuracy results effectiveness ability capability")
	control = stems("baseline single individual direct placebo control usual")

	more      = regexp.MustCompile(`^(?:having |using |adding )?(?:(?:increasing|raising|a (?:larger|higher|greater)) (?:the )?(?:number of )?|the number of |more |additional )`)
	less      = regexp.MustCompile(`^(?:having |using )?(?:(?:decreasing|reducing|lowering|removing|eliminating|a (?:smaller|lower)) (?:the )?(?:number of )?|fewer |less )`)
	qualifier = regexp.MustCompile(`(?:^|,? )(?:with|in|on|at|for|before|after|that|which|when|under|among|across|during|over|by|as|using|composed|based|and (?:brings|\w+s) (?:an?|the))\b.*`)
	// condition matches a finding that is confined to one setting, or so worded that its cause cannot be told.
	condition = regexp.MustCompile(`^(?:in|on|for|with|under|when|at|among) `)
)

func stemsInOrder(words string, without []string) (all []string) {
	for _, word := range english.Words(words) {
		stem := english.Stem(word)
		// The stemmer makes one word of "trainer" and "training".
		if singular := strings.TrimSuffix(word, "s"); strings.HasSuffix(singular, "er") {
			stem = singular
		}
		if !slices.Contains(without, stem) {
			all = append(all, stem)
		}
	}
	return all
}

// thing gives the stems of a noun phrase without what qualifies it, and its head.
func thing(phrase string) (all []string, head string) {
	if first, rest, _ := strings.Cut(phrase, " "); first == "using" {
		phrase = rest
	}
	phrase = qualifier.ReplaceAllString(phrase, "")
	before, _, _ := strings.Cut(phrase, " of ")
	if own := stemsInOrder(before, filler); len(own) > 0 {
		head = own[len(own)-1]
	}
	return stemsInOrder(phrase, filler), head
}

func effectOf(wording string) (effect, bool) {
	read, found := general.EffectOf(wording)
	e, cause := effect{Effect: read}, read.Cause
	if dose := less.FindString(cause); dose != "" {
		cause, e.dosed, e.Way = cause[len(dose):], true, -e.Way
	} else if dose := more.FindString(cause); dose != "" {
		cause, e.dosed = cause[len(dose):], true
	}
	e.cause, e.head = thing(cause)
	e.rival, e.rivalHead = thing(e.Rival)
	var kind string
	e.outcome, kind = thing(e.Outcome)
	if e.overall = slices.Contains(merit, kind) || e.Valued && kind == ""; e.overall {
		e.outcome, e.Valued = slices.DeleteFunc(e.outcome, func(stem string) bool { return slices.Contains(merit, stem) }), true
	}
	// "Reduces it" tells no outcome, and "beats the others" no rival.
	told := (e.Valued || len(e.outcome) > 0) && (e.Rival == "" || len(e.rival) > 0)
	return e, found && told && e.head != "" && !slices.Contains(merit, e.head) && !condition.MatchString(cause)
}

// heads are those under which a finding that opposes this one may be filed.
func (e effect) heads() []string {
	if e.rivalHead == "" || e.rivalHead == e.head {
		return []string{e.head}
	}
	return []string{e.head, e.rivalHead}
}

func within(some, all []string) bool {
	return !slices.ContainsFunc(some, func(stem string) bool { return !slices.Contains(all, stem) })
}

// alike reports whether one thing is the other, or a kind of it. Two kinds of one thing are not alike.
func alike(a, b []string) bool {
	return len(a) > 0 && len(b) > 0 && (within(a, b) || within(b, a))
}

// opposes reports whether two effects of one cause on one outcome cannot both hold in general.
func (e effect) opposes(other effect) bool {
	way, same := e.wayOf(other)
	return same && e.contradicts(way, other.Denied)
}

// echoes reports whether two effects of one cause on one outcome go together.
func (e effect) echoes(other effect) bool {
	way, same := e.wayOf(other)
	return same && !e.contradicts(way, other.Denied)
}

// wayOf gives another effect's way in this one's terms, if the two are about the same things.
func (e effect) wayOf(other effect) (way int, same bool) {
	// "Improves pain" and "reduces pain" agree, though their ways differ.
	unlikeVerbs := e.Valued != other.Valued && e.Way != 0 && other.Way != 0
	if e.dosed != other.dosed || unlikeVerbs || !e.sameOutcome(other) {
		return 0, false
	}
	if e.head == other.head {
		return other.Way, alike(e.cause, other.cause) && e.sameRival(other)
	}
	return -other.Way, alike(e.cause, other.rival) && alike(e.rival, other.cause)
}

func (e effect) sameOutcome(other effect) bool {
	return alike(e.outcome, other.outcome) || e.overall && other.overall && min(len(e.outcome), len(other.outcome)) == 0
}

func (e effect) sameRival(other effect) bool {
	return alike(e.rival, other.rival) || e.againstControl() && other.againstControl()
}

// againstControl reports whether the cause is only compared with doing without it.
func (e effect) againstControl() bool {
	return len(e.rival) == 0 || slices.ContainsFunc(stems(e.Rival), func(stem string) bool { return slices.Contains(control, stem) })
}

// contradicts holds for up against down, and for a way against its denial. "Does not help" and "harms" agree.
func (e effect) contradicts(way int, denied bool) bool {
	if !e.Denied && !denied {
		return e.Way == -way
	}
	return e.Denied != denied && e.Way != -way
}

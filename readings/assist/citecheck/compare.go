package citecheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stemma/readings/assist/drift"
	"stemma/segment"
)

// comparison is what some citing words come to beside the work, by words alone.
type comparison struct {
	// Finding is the work's sentence that the words were set beside, or nil. Close says that it is the one
	// that they restate. Otherwise it is a reservation that they pass over.
	Finding *segment.Anchor
	Close   bool
	// The flags' ranges count in the finding and in the citing words.
	drift.Result
}

const (
	// candidates is how far down the ranking a match is looked for.
	candidates = 10
	// A close match has this share of the citing words' terms, and at least this many.
	closeShare, closeTerms = 0.5, 3
	// flagShare is the share below which two sentences differ in so much that single words tell nothing.
	flagShare = 0.65
	// touchShare is enough to set words that insist beside a sentence that merely softens.
	touchShare = 0.33
	// headlineLead is the share by which another sentence must be closer than a headline, to be preferred.
	headlineLead = 0.15
)

func unclear() drift.Result { return drift.Result{Fidelity: drift.Unclear, Flags: []drift.Flag{}} }

// compareWords compares the words in which a finding is attributed to the work with what the work says.
func (w *Work) compareWords(words string) comparison {
	terms := phrasingOf(words).terms
	check, matches := comparison{Result: unclear()}, w.matches(terms)
	if len(matches) > 0 {
		check = compare(matches, words, distinct(terms))
	}
	if len(check.Flags) > 0 && (check.Fidelity != drift.Strengthened || !matches[0].is(undercuts)) {
		return check
	}
	if reservation, flag := w.passedOver(words, distinct(terms), matches); reservation != nil {
		return comparison{
			Finding: &reservation.place, Close: slices.Contains(matches, reservation),
			Result: drift.Result{Fidelity: drift.Strengthened, Flags: []drift.Flag{flag}},
		}
	}
	return check
}

func (s *statement) shares(terms []string) (n int) {
	for _, term := range terms {
		if slices.Contains(s.terms, term) {
			n++
		}
	}
	return n
}

func (s *statement) covers(terms []string) float64 {
	return float64(s.shares(terms)) / float64(max(len(terms), 1))
}

// matches lists the findings that are close to some terms, the closest first.
func (w *Work) matches(terms []string) []*statement {
	found := slices.DeleteFunc(w.rank(terms), func(s *statement) bool { return !s.isFinding() })
	terms = distinct(terms)
	var near []*statement
	for i, s := range found {
		if (i < candidates || s.headline) && s.covers(terms) >= closeShare && s.shares(terms) >= max(2, min(closeTerms, len(terms))) {
			near = append(near, s)
		}
	}
	closeness := func(s *statement) float64 {
		if s.headline {
			return s.covers(terms) + headlineLead
		}
		return s.covers(terms)
	}
	slices.SortStableFunc(near, func(a, b *statement) int { return cmp.Compare(closeness(b), closeness(a)) })
	return near
}

// compare sets the words beside their closest match. A work says one thing in several ways, and
// a restatement that raises no flag beside another way, which is about as close, is not flagged.
func compare(matches []*statement, words string, terms []string) comparison {
	best := comparison{Finding: &matches[0].place, Close: true, Result: drift.Compare(matches[0].words, words)}
	if len(best.Flags) == 0 {
		return best
	}
	for _, s := range matches[1:] {
		if s.shares(terms) >= matches[0].shares(terms)-1 {
			if result := drift.Compare(s.words, words); result.Alike && len(result.Flags) == 0 && !matches[0].is(undercuts) {
				return comparison{Finding: &s.place, Close: true, Result: result}
			}
		}
	}
	if best.Flags = slices.DeleteFunc(best.Flags, abridges); len(best.Flags) == 0 || matches[0].covers(terms) < flagShare || !matches[0].isStressed() {
		best.Result = unclear()
	}
	return best
}

// abridges finds a flag for no more than what every citation does: to leave out a phrase such as "on six datasets".
func abridges(flag drift.Flag) bool {
	isOneWord := func(words string) bool { return !strings.Contains(words, " ") }
	return flag.Kind == drift.ComparatorDropped ||
		flag.Kind == drift.ScopeWidened && len(flag.Restatement) == 0 && !slices.ContainsFunc(flag.OriginalWords, isOneWord)
}

// passedOver finds a headline or a limit whose reservation the words leave out. An overstatement often shares few
// words with what it overstates, so words that insist need only touch on its subject. Others must be mostly about it.
func (w *Work) passedOver(words string, terms []string, matches []*statement) (*statement, drift.Flag) {
	stress, own := drift.StressOf(words), phrasingOf(words)
	if stress.Guarded || own.is(undercuts|softens|lacks) {
		return nil, drift.Flag{}
	}
	insists := w.insistsAlone(stress, matches)
	var found *statement
	most := 0
	for _, s := range slices.Concat(w.headlines, w.limits) {
		shared := s.shares(terms)
		touches := insists && (shared >= 2 && s.covers(terms) >= touchShare || shared >= 1 && s.headline && s.is(undercuts) && w.isAbout(terms))
		restates := s.is(undercuts) && s.headline && shared >= 2 && s.covers(terms) >= closeShare && (len(matches) == 0 || matches[0] == s)
		// To take a result back weighs more than to soften it, however many words are shared.
		weight := shared
		if s.is(undercuts) {
			weight += len(terms)
		}
		if s.is(undercuts|softens) && (touches || restates) && weight > most {
			found, most = s, weight
		}
	}
	if found == nil {
		return nil, drift.Flag{}
	} else if !insists {
		stress = drift.Stress{Insists: []drift.Range{}, Words: []string{}}
	}
	return found, flagOf(found, stress)
}

// insistsAlone reports whether the words insist where the work does not: neither in a sentence
// that is close to them, nor with the same word in a headline.
func (w *Work) insistsAlone(stress drift.Stress, matches []*statement) bool {
	for _, s := range slices.Concat(matches, w.headlines) {
		for _, theirs := range drift.StressOf(s.words).Words {
			if slices.Contains(matches, s) || slices.ContainsFunc(stress.Words, func(ours string) bool { return strings.EqualFold(ours, theirs) }) {
				return false
			}
		}
	}
	return len(stress.Words) > 0
}

// isAbout reports whether the headlines, taken together, speak of what some terms do.
func (w *Work) isAbout(terms []string) bool {
	all := &statement{}
	for _, s := range w.headlines {
		all.terms = append(all.terms, s.terms...)
	}
	return all.shares(terms) >= 2
}

func flagOf(reservation *statement, stress drift.Stress) drift.Flag {
	flag := drift.Flag{Kind: drift.HedgeDropped, Original: reservation.undercut, Restatement: stress.Insists, RestatementWords: stress.Words}
	if len(flag.Original) == 0 {
		flag.Original = reservation.softened
	}
	for _, r := range flag.Original {
		flag.OriginalWords = append(flag.OriginalWords, string([]rune(reservation.words)[r.Start:r.End]))
	}
	theirs := strings.Join(flag.OriginalWords, "”, “")
	flag.Reason = fmt.Sprintf("A reservation was dropped: only the original says “%s”.", theirs)
	if len(stress.Words) > 0 {
		flag.Kind = drift.IntensifierAdded
		flag.Reason = fmt.Sprintf("It is firmer than the original: it says “%s” where the original says “%s”.", strings.Join(stress.Words, "”, “"), theirs)
	}
	return flag
}

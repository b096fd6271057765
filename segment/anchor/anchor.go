// Package anchor finds where a quote stands in a text, however it was copied, and says so when the
// words there say something else.
//
// A quote is found only if every letter, digit and sign of it is accounted for. There is no score
// that a small but telling change could slip under; likeness only says where a changed quote stood.
package anchor

import (
	"slices"
	"strings"

	"stemma/segment"
)

// Quote is what someone quoted, with the words around it where they are known.
type Quote struct{ Exact, Prefix, Suffix string }

// Status says what became of a quote.
type Status string

// The statuses.
const (
	Found Status = "found"
	// Changed means that the place is there, but its words say something else.
	Changed Status = "changed"
	// Ambiguous means that several places fit, and the context does not choose.
	Ambiguous Status = "ambiguous"
	Lost      Status = "lost"
)

// Result is where a quote stands.
type Result struct {
	Status Status
	// Anchor is set for Found and Changed. Exact is the source's own words; the caller fills in Text.
	Anchor segment.Anchor
}

// search is the work on one quote.
type search struct {
	*Finder
	quote, prefix, suffix *stream
	exact                 string
	// head and tail are the punctuation around the quote's words.
	head, tail string
}

// Locate finds a quote.
func (f *Finder) Locate(q Quote) Result {
	raw := []rune(strings.TrimSpace(q.Exact))
	s := search{Finder: f, quote: foldQuote(raw), exact: string(raw)}
	if s.quote.len() == 0 {
		return Result{Status: Lost}
	}
	prefix, suffix := []rune(q.Prefix), []rune(q.Suffix)
	s.prefix = foldQuote(prefix[max(0, len(prefix)-longestContext):])
	s.suffix = foldQuote(suffix[:min(len(suffix), longestContext)])
	s.head, s.tail = string(raw[:s.quote.units[0].start]), string(raw[s.quote.units[s.quote.len()-1].end:])

	places, complete := placesOf(s.quote, f.stream)
	if !complete {
		return Result{Status: Ambiguous}
	}
	if places = s.judge(places); len(places) == 0 {
		places = f.words().near(s.quote)
		for i := range places {
			places[i].altered = true
		}
	}
	return s.resultOf(s.distinct(places))
}

// judge marks the places whose ends change their meaning, and drops those that no anchor can hold.
func (s *search) judge(places []place) (kept []place) {
	const shortestFragment = 16
	text := s.stream
	for _, p := range places {
		splitsWord := !text.units[p.from].is(opensWord) || !text.units[p.to].is(opensWord)
		p.altered = p.altered || text.misleadsAtStart(p.from, s.prefix) || text.misleadsAtEnd(p.to, s.isWhole())
		// A few letters inside another word are no quote of it.
		if splitsWord && !p.altered && s.quote.len() < shortestFragment && s.contextScore(p) < contextMargin {
			continue
		}
		for p.from < p.to && text.units[p.from].start < 0 {
			p.from++
		}
		for p.from < p.to && text.units[p.to-1].start < 0 {
			p.to--
		}
		if p.from < p.to {
			kept = append(kept, p)
		}
	}
	return kept
}

// isWhole reports whether the quote ends as a sentence does.
func (s *search) isWhole() bool {
	return strings.ContainsAny(s.tail, ".!?。") && strings.Count(s.tail, ".") < 3
}

// distinct keeps one of the readings of each place: with a cut the shortest, and otherwise the first found.
func (s *search) distinct(places []place) (kept []place) {
	hasCut := slices.ContainsFunc(s.quote.units, func(u unit) bool { return u.is(afterCut) })
	byEnd, byStart := map[int]int{}, map[int]bool{}
	for _, p := range places {
		at, known := byEnd[p.to]
		switch {
		case !known && !byStart[p.from]:
			byEnd[p.to], byStart[p.from] = len(kept), true
			kept = append(kept, p)
		case known && hasCut && p.from > kept[at].from && (!p.recited || kept[at].recited) && s.contextScore(p) >= s.contextScore(kept[at]):
			kept[at] = p
		}
	}
	return kept
}

func (s *search) resultOf(places []place) Result {
	switch places = s.choose(places); {
	case len(places) == 0:
		return Result{Status: Lost}
	case len(places) > 1:
		return Result{Status: Ambiguous}
	case places[0].altered:
		return Result{Changed, s.anchor(places[0])}
	default:
		return Result{Found, s.anchor(places[0])}
	}
}

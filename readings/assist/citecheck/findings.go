package citecheck

import (
	"cmp"
	"slices"
	"sync"

	"stemma/segment"
)

// Work is a text that is ready for any number of checks. It is safe for concurrent use.
type Work struct {
	text *segment.Text
	// all holds whatever can be shown beside a citing sentence, and statements the sentences in which the work speaks for itself.
	all, statements   []*statement
	headlines, limits []*statement
	names             func() names
	roots             func() map[string]bool
}

// A reader takes in this many sentences beside each attribution.
const mostHeadlines, mostLimits = 4, 3

// Prepare reads a text. Leads are the places of its findings as an extractor ranks them, the weightiest first.
// Only the headlines and the check by words go by them.
// The anchors that come from a Work lack the text's hash.
func Prepare(text *segment.Text, leads []segment.Anchor) *Work {
	w := &Work{text: text, all: statementsOf(text), names: sync.OnceValue(func() names { return namesOf(text) })}
	w.roots = sync.OnceValue(func() map[string]bool { return rootsIn(w.all) })
	w.statements = slices.DeleteFunc(slices.Clone(w.all), func(s *statement) bool {
		return s.borrowed || !slices.Contains(prose, text.Passages[s.passage].Kind) || s.row
	})
	w.weighPriors(text.Facts.Title)
	w.pickHeadlines(leads)
	w.pickLimits()
	return w
}

// Headlines are the work's main findings, in reading order.
func (w *Work) Headlines() []segment.Anchor { return placesOf(w.headlines) }

// Limits are the sentences in which the work says what it does not show, in reading order.
func (w *Work) Limits() []segment.Anchor { return placesOf(w.limits) }

func placesOf(statements []*statement) []segment.Anchor {
	places := make([]segment.Anchor, len(statements))
	for i, s := range statements {
		places[i] = s.place
	}
	return places
}

// pickHeadlines takes the leads, and first any sentence of the abstract that takes back a part of them.
// Before the authors come to their own work, such a sentence tells of the state of the field.
func (w *Work) pickHeadlines(leads []segment.Anchor) {
	begun := false
	for _, s := range w.statements {
		if begun = begun || s.is(abstract) && s.is(we|announces); begun && s.is(abstract) && s.is(undercuts) && !s.is(presents) {
			s.headline = true
			w.headlines = append(w.headlines, s)
		}
	}
	w.headlines = w.headlines[:min(len(w.headlines), mostHeadlines/2)]
	for _, lead := range leads {
		at := slices.IndexFunc(w.statements, func(s *statement) bool {
			return s.place.Passage == lead.Passage && s.place.Start < lead.End && lead.Start < s.place.End
		})
		if at >= 0 && !w.statements[at].headline && !w.statements[at].isPlan() && len(w.headlines) < mostHeadlines {
			w.statements[at].headline = true
			w.headlines = append(w.headlines, w.statements[at])
		}
	}
	w.headlines = w.inOrder(w.headlines)
}

func (w *Work) pickLimits() {
	weight := func(s *statement) (sum int) {
		switch {
		case s.headline || s.is(related):
			return 0
		case s.is(limitsHeading) && (s.is(limits) || s.is(lacks) && !s.is(announces|plans)):
			sum = 3
		case s.is(closing|abstract) && s.is(limits) && s.is(we) && !s.is(presents|result|appendix):
			sum = 1
		default:
			return 0
		}
		if s.is(limits) {
			sum++
		}
		if s.is(we) {
			sum += 2
		}
		if s.is(plans) {
			sum -= 2
		}
		return sum
	}
	found := slices.DeleteFunc(slices.Clone(w.statements), func(s *statement) bool { return weight(s) <= 0 })
	slices.SortStableFunc(found, func(a, b *statement) int { return cmp.Compare(weight(b), weight(a)) })
	w.limits = w.inOrder(found[:min(len(found), mostLimits)])
}

func (w *Work) inOrder(some []*statement) []*statement {
	return slices.DeleteFunc(slices.Clone(w.statements), func(s *statement) bool { return !slices.Contains(some, s) })
}

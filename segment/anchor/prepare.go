package anchor

import (
	"slices"
	"strings"
	"sync"

	"stemma/segment"
)

// Finder locates quotes in one text. It is safe for concurrent use.
type Finder struct {
	text   *segment.Text
	stream *stream
	// words are only needed for a quote that is not found.
	words func() *wordList
}

// Prepare reads a text once, for any number of quotes.
func Prepare(text *segment.Text) *Finder {
	s, size, marksMaths := newStream(), 0, false
	for _, passage := range text.Passages {
		size += len(passage.Text)
		marksMaths = marksMaths || slices.ContainsFunc(passage.Spans, isFormula)
	}
	s.units = make([]unit, 0, size)
	var pending mark
	sections := text.Sections
	for i, passage := range text.Passages {
		for ; len(sections) > 0 && sections[0].Start <= i; sections = sections[1:] {
			s.addHeading(i, sections[0].Number)
			s.addHeading(i, sections[0].Title)
		}
		from := len(s.units)
		if passage.Kind != segment.KindEquation {
			s.addHeading(i, passage.Label)
		}
		pending = s.addPassage(i, passage, pending, marksMaths)
		if passage.Kind == segment.KindEquation {
			s.addHeading(i, passage.Label)
		}
		if interrupts(passage.Kind) {
			s.addDetour(from, detour{kind: skipExtra, to: len(s.units)})
		}
	}
	s.close(pending)
	return &Finder{text: text, stream: s, words: sync.OnceValue(func() *wordList { return listWords(s) })}
}

func isFormula(span segment.Span) bool { return span.Kind == segment.SpanMath }

// interrupts reports whether a passage of this kind can stand in the middle of another's sentence.
func interrupts(kind segment.PassageKind) bool {
	return slices.Contains([]segment.PassageKind{
		segment.KindNote, segment.KindFigure, segment.KindTable, segment.KindEquation, segment.KindListing, segment.KindBox,
	}, kind)
}

// addHeading adds words that a reader sees beside a passage, and that no anchor can point into.
func (s *stream) addHeading(passage int, words string) {
	f := folder{stream: s, raw: []rune(words), passage: int32(passage)}
	f.fold()
	for i := f.first; i < len(s.units); i++ {
		s.units[i].start, s.units[i].end = -1, -1
	}
	s.setAside(f.first, len(s.units), skipExtra)
}

// addPassage gives the marks that its end leaves for the unit after it.
func (s *stream) addPassage(index int, passage segment.Passage, pending mark, marksMaths bool) mark {
	formulas := slices.DeleteFunc(slices.Clone(passage.Spans), func(span segment.Span) bool { return !isFormula(span) })
	f := folder{stream: s, raw: []rune(passage.Text), passage: int32(index), formulas: formulas, pending: pending}
	f.fold()
	f.formulas, f.pending = formulas, 0
	f.findSymbols()
	f.findMarks()
	if !marksMaths {
		f.findDoubles()
	}
	f.formulas = formulas
	for _, span := range passage.Spans {
		f.readSpan(span)
	}
	return f.pending
}

func (f *folder) readSpan(span segment.Span) {
	from, to := f.unitFrom(span.Start), f.unitFrom(span.End)
	switch span.Kind {
	case segment.SpanMath:
		f.mark(from, opensWord|mayJoin)
		f.mark(to, opensWord)
		f.addDetour(to, detour{kind: repeatFormula, to: from})
	case segment.SpanCitation:
		kind := skipCitation
		if written := string(f.raw[span.Start:span.End]); strings.IndexAny(written, "([") > 0 {
			kind = skipDoubtful // Its authors are part of the sentence.
		}
		f.setAside(from, to, kind)
		f.mark(from, opensWord|atCall)
		f.mark(to, opensWord)
	case segment.SpanNoteMark:
		f.mark(from, atCall)
	case segment.SpanSuperscript:
		f.mark(from, opensWord|mayJoin)
		f.findRaised(span.Start, span.End)
	default:
	}
}

func (f *folder) mark(at int, marks mark) {
	if at < len(f.units) {
		f.units[at].marks |= marks
	} else {
		f.pending |= marks
	}
}

package anchor

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"

	"stemma/segment"
	"stemma/segment/english"
)

// stretch is a part of a text, from one point up to another.
type stretch struct{ from, to point }

// SameSentence reports whether the sentences that hold two anchors, each in its finder's text, say the same.
// They may differ as a quote may from its source, and in the numbers by which they point to tables and sections.
func SameSentence(old *Finder, was segment.Anchor, current *Finder, now segment.Anchor) bool {
	before, wasHeld := old.sentencesAround(was)
	after, isHeld := current.sentencesAround(now)
	if !wasHeld || !isHeld {
		return false
	}
	said, says := old.spell(before), current.spell(after)
	if unnumbered(said) == unnumbered(says) {
		return true
	}
	if strings.HasSuffix(said, "?") != strings.HasSuffix(says, "?") {
		return false
	}
	// Formats end sentences and passages at different places, so each is looked for in the other's whole text.
	forth, found := current.over(said, after)
	back, foundBack := old.over(says, before)
	return found && (foundBack || current.standsAlone(forth)) || foundBack && old.standsAlone(back) && !old.addsTo(back, before)
}

// KeepsPassage reports whether the current text has a passage of the old one with nothing changed, dropped or added.
// It may have moved, been split, or been joined to another.
func KeepsPassage(old *Finder, id string, current *Finder) bool {
	index := old.passageIndex(id)
	if index < 0 {
		return false
	}
	passage := old.text.Passages[index]
	sameFigures := func(other segment.Passage) bool {
		return old.text.Format != current.text.Format || slices.Equal(figuresByCell(passage), figuresByCell(other))
	}
	words := unnumbered(passage.Text)
	if slices.ContainsFunc(current.text.Passages, func(other segment.Passage) bool {
		return other.Kind == passage.Kind && unnumbered(other.Text) == words && sameFigures(other)
	}) {
		return true
	}
	return slices.ContainsFunc(current.wholePlaces(passage.Text), func(p place) bool {
		at := current.stretchOf(p)
		first, last := current.text.Passages[at.from.passage], current.text.Passages[at.to.passage]
		if passage.Kind == segment.KindTable && !sameFigures(first) {
			return false
		}
		// What shares a passage with it must have stood beside it before.
		whole := stretch{point{at.from.passage, 0}, point{at.to.passage, len([]rune(last.Text))}}
		if !current.addsTo(p, whole) {
			return true
		}
		_, found := old.over(current.spell(whole), stretch{point{index, 0}, point{index, len([]rune(passage.Text))}})
		return found
	})
}

var (
	pointer = regexp.MustCompile(`\b(Tables?|Figures?|Figs?\.|Sections?|Sec\.|Appendix|Equations?|Eqs?\.|Theorem|Lemma|Algorithm)[\s\x{a0}]+\(?(?:[A-Z]\.?)?\d+(?:\.\d+)*`)
	figure  = regexp.MustCompile(`\d+`)
)

// unnumbered drops the numbers that change when a table or a section is put in elsewhere.
func unnumbered(words string) string { return pointer.ReplaceAllString(words, "$1") }

// figuresByCell lists the digits in each cell of a table, without those of its citation marks. Folding would
// miss a number that moves to the blank cell beside it, and take an interval in brackets for a citation.
func figuresByCell(passage segment.Passage) (cells []string) {
	runes := []rune(passage.Text)
	for _, span := range passage.Spans {
		if span.Kind == segment.SpanCitation {
			clear(runes[span.Start:span.End])
		}
	}
	for _, span := range passage.Spans {
		if span.Kind == segment.SpanCell || span.Kind == segment.SpanHeaderCell {
			cells = append(cells, strings.Join(figure.FindAllString(unnumbered(string(runes[span.Start:span.End])), -1), " "))
		}
	}
	return cells
}

func (f *Finder) passageIndex(id string) int {
	return slices.IndexFunc(f.text.Passages, func(p segment.Passage) bool { return p.ID == id })
}

// sentencesAround widens an anchor to the sentences that it touches.
func (f *Finder) sentencesAround(a segment.Anchor) (whole stretch, ok bool) {
	if !a.HoldsIn(f.text) {
		return whole, false
	}
	whole = stretch{point{f.passageIndex(a.Passage), a.Start}, point{f.passageIndex(cmp.Or(a.EndPassage, a.Passage)), a.End}}
	for _, s := range english.Sentences(f.text.Passages[whole.from.passage]) {
		if s.Start <= a.Start && a.Start < s.End {
			whole.from.offset = s.Start
		}
	}
	for _, s := range english.Sentences(f.text.Passages[whole.to.passage]) {
		if s.Start < a.End && a.End <= s.End {
			whole.to.offset = s.End
		}
	}
	return whole, true
}

func (f *Finder) spell(s stretch) string {
	return segment.AnchorOver("", f.text.Passages[s.from.passage:s.to.passage+1], s.from.offset, s.to.offset).Exact
}

// wholePlaces finds the places that read as some words of a text do, in which an ellipsis is no cut.
func (f *Finder) wholePlaces(words string) []place {
	s := search{Finder: f, quote: foldQuote([]rune(words)), prefix: foldQuote(nil), suffix: foldQuote(nil), tail: "."}
	if s.quote.len() == 0 {
		return nil
	}
	for i := range s.quote.units {
		s.quote.units[i].marks &^= afterCut
	}
	places, _ := placesOf(s.quote, f.stream)
	return slices.DeleteFunc(s.judge(places), func(p place) bool { return p.altered })
}

func (f *Finder) stretchOf(p place) stretch {
	first, last := f.stream.units[p.from], f.stream.units[p.to-1]
	return stretch{point{int(first.passage), int(first.start)}, point{int(last.passage), int(last.end)}}
}

// over finds some words at a place that overlaps a stretch.
func (f *Finder) over(words string, s stretch) (place, bool) {
	for _, p := range f.wholePlaces(words) {
		if at := f.stretchOf(p); at.from.before(s.to) && s.from.before(at.to) {
			return p, true
		}
	}
	return place{}, false
}

// addsTo reports whether a stretch has words before or after a place.
func (f *Finder) addsTo(p place, s stretch) bool {
	units := f.stream.units[:f.stream.len()]
	first := sort.Search(len(units), func(i int) bool { return int(units[i].passage) >= s.from.passage })
	for i := first; i < len(units) && int(units[i].passage) <= s.to.passage; i++ {
		at := point{int(units[i].passage), int(units[i].start)}
		if (i < p.from || i >= p.to) && !units[i].is(optional|aside) && !at.before(s.from) && at.before(s.to) {
			return true
		}
	}
	return false
}

// standsAlone reports whether a place has a full stop or the edge of its passage at both ends.
func (f *Finder) standsAlone(p place) bool {
	at := f.stretchOf(p)
	lead, _ := lastSentence(string([]rune(f.text.Passages[at.from.passage].Text)[:at.from.offset]))
	trail, _ := firstSentence(string([]rune(f.text.Passages[at.to.passage].Text)[at.to.offset:]))
	return foldQuote([]rune(lead)).isBlank() && foldQuote([]rune(trail)).isBlank()
}

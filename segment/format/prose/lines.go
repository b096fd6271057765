package prose

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"unicode"

	"stemma/segment"
)

// Line is one line of what was typed, and where it stands.
type Line struct {
	Text, File string
	Number     int
}

// LinesOf parts a file's text.
func LinesOf(file, text string) (lines []Line) {
	for line := range strings.Lines(text) {
		lines = append(lines, Line{line, file, len(lines) + 1})
	}
	return lines
}

// Place gives passages and references their lines. It follows their words through
// the source, since the HTML between the two keeps no positions.
func Place(text *segment.Text, lines []Line) {
	s := source{at: map[string][]int{}, firstMarks: map[string]Line{}}
	for i := range lines {
		for _, word := range wordsIn(lines[i].Text) {
			s.at[word] = append(s.at[word], len(s.words))
			s.words, s.lines = append(s.words, word), append(s.lines, &lines[i])
		}
	}
	next, sections := 0, text.Sections
	for i := range text.Passages {
		for ; len(sections) > 0 && sections[0].Start <= i; sections = sections[1:] {
			next = s.follow(&segment.Passage{Text: sections[0].Title}, next)
		}
		p := &text.Passages[i]
		// A note may stand anywhere.
		if after := s.follow(p, next); p.Kind != segment.KindNote {
			next = after
		}
		for _, span := range p.Spans {
			if span.Kind == segment.SpanReference && s.firstMarks[span.Target].Number == 0 {
				file, line := p.PlaceAt(span.Start)
				s.firstMarks[span.Target] = Line{File: file, Number: line}
			}
		}
	}
	for i := range text.References {
		if r := &text.References[i]; r.Line == 0 {
			r.File, r.Line = s.placeOf(*r)
		}
	}
}

// source holds the words that were typed, the line of each, and where each word occurs.
type source struct {
	words []string
	lines []*Line
	at    map[string][]int
	// firstMarks says where each reference is first cited.
	firstMarks map[string]Line
}

// wordsIn gives runs of letters and digits, with the code point at which each starts.
func wordsIn(s string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, first, count := -1, 0, 0
		for at, r := range s + " " {
			if isWord := unicode.IsLetter(r) || unicode.IsDigit(r); isWord && start < 0 {
				start, first = at, count
			} else if !isWord && start >= 0 {
				if !yield(first, s[start:at]) {
					return
				}
				start = -1
			}
			count++
		}
	}
}

// find gives where some words next stand in a row, no further on than reach, or -1.
func (s source) find(words []string, from, reach int) int {
	const mostTried = 500
	places := s.at[words[0]]
	places = places[sort.SearchInts(places, from):]
	for _, at := range places[:min(len(places), mostTried)] {
		if at-from > reach {
			break
		}
		if slices.Equal(s.words[at:min(at+len(words), len(s.words))], words) {
			return at
		}
	}
	return -1
}

// ownWords gives a passage's words without its citation marks, which may have been made from keys. A mark stands as one empty word.
func ownWords(p *segment.Passage) (words []string, offsets []int) {
	marks := slices.DeleteFunc(slices.Clone(p.Spans), func(s segment.Span) bool { return s.Kind != segment.SpanCitation })
	for offset, word := range wordsIn(p.Text) {
		for len(marks) > 0 && marks[0].End <= offset {
			marks = marks[1:]
		}
		if len(marks) > 0 && marks[0].Start <= offset {
			if word, offset = "", marks[0].Start; len(offsets) > 0 && offsets[len(offsets)-1] == offset {
				continue
			}
		}
		words, offsets = append(words, word), append(offsets, offset)
	}
	return words, offsets
}

// follow marks a passage's lines, looking from the source's word next, and gives the word after the last that it found.
func (s source) follow(p *segment.Passage, next int) int {
	// Markup, addresses and keys put up to near words between two of the text's.
	const near, surelyOwn = 60, 4
	words, offsets := ownWords(p)
	letters := []rune(p.Text)
	for i, word := range words {
		if word == "" {
			continue
		}
		ahead := words[i:min(i+surelyOwn, len(words))]
		if mark := slices.Index(ahead, ""); mark > 0 {
			ahead = ahead[:mark]
		}
		at := s.find(ahead, next, near)
		if at < 0 && p.Line > 0 {
			at = s.find(ahead[:1], next, 0)
		}
		if at < 0 && (p.Line == 0 || len(ahead) == surelyOwn) {
			if at = s.find(ahead, next, len(s.words)); at < 0 && p.Line == 0 && (p.Kind == segment.KindNote || len(ahead) == surelyOwn) {
				at = s.find(ahead, 0, len(s.words))
			}
		}
		if at < 0 {
			continue
		}
		offset := offsets[i]
		if i > 0 && words[i-1] == "" && at > next && s.lines[at-1] == s.lines[at] {
			offset = offsets[i-1]
		}
		for offset > 0 && strings.ContainsRune(`"“‘([`, letters[offset-1]) {
			offset--
		}
		p.MarkPlace(offset, s.lines[at].File, s.lines[at].Number)
		next = at + 1
	}
	if p.Line == 0 && next < len(s.words) {
		p.MarkPlace(0, s.lines[next].File, s.lines[next].Number)
	}
	return next
}

// placeOf gives the line of a typed entry, or else that of the reference's first mark.
func (s source) placeOf(r segment.Reference) (file string, line int) {
	const telling = 12
	var words []string
	for _, word := range wordsIn(r.Text) {
		words = append(words, word)
	}
	if len(words) > 0 && !r.NoEntry {
		for _, count := range []int{telling, telling / 2} {
			if at := s.find(words[:min(len(words), count)], 0, len(s.words)); at >= 0 {
				return s.lines[at].File, s.lines[at].Number
			}
		}
	}
	return s.firstMarks[r.ID].File, s.firstMarks[r.ID].Number
}

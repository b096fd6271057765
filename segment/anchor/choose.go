package anchor

import (
	"slices"
	"strings"
	"unicode"

	"stemma/segment"
)

const (
	longestContext = 300
	// contextMargin is the lead, about as many letters, by which context must favour a place.
	contextMargin = 4
)

// choose narrows several places to one where there is a reason to, and otherwise leaves them.
func (s *search) choose(places []place) []place {
	const mostCompared = 20
	if len(places) < 2 {
		return places
	}
	scores := make(map[place]int, len(places))
	best := 0
	for _, p := range places {
		scores[p] = s.contextScore(p)
		best = max(best, scores[p])
	}
	for _, prefer := range []func(place) bool{
		func(p place) bool { return scores[p] > best-contextMargin },
		func(p place) bool { return !p.altered },
		func(p place) bool { return s.stream.units[p.from].passage == s.stream.units[p.to-1].passage },
		func(p place) bool { return !p.recited },
		func(p place) bool { return len(places) <= mostCompared && s.anchor(p).Exact == s.exact },
	} {
		if preferred := slices.DeleteFunc(slices.Clone(places), func(p place) bool { return !prefer(p) }); len(preferred) > 0 {
			places = preferred
		}
	}
	return places
}

// contextScore counts the units around a place that agree with the quote's context.
func (s *search) contextScore(p place) int {
	return agreement(s.prefix, s.prefix.len()-1, s.stream, p.from-1, -1) + agreement(s.suffix, 0, s.stream, p.to, 1)
}

// agreement reads two streams in one direction and counts the units that they share, until they part for good.
func agreement(a *stream, i int, b *stream, j, direction int) (shared int) {
	const loose = optional | aside
	for i >= 0 && i < a.len() && j >= 0 && j < b.len() {
		switch x, y := a.units[i], b.units[j]; {
		case x.r == y.r && (x.is(aside) == y.is(aside) || !y.is(aside) || sameRun(a, i, b, j, direction)):
			i, j, shared = i+direction, j+direction, shared+1
		case y.is(loose):
			j += direction
		case x.is(loose):
			i += direction
		default:
			return shared
		}
	}
	return shared
}

// sameRun reports whether the next few units agree, so that a match is no accident.
func sameRun(a *stream, i int, b *stream, j, direction int) bool {
	for range 3 {
		if i, j = i+direction, j+direction; i < 0 || i >= a.len() || j < 0 || j >= b.len() {
			return true
		}
		if a.units[i].r != b.units[j].r {
			return false
		}
	}
	return true
}

// anchor widens a place to the punctuation that the quote has around it, and to whole words.
func (s *search) anchor(p place) segment.Anchor {
	units := s.stream.units
	if s.isWhole() {
		p.to = s.pastCitation(p.to)
	}
	first, last := units[p.from], units[p.to-1]
	from, to := point{int(first.passage), int(first.start)}, point{int(last.passage), int(last.end)}

	before := []rune(s.text.Passages[from.passage].Text)[:from.offset]
	if p.from > 0 && units[p.from-1].passage == first.passage {
		before = before[min(len(before), max(0, int(units[p.from-1].end))):]
	}
	head := []rune(s.head)
	slices.Reverse(before)
	slices.Reverse(head)
	from.offset -= punctuation(before, string(head))

	after := []rune(s.text.Passages[to.passage].Text)[to.offset:]
	if next := units[p.to]; next.passage == last.passage && next.start >= 0 {
		after = after[:max(0, next.start-last.end)]
	}
	to.offset += punctuation(after, s.tail)
	return snapped(s.text, from, to)
}

// pastCitation takes in a citation mark that stands between a place and the full stop of its sentence.
func (s *search) pastCitation(at int) int {
	units := s.stream.units
	for _, d := range s.stream.detours[at] {
		if last := units[at-1]; d.kind == skipCitation && units[at].passage == last.passage &&
			!slices.Contains([]rune(s.text.Passages[last.passage].Text)[last.end:max(last.end, units[at].start)], '.') {
			return d.to
		}
	}
	return at
}

// punctuation counts the characters of a gap beside a place that answer to the quote's own.
func punctuation(gap []rune, quoted string) int {
	if strings.HasPrefix(string(gap), quoted) {
		return len([]rune(quoted))
	}
	if strings.Trim(quoted, " .…[]()") == "" && (strings.Contains(quoted, "…") || strings.Contains(quoted, "...")) {
		return 0
	}
	if at := slices.IndexFunc(gap, unicode.IsSpace); at >= 0 {
		if at+1 < len(gap) && gap[at+1] == '.' {
			return at + 2
		}
		return at
	}
	return len(gap)
}

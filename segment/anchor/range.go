package anchor

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"stemma/segment"
)

// ErrRange is wrapped by every error of Range, whose words are fit for the user.
var ErrRange = errors.New("the selection cannot be quoted")

// point is a position in a text: the index of a passage, and an offset in its code points.
type point struct{ passage, offset int }

// Range anchors a selection, counted in code points, after widening it to whole words and formulas
// and trimming its spaces. An empty endPassage means passage. The caller fills in the text's hash.
func Range(text *segment.Text, passage string, start int, endPassage string, end int) (segment.Anchor, error) {
	if endPassage == "" {
		endPassage = passage
	}
	from, err := pointIn(text, passage, start)
	if err != nil {
		return segment.Anchor{}, err
	}
	to, err := pointIn(text, endPassage, end)
	if err != nil {
		return segment.Anchor{}, err
	}
	if to.before(from) {
		return segment.Anchor{}, fmt.Errorf("%w: it ends before it starts", ErrRange)
	}
	from, to = trim(text, from, to)
	if !from.before(to) {
		return segment.Anchor{}, fmt.Errorf("%w: it holds no words", ErrRange)
	}
	return snapped(text, from, to), nil
}

func (p point) before(q point) bool {
	return p.passage < q.passage || p.passage == q.passage && p.offset < q.offset
}

func pointIn(text *segment.Text, id string, offset int) (point, error) {
	index := slices.IndexFunc(text.Passages, func(p segment.Passage) bool { return p.ID == id })
	if index < 0 {
		return point{}, fmt.Errorf("%w: the text has no passage %q", ErrRange, id)
	}
	if length := utf8.RuneCountInString(text.Passages[index].Text); offset < 0 || offset > length {
		return point{}, fmt.Errorf("%w: position %d is outside passage %q, which has %d characters", ErrRange, offset, id, length)
	}
	return point{index, offset}, nil
}

// trim moves both ends inwards past white space, into other passages if need be.
func trim(text *segment.Text, from, to point) (point, point) {
	for ; from.before(to); from = (point{from.passage + 1, 0}) {
		runes := []rune(text.Passages[from.passage].Text)
		if at := slices.IndexFunc(runes[from.offset:], func(r rune) bool { return !unicode.IsSpace(r) }); at >= 0 {
			from.offset += at
			break
		}
	}
	for from.before(to) {
		head := string([]rune(text.Passages[to.passage].Text)[:to.offset])
		if to.offset = utf8.RuneCountInString(strings.TrimRightFunc(head, unicode.IsSpace)); to.offset > 0 {
			break
		}
		to = point{to.passage - 1, utf8.RuneCountInString(text.Passages[to.passage-1].Text)}
	}
	return from, to
}

// snapped anchors the whole words and formulas that a range touches.
func snapped(text *segment.Text, from, to point) segment.Anchor {
	first, last := text.Passages[from.passage], text.Passages[to.passage]
	start, _ := unitAt(first, from.offset)
	_, end := unitAt(last, to.offset-1)
	return segment.AnchorOver("", text.Passages[from.passage:to.passage+1], start, end)
}

// unitAt gives the range of the formula or word that holds a code point.
func unitAt(passage segment.Passage, offset int) (start, end int) {
	low, high := 0, utf8.RuneCountInString(passage.Text)
	for _, span := range passage.Spans {
		switch {
		case span.Kind != segment.SpanMath:
		case span.End <= offset:
			low = span.End
		case span.Start > offset:
			high = min(high, span.Start)
		default:
			return span.Start, span.End
		}
	}
	start, end = wordAt([]rune(passage.Text)[low:high], offset-low)
	return low + start, low + end
}

// wordAt follows Unicode's word boundaries, which keep "3.5" and emoji sequences whole, and part
// the characters of scripts without spaces. A number keeps its sign and its per cent.
func wordAt(runes []rune, offset int) (start, end int) {
	for start = offset; start > 0 && runes[start-1] != ' '; {
		start--
	}
	var word string
	rest, state := string(runes[start:]), -1
	for end = start; end <= offset; end += utf8.RuneCountInString(word) {
		start = end
		word, rest, state = uniseg.FirstWordInString(rest, state)
	}
	if unicode.IsDigit(runes[start]) {
		for _, leads := range []string{".", "-−+"} {
			if start > 0 && strings.ContainsRune(leads, runes[start-1]) && (start == 1 || strings.ContainsRune(" (=-−+", runes[start-2])) {
				start--
			}
		}
	}
	if unicode.IsDigit(runes[end-1]) && strings.HasPrefix(rest, "%") {
		end++
	}
	return start, end
}

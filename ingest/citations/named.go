package citations

import (
	"slices"
	"strings"
	"unicode"

	"stemma/graph"
	"stemma/segment"
)

const (
	// openingWords are the words of a title by which prose finds it. A shorter title is also an everyday phrase.
	openingWords = 4
	// unmistakableWords is the length from which a title needs no quotation marks or capitals.
	unmistakableWords = 8
)

func openingName(words []word) string { return "opening:" + joined(words[:openingWords]) }

// openingsIn lists the places where a title may start: those that are set off first, and then any other capital.
func openingsIn(text *segment.Text) []pointer {
	var setOff, capitals []pointer
	for at, passage := range text.Passages {
		if passage.Kind == segment.KindListing || len(setOff) >= maxPointers {
			continue
		}
		runes := []rune(passage.Text)
		words, starts := wordsOf(runes), map[int]bool{}
		for _, span := range passage.Spans {
			starts[span.Start] = starts[span.Start] || setsOff(span)
		}
		for i := 0; i+openingWords <= len(words); i++ {
			start := words[i].start
			if starts[start] || start > 0 && isQuote(runes[start-1]) && (start == 1 || !unicode.IsLetter(runes[start-2])) {
				setOff = append(setOff, pointer{name: openingName(words[i:]), passage: at, start: start})
			} else if len(capitals) < maxPointers && slices.ContainsFunc(runes[start:words[i].end], unicode.IsUpper) {
				capitals = append(capitals, pointer{name: openingName(words[i:]), passage: at, start: start})
			}
		}
	}
	return append(setOff, capitals...)[:min(len(setOff)+len(capitals), maxPointers)]
}

func isQuote(r rune) bool { return unicode.Is(unicode.Quotation_Mark, r) }

func setsOff(span segment.Span) bool {
	return span.Kind == segment.SpanEmphasis || span.Kind == segment.SpanStrong || span.Kind == segment.SpanLink || span.Kind == segment.SpanReference
}

// namedAt gives the stored paper whose title stands at an opening, the longest if several do, and where the title ends.
func (s *survey) namedAt(opening pointer, sources []graph.NamedSource) (named *graph.NamedSource, end int) {
	if len(sources) == 0 {
		return nil, 0
	}
	passage := s.text.Passages[opening.passage]
	runes := []rune(passage.Text)
	ends := map[graph.Key]int{}
	for _, b := range sources {
		// A page with a paper's title is a copy of it or about it, and nothing names what came years later.
		isOwnTitle := passage.Kind == segment.KindTitle && fold(passage.Text) == fold(b.Title)
		if b.Source != s.source.Key && !isOwnTitle && (s.named.To == 0 || b.From <= s.named.To+1) {
			ends[b.Source] = titleEnd(runes, passage.Spans, opening.start, b.Title)
			end = max(end, ends[b.Source])
		}
	}
	return best(sources, s.named.To, func(b graph.NamedSource) bool { return end > 0 && ends[b.Source] == end }), end
}

// titleEnd gives the end of a title that starts at a place and is written as a title, or 0.
// The part before a colon is enough where it is set off.
func titleEnd(text []rune, spans []segment.Span, start int, title string) int {
	found := wordsOf(text[start:min(len(text), start+2*longestText)])
	spelt := func(title string) (words []word) {
		if n := len(wordsOf([]rune(title))); n >= openingWords && n <= len(found) && joined(found[:n]) == fold(title) {
			return found[:n]
		}
		return nil
	}
	if words := spelt(title); words != nil {
		end := start + words[len(words)-1].end
		if len(words) >= unmistakableWords || isSetOff(text, spans, start, end) || isAnnounced(text[:start]) || inTitleCase(text[start:], found, len(words)) {
			return end
		}
	}
	main, _, _ := strings.Cut(title, ":")
	if words := spelt(main); words != nil && isSetOff(text, spans, start, start+words[len(words)-1].end) {
		return start + words[len(words)-1].end
	}
	return 0
}

// isAnnounced reports whether the last word before a place says that a title follows.
func isAnnounced(before []rune) bool {
	words := wordsOf(before[max(0, len(before)-len(" entitled: ")):])
	return len(words) > 0 && slices.Contains([]string{"titled", "entitled", "called", "paper", "preprint", "study", "article"}, words[len(words)-1].folded) &&
		!strings.ContainsAny(string(before[max(0, len(before)-2):]), ".?!")
}

// isSetOff reports whether a range is all that some quotation marks, an emphasis or a link hold.
func isSetOff(text []rune, spans []segment.Span, start, end int) bool {
	closed := end
	for closed < len(text) && strings.ContainsRune(".,?!", text[closed]) {
		closed++
	}
	return start > 0 && isQuote(text[start-1]) && closed < len(text) && isQuote(text[closed]) ||
		slices.ContainsFunc(spans, func(span segment.Span) bool {
			return setsOff(span) && span.Start == start && end <= span.End && span.End <= closed
		})
}

// inTitleCase reports whether the first n words are capitalised as a title's are, and a longer title does not run on after them.
func inTitleCase(text []rune, words []word, n int) bool {
	const shortWord = 4
	capitals := 0
	for _, w := range words[:n] {
		if unicode.IsUpper(text[w.start]) {
			capitals++
		} else if w.end-w.start > shortWord && text[max(w.start-1, 0)] != '-' && unicode.IsLetter(text[w.start]) {
			return false
		}
	}
	runsOn := n < len(words) && words[n].start == words[n-1].end+1 && unicode.IsUpper(text[words[n].start])
	return capitals >= openingWords-1 && !runsOn
}

package anchor

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sentenceBreak is cruder than the splitter, since it must also cut a few words that were torn from their passage.
var sentenceBreak = regexp.MustCompile(`[.!?]["'”’)\]]*[\d,–¹²³⁰-⁹]*\s|[.!?]["'”’)\]]*$|[。！？]|\n\s*\n`)

// Check is Locate for a quote that was taken from another text. It is also Changed where its words are all there, but
// the rest of their sentence departs from the prefix or the suffix, or plainly denies or restricts them.
func (f *Finder) Check(q Quote) Result {
	result := f.Locate(q)
	if result.Status != Found {
		return result
	}
	at := result.Anchor
	whole, ok := f.sentencesAround(at)
	if !ok {
		return result
	}
	lead := string([]rune(f.text.Passages[whole.from.passage].Text)[whole.from.offset:max(at.Start, whole.from.offset)])
	trail := string([]rune(f.text.Passages[whole.to.passage].Text)[min(at.End, whole.to.offset):whole.to.offset])
	if q.Exact = strings.TrimSpace(q.Exact); leadDeparts(q, at.Exact, lead) || trailDeparts(q, at.Exact, trail) {
		result.Status = Changed
	}
	return result
}

func leadDeparts(q Quote, found, lead string) bool {
	lead, _ = lastSentence(lead)
	text := foldQuote([]rune(lead))
	if strings.TrimSpace(q.Prefix) == "" {
		words := text.wordsBetween(0, text.len())
		reports := len(words) > 0 && complementisers[words[len(words)-1]]
		opensSentence := startsWith(q.Exact, unicode.IsUpper) && startsWith(found, unicode.IsLower) && foldQuote([]rune(q.Exact)).mixesCase()
		return reports && text.holdsNegation() || opensSentence && text.qualifies()
	}
	known, closed := lastSentence(q.Prefix)
	// A prefix may begin inside a citation mark.
	if end := strings.IndexAny(known, ")]"); end >= 0 && !strings.ContainsAny(known[:end], "([") {
		known, closed = known[end+1:], false
	}
	if text.isBlank() {
		// What stood before a sentence's start may be a heading.
		return startsWith(q.Exact, unicode.IsLower) && foldQuote([]rune(known)).qualifies()
	}
	context := foldQuote([]rune(known))
	if context.isBlank() {
		return closed
	}
	return !text.reads(context, closed, true) && (closed || !context.reads(text, false, true) || context.qualifies() && !text.qualifies())
}

func trailDeparts(q Quote, found, trail string) bool {
	trail, _ = firstSentence(trail)
	text := foldQuote([]rune(trail))
	if isWhole := strings.HasSuffix(q.Exact, ".") && !strings.HasSuffix(q.Exact, ".."); isWhole || strings.TrimSpace(q.Suffix) == "" {
		words := text.wordsBetween(0, text.len())
		restricts := len(words) > 0 && restrictions[words[0]] || len(words) > 1 && words[0] == "but" && restrictions[words[1]]
		return !strings.HasSuffix(found, ".") && (restricts && !q.endsAtCut() || isWhole && text.qualifies()) || isWhole && strings.HasSuffix(found, "?")
	}
	if sentenceBreak.MatchString(found[max(0, len(found)-4):]) && text.isBlank() {
		return false
	}
	known, closed := firstSentence(q.Suffix)
	if open := strings.LastIndexAny(known, "(["); open >= 0 && !strings.ContainsAny(known[open:], ")]") {
		known, closed = known[:open], false
	}
	context := foldQuote([]rune(known))
	switch {
	case context.isBlank():
		return closed && !text.isBlank()
	case text.isBlank():
		return startsWith(strings.TrimLeft(known, " ,;"), unicode.IsLower)
	}
	return !text.reads(context, true, closed)
}

func (q Quote) endsAtCut() bool {
	end := strings.TrimRight(q.Exact, "]) ")
	return strings.HasSuffix(end, "…") || strings.HasSuffix(end, "...")
}

func startsWith(words string, is func(rune) bool) bool {
	r, _ := utf8.DecodeRuneInString(words)
	return is(r)
}

// lastSentence gives what follows the last break in some words, and whether there is one.
func lastSentence(words string) (last string, closed bool) {
	breaks := sentenceBreak.FindAllStringIndex(words, -1)
	if len(breaks) == 0 {
		return words, false
	}
	return words[breaks[len(breaks)-1][1]:], true
}

func firstSentence(words string) (first string, closed bool) {
	if at := sentenceBreak.FindStringIndex(words); at != nil {
		return words[:at[0]], true
	}
	return words, false
}

// reads reports whether the stream holds some words, and if asked whether nothing stands before or after them.
func (s *stream) reads(words *stream, fromStart, toEnd bool) bool {
	places, _ := placesOf(words, s)
	return slices.ContainsFunc(places, func(p place) bool {
		return !p.altered && (!fromStart || s.blankBetween(0, p.from)) && (!toEnd || s.blankBetween(p.to, s.len()))
	})
}

func (s *stream) isBlank() bool { return s.blankBetween(0, s.len()) }

// blankBetween reports whether a range has only what a copy may lack.
func (s *stream) blankBetween(from, to int) bool {
	return from >= to || !slices.ContainsFunc(s.units[from:to], func(u unit) bool { return !u.is(optional | aside) })
}

func (s *stream) wordsBetween(from, to int) (words []string) {
	for at := from; at < to; at = s.wordEnd(at) {
		if !s.units[at].is(optional | aside) {
			words = append(words, s.spell(at, s.wordEnd(at)))
		}
	}
	return words
}

func (s *stream) holdsNegation() bool {
	for at := 0; at < s.len(); at = s.wordEnd(at) {
		if s.negates(at) {
			return true
		}
	}
	return false
}

// qualifies reports whether some words deny, doubt or restrict what they stand beside.
func (s *stream) qualifies() bool {
	return s.holdsNegation() || slices.ContainsFunc(s.wordsBetween(0, s.len()), func(word string) bool { return restrictions[word] || doubts[word] })
}

package prose

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"stemma/segment"
	"stemma/segment/citemark"
)

const (
	// maxUnlisted bounds the marks that are reported as having no entry, and longestChecked the passages that are searched for them.
	maxUnlisted    = 200
	longestChecked = 100_000
)

// roundMark is "(3)" where it ends a clause, which a step in a list within a sentence does not.
var roundMark = regexp.MustCompile(`\pL \(\d[\d,;– -]*\)[.,;]`)

var (
	raisedDigits = regexp.MustCompile(`[⁰¹²³⁴-⁹]+(?:[,˒⁻–-][⁰¹²³⁴-⁹]+)*`)
	lowered      = strings.NewReplacer("⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9", "˒", ",", "⁻", "–")
)

// writeRaised makes superscripts of the raised digits that plain text cites a numbered list by. It gives what follows the last.
func (r *reader) writeRaised(text string) (rest string) {
	if !r.isDraft() || r.verbatim || len(r.Apparatus.entries) == 0 || r.Apparatus.entries[0].label == "" {
		return text
	}
	done := 0
	for _, at := range raisedDigits.FindAllStringIndex(text, -1) {
		if before := text[done:at[0]]; !strings.HasSuffix(before, "⁻") && !takesPower(before) {
			r.writeText(before)
			r.Out.WriteIn(segment.Span{Kind: segment.SpanSuperscript}, lowered.Replace(text[at[0]:at[1]]))
			done = at[1]
		}
	}
	return text[done:]
}

func takesPower(before string) bool {
	const longestBase = 20
	last, _ := utf8.DecodeLastRuneInString(before)
	return citemark.TakesPower(before[max(len(before)-longestBase, 0):]) || unicode.Is(unicode.Greek, last)
}

// tieTypedMarks ties a draft's typed marks to its references. It works on whole passages, since italics may split a mark.
func (r *reader) tieTypedMarks() {
	if len(r.Text.References) == 0 {
		return
	}
	finder := citemark.NewFinder(r.Text.References)
	var tally citemark.Tally
	var named, square, round bool
	var prose []*segment.Passage
	for i := range r.Text.Passages {
		if p := &r.Text.Passages[i]; p.Kind != segment.KindTitle && p.Kind != segment.KindListing && p.Kind != segment.KindEquation && !r.Stopped() {
			prose = append(prose, p)
			tally.Count(finder, p.Text, raisedIn(*p))
			named, square, round = named || len(finder.ByAuthorAndYear(p.Text)) > 0, square || numberMark.MatchString(p.Text), round || roundMark.MatchString(p.Text)
		}
	}
	style := tally.Style()
	style.Round = style.Round && round && len(r.Works) == 0
	if len(r.Apparatus.entries) > 0 {
		r.addUnlisted(prose, finder, named || !finder.HasLabels() && r.Text.References[0].Year > 0, square && finder.HasLabels() && !style.Raised && !style.Round)
		finder = citemark.NewFinder(r.Text.References)
	}
	for _, p := range prose {
		if !r.Stopped() {
			addMarks(p, finder.Find(p.Text, raisedIn(*p), style))
		}
	}
}

// addUnlisted adds a bare reference for each mark that the list lacks, so that its sentence is not lost.
func (r *reader) addUnlisted(passages []*segment.Passage, finder citemark.Finder, byName, byNumber bool) {
	seen := map[string]bool{}
	for _, p := range passages {
		if len(p.Text) > longestChecked || r.Stopped() {
			continue
		}
		var unlisted []segment.Reference
		words := withoutTaken(*p)
		if byName {
			unlisted = finder.UnlistedNames(words)
		}
		if byNumber {
			unlisted = append(unlisted, finder.UnlistedNumbers(words)...)
		}
		for _, reference := range unlisted {
			if reference.Text = segment.Clean(reference.Text); !seen[reference.Text] && len(seen) < maxUnlisted {
				seen[reference.Text], reference.NoEntry = true, true
				r.addReference(reference, nil)
				r.Text.WarnIf(true, "The text cites “%s”, which fits no single entry of the reference list.", reference.Text)
			}
		}
	}
}

// isTaken reports a span in which nothing is a typed mark.
func isTaken(spans []segment.Span, at int) bool {
	s := spans[at]
	isTied := s.Kind == segment.SpanCitation && at+1 < len(spans) && spans[at+1].Depth > s.Depth
	return isTied || slices.Contains([]segment.SpanKind{
		segment.SpanMath, segment.SpanCode, segment.SpanPreformatted, segment.SpanLink, segment.SpanCrossLink, segment.SpanReference,
	}, s.Kind)
}

// withoutTaken blanks what is code, maths, a link or a citation already.
func withoutTaken(p segment.Passage) string {
	letters := []rune(p.Text)
	for i, s := range p.Spans {
		if isTaken(p.Spans, i) {
			for at := s.Start; at < s.End; at++ {
				letters[at] = '_'
			}
		}
	}
	return string(letters)
}

// raisedIn gives the superscripts that may be marks, in bytes. Powers are not, and nor are a byline's affiliations.
func raisedIn(p segment.Passage) (ranges [][2]int) {
	var starts []int
	for _, s := range p.Spans {
		if s.Kind != segment.SpanSuperscript || s.Start == 0 {
			continue
		}
		if starts == nil {
			if isByline(p) {
				return nil
			}
			starts = runeStarts(p.Text)
		}
		if !takesPower(p.Text[:starts[s.Start]]) {
			ranges = append(ranges, [2]int{starts[s.Start], starts[s.End]})
		}
	}
	return ranges
}

func isByline(p segment.Passage) bool {
	words, small := strings.Fields(p.Text), 0
	for _, word := range words {
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) {
			small++
		}
	}
	return p.Kind == segment.KindParagraph && small*3 < len(words)
}

// runeStarts gives the byte at which each code point starts, and then the length.
func runeStarts(s string) (starts []int) {
	for at := range s {
		starts = append(starts, at)
	}
	return append(starts, len(s))
}

// addMarks makes spans of the marks that overlap no other, and nothing that is taken. Styles give way to a mark that they cut into.
func addMarks(p *segment.Passage, found []citemark.Mark) {
	if len(found) == 0 {
		return
	}
	starts := runeStarts(p.Text)
	spanOf := func(m citemark.Mark, depth int) segment.Span {
		m.Span.Start, m.Span.End, m.Span.Depth = sort.SearchInts(starts, m.From), sort.SearchInts(starts, m.To), depth
		return m.Span
	}
	slices.SortStableFunc(found, func(a, b citemark.Mark) int { return cmp.Compare(a.From, b.From) })
	var marks []citemark.Mark
	var wholes []segment.Span
	for _, m := range found {
		if len(marks) == 0 || marks[len(marks)-1].To <= m.From {
			marks, wholes = append(marks, m), append(wholes, spanOf(m, 0))
		}
	}
	// touched calls do for each mark that a span overlaps or lies in, and says whether the span is around all of it.
	touched := func(s segment.Span, do func(i int, around bool)) {
		for i := sort.Search(len(wholes), func(i int) bool { return wholes[i].End > s.Start }); i < len(wholes) && wholes[i].Start < s.End; i++ {
			do(i, s.Start <= wholes[i].Start && wholes[i].End <= s.End && s.Kind != segment.SpanCitation)
		}
	}
	blocked := make([]bool, len(marks))
	for at, s := range p.Spans {
		touched(s, func(i int, around bool) {
			blocked[i] = blocked[i] || isTaken(p.Spans, at) || s.Start == s.End || s.Kind.IsBlock() && !around
		})
	}
	one := segment.Text{Passages: []segment.Passage{*p}}
	one.DropSpans(func(s *segment.Span) (cuts bool) {
		touched(*s, func(i int, around bool) { cuts = cuts || !blocked[i] && !around })
		return cuts
	})
	rest := one.Passages[0].Spans
	for _, s := range rest {
		touched(s, func(i int, _ bool) { wholes[i].Depth++ })
	}
	p.Spans = nil
	for i, whole := range wholes {
		for len(rest) > 0 && rest[0].Start < whole.End {
			p.Spans, rest = append(p.Spans, rest[0]), rest[1:]
		}
		if !blocked[i] {
			p.Spans = append(p.Spans, whole)
			for _, part := range marks[i].Parts {
				p.Spans = append(p.Spans, spanOf(part, whole.Depth+1))
			}
		}
	}
	p.Spans = append(p.Spans, rest...)
}

package anchoring

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"stemma/segment"
)

// excerpt is a sentence, or two across a boundary, and its place in the paper's whole text.
type excerpt struct {
	text       string
	start, end int
	// spans count from the start of text.
	spans []segment.Span
}

// reshaping writes an excerpt another way. One that gives it back unchanged does not apply to it.
type reshaping struct {
	name  string
	apply func(e excerpt, random *rand.Rand) string
}

var (
	longWord  = regexp.MustCompile(` (\p{Ll}{3,5})(\p{Ll}{3,})`)
	number    = regexp.MustCompile(`\d+`)
	auxiliary = regexp.MustCompile(` (is|are|was|were|can|does|do|will)( not)? `)
)

func replacing(pairs ...string) func(excerpt, *rand.Rand) string {
	replacer := strings.NewReplacer(pairs...)
	return func(e excerpt, _ *rand.Rand) string { return replacer.Replace(e.text) }
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func reshapings() []reshaping {
	return []reshaping{
		{"spacing", func(e excerpt, r *rand.Rand) string {
			return strings.NewReplacer(", ", pick(r, " , ", ",  "), "(", "( ", " ", pick(r, "  ", "\n", "\u00a0")).Replace(e.text)
		}},
		{"case", func(e excerpt, r *rand.Rand) string {
			if strings.Contains(e.text, `\`) {
				return e.text
			}
			return pick(r, strings.ToLower, strings.ToUpper)(e.text)
		}},
		{"quotes and dashes", replacing("’", "'", "“", `"`, "”", `"`, "'", "’", `"`, "”", "—", "--", "–", "-")},
		{"ligatures", replacing("ffi", "ﬃ", "fi", "ﬁ", "fl", "ﬂ")},
		{"line-end hyphens", func(e excerpt, _ *rand.Rand) string { return longWord.ReplaceAllString(e.text, " $1-\n$2") }},
		{"cuts", cut},
		{"citation marks", func(e excerpt, r *rand.Rand) string {
			return e.rewrite(segment.SpanCitation, func(string, segment.Span) string {
				return pick(r, "", fmt.Sprintf("[%d]", 1+r.IntN(90)), "[4, 11]", "(Reed et al., 2021)")
			})
		}},
		{boundary, replacing("\n", " ")},
		{"maths as TeX", func(e excerpt, r *rand.Rand) string {
			return e.rewrite(segment.SpanMath, func(tex string, _ segment.Span) string { return pick(r, "$"+tex+"$", `\(`+tex+`\)`) })
		}},
		{"maths as Unicode", func(e excerpt, _ *rand.Rand) string {
			return e.rewrite(segment.SpanMath, func(_ string, span segment.Span) string { return drawn(span) })
		}},
		{"maths twice", func(e excerpt, r *rand.Rand) string {
			return e.rewrite(segment.SpanMath, func(tex string, span segment.Span) string { return drawn(span) + pick(r, " ", "") + tex })
		}},
	}
}

func cut(e excerpt, r *rand.Rand) string {
	words := strings.Fields(e.text)
	if len(words) < 14 {
		return e.text
	}
	from := 4 + r.IntN(len(words)-12)
	to := from + 1 + r.IntN(len(words)-from-4)
	return strings.Join(words[:from], " ") + pick(r, " [...] ", " … ", " […] ") + strings.Join(words[to:], " ")
}

// drawn gives a formula's characters from the paper's own MathML.
func drawn(span segment.Span) string {
	document, err := goquery.NewDocumentFromReader(strings.NewReader(span.Markup))
	if err != nil {
		return ""
	}
	return document.Text()
}

func (e excerpt) rewrite(kind segment.SpanKind, write func(string, segment.Span) string) string {
	runes, out, at := []rune(e.text), "", 0
	for _, span := range e.spans {
		if span.Kind == kind && span.Start >= at {
			out += string(runes[at:span.Start]) + write(string(runes[span.Start:span.End]), span)
			at = span.End
		}
	}
	return out + string(runes[at:])
}

// changeNumber leaves out sentences with citation marks, whose numbers may change freely.
func changeNumber(e excerpt, r *rand.Rand) string {
	found := number.FindAllStringIndex(e.text, -1)
	if found == nil || e.rewrite(segment.SpanCitation, func(string, segment.Span) string { return "" }) != e.text {
		return e.text
	}
	digits := pick(r, found...)
	at := digits[0] + r.IntN(digits[1]-digits[0])
	return e.text[:at] + fmt.Sprint((int(e.text[at]-'0')+1+r.IntN(9))%10) + e.text[at+1:]
}

func changeNegation(e excerpt, _ *rand.Rand) string {
	at := auxiliary.FindStringSubmatchIndex(e.text)
	switch {
	case at == nil:
		return e.text
	case at[4] >= 0:
		return e.text[:at[4]] + e.text[at[5]:]
	default:
		return e.text[:at[3]] + " not" + e.text[at[3]:]
	}
}

package markup

import (
	"html"
	"strings"

	"stemma/segment"
	"stemma/segment/tex"
)

// Formulas gives the MathML of the TeX that some passages hold.
type Formulas map[string]string

// Learn adds a passage's inline formulas.
func (f Formulas) Learn(passage segment.Passage) {
	runes := []rune(passage.Text)
	for _, span := range passage.Spans {
		if span.Kind == segment.SpanMath && span.Markup != "" {
			f[string(runes[span.Start:span.End])] = span.Markup
		}
	}
}

// Wording writes a claim's wording. TeX between \( and \) is drawn where the formula is known, and is plain text elsewhere.
func Wording(wording string, formulas Formulas) string {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(wording, `\(`)
		formula, after, closed := strings.Cut(rest, `\)`)
		if !closed {
			return out.String() + html.EscapeString(tex.Readable(wording))
		}
		out.WriteString(html.EscapeString(tex.Readable(before)))
		if drawn, known := formulas[formula]; known {
			out.WriteString(drawn)
		} else {
			out.WriteString(`<span class="tex">` + html.EscapeString(tex.Maths(formula)) + `</span>`)
		}
		wording = after
	}
}

// Excerpt writes a range of a passage, with its maths drawn and no other markup.
func Excerpt(passage segment.Passage, start, end int) string {
	var maths []segment.Span
	for _, span := range passage.Spans {
		if span.Kind == segment.SpanMath && span.Start >= start && span.End <= end {
			span.Start, span.End, span.Depth = span.Start-start, span.End-start, 0
			maths = append(maths, span)
		}
	}
	return Passage(string([]rune(passage.Text)[start:end]), maths, nil, Links{})
}

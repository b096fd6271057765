package markup

import (
	"html"
	"strings"

	"stemma/internal/segment"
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

// Wording writes a claim's wording. TeX between \( and \) is drawn where the formula is known.
func Wording(wording string, formulas Formulas) string {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(wording, `\(`)
		tex, after, closed := strings.Cut(rest, `\)`)
		if !closed {
			return out.String() + html.EscapeString(wording)
		}
		out.WriteString(html.EscapeString(before))
		if drawn, known := formulas[tex]; known {
			out.WriteString(drawn)
		} else {
			out.WriteString(`<span class="tex">` + html.EscapeString(tex) + `</span>`)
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

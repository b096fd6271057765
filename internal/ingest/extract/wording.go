package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"stemma/internal/segment"
	"stemma/internal/segment/sentence"
)

// wording turns a sentence into a proposition: no lead-in, no citation marks, and maths delimited.
func wording(text []rune, spans []segment.Span, r sentence.Range) string {
	var written string
	at := r.Start
	for _, span := range spans {
		if span.Start < at || span.End > r.End {
			continue
		}
		before, covered := string(text[at:span.Start]), string(text[span.Start:span.End])
		switch {
		case span.Kind == segment.SpanMath:
			written += before + `\(` + covered + `\)`
		case span.Kind == segment.SpanCitation && isParenthetical(covered):
			written += strings.TrimRightFunc(before, unicode.IsSpace)
		default:
			continue
		}
		at = span.End
	}
	written = strings.Join(strings.Fields(written+string(text[at:r.End])), " ")
	if leadIn := cues.leadIn.FindString(written); leadIn != "" && !governsTwo(leadIn, written) {
		return capitalised(written[len(leadIn):])
	}
	return written
}

// isParenthetical tells "(Khan, 2024)" and "[3]" from "Khan (2024)", which the sentence's grammar needs.
func isParenthetical(mark string) bool {
	return strings.IndexAny(strings.TrimSpace(mark), "([0123456789") == 0
}

// governsTwo matches "We find that A, and that B", which does not parse without its lead-in.
func governsTwo(leadIn, written string) bool {
	return strings.Contains(leadIn, " that") && (strings.Contains(written, " and that ") || strings.Contains(written, " but that "))
}

// capitalised leaves a name such as "mRNA" or "o1" as it is.
func capitalised(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if strings.ContainsFunc(word, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) }) {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

package english

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"stemma/segment"
)

func sentences(p segment.Passage) []string {
	var found []string
	for _, r := range Sentences(p) {
		found = append(found, string([]rune(p.Text)[r.Start:r.End]))
	}
	return found
}

func TestSentencesProse(t *testing.T) {
	for _, want := range [][]string{
		nil,
		{"No stop at the end"},
		{"Naïve judges agree.", "Do they?", "Yes!", "12 of them did."},
		{"See Fig. 3 and Eq. (2), cf. Table 1.", "It holds."},
		{"Khan et al. (2024) use judges, e.g. The Pile, vs. GPT-4."},
		{"This follows Khan et al.", "However, we differ."},
		{"J. A. Smith of the U.S. Army agrees.", "See Appendix B.", "We agree."},
		{"It rose by 3.5 points.", "mRNA fell in E. coli at 37°C.", "Cells died."},
		{"They said “stop.”", "(We did.)", "Then it ended."},
		{"1. Train the model."},
		{"结果如下。", "模型更好。"},
	} {
		text := " " + strings.Join(want, " ") + "\n"
		if diff := cmp.Diff(want, sentences(segment.Passage{Text: text})); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestSentencesRespectsSpans(t *testing.T) {
	for _, test := range []struct {
		kind    segment.SpanKind
		spanned string
		want    []string
	}{
		{segment.SpanMath, `∀x. P(x)`, []string{"Thus ∀x. P(x) holds.", "Good."}},
		{segment.SpanMath, `n!`, []string{"There are n! Latin rows."}},
		{segment.SpanMath, `N`, []string{"It grows with N.", "Judges do not."}},
		{segment.SpanMath, `x=1.`, []string{"So x=1.", "Judges agree."}},
		{segment.SpanMath, `k`, []string{"Judges vote.", "k is their number."}},
		{segment.SpanCitation, `(Anthropic. Claude, 2024)`, []string{"It helps (Anthropic. Claude, 2024).", "Good."}},
		{segment.SpanCitation, `[1, 2]`, []string{"It helps.[1, 2]", "Good."}},
		{segment.SpanCell, `second cell`, []string{"first", "second cell", "third"}},
	} {
		text := strings.Join(test.want, " ")
		before, _, _ := strings.Cut(text, test.spanned)
		start := utf8.RuneCountInString(before)
		span := segment.Span{Kind: test.kind, Start: start, End: start + utf8.RuneCountInString(test.spanned)}
		if diff := cmp.Diff(test.want, sentences(segment.Passage{Text: text, Spans: []segment.Span{span}})); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

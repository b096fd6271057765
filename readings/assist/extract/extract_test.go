package extract_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"stemma/readings/assist/extract"
	"stemma/segment"
)

// paper has one section for each pair of a title and a paragraph.
func paper(parts ...[2]string) *segment.Text {
	text := &segment.Text{}
	for i, part := range parts {
		section := segment.Section{ID: fmt.Sprint("S", i), Title: part[0]}
		switch part[0] {
		case "Abstract":
			section.Role = segment.RoleAbstract
		case "Appendix":
			section.Role = segment.RoleAppendix
		}
		text.Sections = append(text.Sections, section)
		text.Passages = append(text.Passages, segment.Passage{ID: section.ID + ".p", Section: section.ID, Kind: segment.KindParagraph, Text: part[1]})
	}
	return text
}

func TestClaimsAreThePapersOwnFindings(t *testing.T) {
	text := paper(
		[2]string{"Abstract", "Naïve judges are common. We find that panels may beat one judge by 4%. Do we find that cost matters at all?"},
		[2]string{"Introduction", "Prior work shows that debate improves accuracy. We propose a panel that improves on it."},
		[2]string{"Related work", "We find that earlier surveys leave out juries."},
		[2]string{"Results", "Small models consistently outperform large ones on arithmetic."},
		[2]string{"Conclusion", "We have shown that panels may beat one judge by 4%."},
		[2]string{"Appendix", "We find that the seed changes nothing of note."},
	)
	want := []extract.Claim{
		{Wording: "Panels may beat one judge by 4%.", Quote: "We find that panels may beat one judge by 4%.", Passage: "S0.p", Start: 25, End: 70,
			Restatements: []extract.Statement{{Quote: text.Passages[4].Text, Passage: "S4.p", End: 51}}},
		{Wording: text.Passages[3].Text, Quote: text.Passages[3].Text, Passage: "S3.p", End: 62},
	}
	if diff := cmp.Diff(want, extract.Claims(text)); diff != "" {
		t.Error(diff)
	}
}

func TestWording(t *testing.T) {
	for _, test := range []struct {
		quote, spanned string
		kind           segment.SpanKind
		want           string
	}{
		{quote: "However, we also find that mRNA does not decay.", want: "mRNA does not decay."},
		{quote: "Our results suggest that sleep helps recall.", want: "Our results suggest that sleep helps recall."},
		{quote: "We find no effect of sleep on recall.", want: "We find no effect of sleep on recall."},
		{quote: "We find that naps help and that coffee hurts.", want: "We find that naps help and that coffee hurts."},
		{quote: "In old mice, we find that naps may not help.", want: "In old mice, naps may not help."},
		{quote: "Overall, we find that naps help by 3%.", want: "Overall, naps help by 3%."},
		{"We find that 105 cells always suffice.", "5", segment.SpanSuperscript, "10⁵ cells always suffice."},
		{"We show that n^2 steps always suffice.", "n^2", segment.SpanMath, `\(n^2\) steps always suffice.`},
		{"We find that débat (Khan, 2024) beats voting.", "(Khan, 2024)", segment.SpanCitation, "Débat beats voting."},
		{"We find that the rule of Khan (2024) fails.", "Khan (2024)", segment.SpanCitation, "The rule of Khan (2024) fails."},
	} {
		text := paper([2]string{"Abstract", test.quote})
		before, _, _ := strings.Cut(test.quote, test.spanned)
		start := utf8.RuneCountInString(before)
		text.Passages[0].Spans = []segment.Span{{Kind: test.kind, Start: start, End: start + utf8.RuneCountInString(test.spanned)}}
		if got := extract.Claims(text); len(got) != 1 || got[0].Wording != test.want {
			t.Errorf("%q gave %+v, want %q", test.quote, got, test.want)
		}
	}
}

package citations

import (
	"strings"
	"testing"

	"stemma/cmd/testenv/expect"
	"stemma/segment"
)

func TestInPassageGivesEachSentenceAndReferenceOnce(t *testing.T) {
	passage := segment.Passage{ID: "p1", Kind: segment.KindFigure, Text: "Ferns grow [5]. Moss grows [3-5], and fast [3].", Spans: []segment.Span{
		{Kind: segment.SpanCitation, Start: 11, End: 14}, {Kind: segment.SpanReference, Start: 12, End: 13, Target: "5"},
		{Kind: segment.SpanCitation, Start: 27, End: 32}, {Kind: segment.SpanReference, Start: 28, End: 29, Target: "3"},
		{Kind: segment.SpanReference, Start: 30, End: 30, Target: "4"}, {Kind: segment.SpanReference, Start: 30, End: 31, Target: "5"},
		{Kind: segment.SpanCitation, Start: 43, End: 46}, {Kind: segment.SpanReference, Start: 44, End: 45, Target: "3"},
	}}
	var got []string
	for _, use := range InPassage(passage) {
		got = append(got, use.Anchor.Exact[:4]+" "+use.Reference)
	}
	expect.Equal(t, "the uses", strings.Join(got, ", "), "Fern 5, Moss 3, Moss 4, Moss 5")
}

package markup

import (
	"strings"
	"testing"

	"stemma/segment"
)

func TestMarksCrossSpansWithoutBreakingThem(t *testing.T) {
	spans := []segment.Span{
		{Kind: segment.SpanEmphasis, Start: 2, End: 7},
		{Kind: segment.SpanMath, Start: 4, End: 7, Depth: 1, Markup: "<math/>"},
	}
	marks := []Mark{{Start: 0, End: 3, ID: "a", Tone: "good"}, {Start: 2, End: 5, ID: "b", Tone: "wary"}}
	got := Passage("🌿 < x^2.", spans, marks, Links{})
	want := `<mark class="good" data-for="a">🌿 </mark><em><mark class="good" data-for="a b">&lt;</mark><mark class="wary" data-for="b"> </mark>` +
		`<mark class="wary" data-for="b"><span class="math" data-length="3"><math/></span></mark></em>.`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOnlyWebAddressesBecomeLinksOrImages(t *testing.T) {
	spans := []segment.Span{{Kind: segment.SpanLink, End: 1, Target: "javascript:x"}, {Kind: segment.SpanImage, Start: 1, End: 1, Target: "javascript:x"}}
	if got := Passage("a", spans, nil, Links{}); strings.Contains(got, "javascript") {
		t.Errorf("got %s", got)
	}
}

func TestWordingDrawsOnlyKnownFormulas(t *testing.T) {
	got := Wording(`\(n\) < \(<m>\) \(`, Formulas{"n": "<math/>"})
	if want := `<math/> &lt; <span class="tex">&lt;m&gt;</span> \(`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnImpliedReferenceMakesNoEmptyLink(t *testing.T) {
	if got := Passage("3–5", []segment.Span{{Kind: segment.SpanReference, Start: 2, End: 2, Target: "r4"}}, nil, Links{}); got != "3–5" {
		t.Errorf("got %s", got)
	}
}

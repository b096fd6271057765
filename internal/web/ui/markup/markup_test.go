package markup

import (
	"strings"
	"testing"

	"stemma/internal/segment"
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

func TestNoteKeepsWhatWasTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"p <.05 and <b>x</b>":              "<p>p &lt;.05 and &lt;b&gt;x&lt;/b&gt;</p>",
		"# of judges":                      "<p># of judges</p>",
		"    pasted with an indent":        "<p>pasted with an indent</p>",
		"**so**\nnext":                     "<p><strong>so</strong><br>\nnext</p>",
		"![plot](https://example.org/p)":   `<p><a href="https://example.org/p">plot</a></p>`,
		"[here](javascript:alert(origin))": `<p><a href="">here</a></p>`,
	} {
		if got := strings.TrimSpace(Note(typed)); got != want {
			t.Errorf("Note(%q) = %s, want %s", typed, got, want)
		}
	}
}

func TestWordingDrawsOnlyKnownFormulas(t *testing.T) {
	got := Wording(`\(n\) < \(<m>\) \(`, Formulas{"n": "<math/>"})
	if want := `<math/> &lt; <span class="tex">&lt;m&gt;</span> \(`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

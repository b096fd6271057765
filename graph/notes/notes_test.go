package notes

import (
	"strings"
	"testing"
)

func TestHTMLKeepsWhatWasTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"p <.05 and <b>x</b>":              "<p>p &lt;.05 and &lt;b&gt;x&lt;/b&gt;</p>",
		`\(a*b*c<\alpha\), $x^2$ at $5`:    "<p>a*b*c&lt;α, x² at $5</p>",
		"# of judges":                      "<p># of judges</p>",
		"    pasted with an indent":        "<p>pasted with an indent</p>",
		"**so**\nnext":                     "<p><strong>so</strong><br>\nnext</p>",
		"![plot](https://example.org/p)":   `<p><a href="https://example.org/p">plot</a></p>`,
		"[here](javascript:alert(origin))": `<p><a href="">here</a></p>`,
	} {
		if got := strings.TrimSpace(HTML(typed)); got != want {
			t.Errorf("HTML(%q) = %s, want %s", typed, got, want)
		}
	}
}

func TestPlainGivesTheWordsThatAPageShows(t *testing.T) {
	for typed, want := range map[string]string{
		"The **un**counted `pots`, in [Table 2](https://example.org/t).": "The uncounted pots, in Table 2.",
		"Two faults:\n- size\n- bias\n\n> as quoted":                     "Two faults: size bias as quoted",
		"| n | p |\n|---|---|\n| 4 | .2 |":                               "n p 4 .2",
		"p <.05, <b>x</b> & 2 * 3 > 5":                                   "p <.05, <b>x</b> & 2 * 3 > 5",
	} {
		if got := Plain(typed); got != want {
			t.Errorf("Plain(%q) = %q, want %q", typed, got, want)
		}
	}
}

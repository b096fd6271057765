package tex

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestReadableRewritesTeX(t *testing.T) {
	for typed, want := range map[string]string{
		`Gains of \(3\times 10^{-4}\) at \(\alpha\leq 0.05\)`:  "Gains of 3×10⁻⁴ at α≤0.05",
		`The $\Lambda$CDM model and $k$-means in $O(n^2)$`:     "The ΛCDM model and k-means in O(n²)",
		`CO_{2} fell by 12\% when \beta was 1{,}000`:           "CO₂ fell by 12% when β was 1,000",
		`\(\frac{a+b}{2}\) and \(\frac{1}{2}x\)`:               "(a+b)/2 and (1/2)x",
		`\(10^{q+1}\), \(x_{\text{best}}\), \(\sqrt[3]{x+1}\)`: "10^(q+1), x_best, ³√(x+1)",
		`\(x\not\in\mathbb{R}^{n}\), \(a\not=b\)`:              "x∉ℝⁿ, a≠b",
		`\(\left(\hat{y}\right)\text{ if }\log n\)`:            "(ŷ) if log n",
		`Schr\"odinger, G{\"o}del and \emph{E. coli}`:          "Schrödinger, Gödel and E. coli",
		`\(\ours{x}\) at 30^{\circ}`:                           "ours(x) at 30°",
		`cut at \(\alpha+…`:                                    "cut at α+…",
	} {
		if got := Readable(typed); got != want {
			t.Errorf("Readable(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestReadableLeavesOtherTextAlone(t *testing.T) {
	for _, typed := range []string{
		"From $5 to $10, or US$5-US$10", "Set $HOME/$USER", "snake_case and 2^10", `C:\to\in\file.txt`, `printf("a\n\b")`,
		`{a \input} 50% *b*`, `a lone \( and \`, `{"a": {"b": 1}}`,
	} {
		if got := Readable(typed); got != typed {
			t.Errorf("Readable(%q) = %q", typed, got)
		}
	}
}

func FuzzReadableGivesText(f *testing.F) {
	for _, seed := range []string{`\(` + strings.Repeat(`\frac{`, 300) + `\)`, strings.Repeat("^{", 5000), `$\sqrt[$`, `\"`, `\é`, `\(x^\)`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if got := Readable(typed); utf8.ValidString(typed) && !utf8.ValidString(got) {
			t.Errorf("Readable(%q) = %q, which is not UTF-8", typed, got)
		}
	})
}

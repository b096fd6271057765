package mathml_test

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"stemma/segment/format/mathml"
)

func parse(t *testing.T, content string) *html.Node {
	t.Helper()
	document, err := goquery.NewDocumentFromReader(strings.NewReader("<math>" + content + "</math>"))
	if err != nil {
		t.Fatal(err)
	}
	return document.Find("math").Get(0)
}

func TestTeX(t *testing.T) {
	const x, two = "<mi>x</mi>", "<mn>2</mn>"
	for _, c := range [][2]string{
		{`\alpha x\leq2`, "<mi>α</mi><mo>\u2062</mo>" + x + "<mo>≤</mo>" + two},
		{`\frac{x}{\sqrt{2}}`, "<mfrac>" + x + "<msqrt>" + two + "</msqrt></mfrac>"},
		{`\sqrt[2]{x}`, "<mroot>" + x + two + "</mroot>"},
		{`{x\atop2}`, `<mfrac linethickness="0">` + x + two + "</mfrac>"},
		{`\sum_{x}^{2}`, "<munderover><mo>∑</mo>" + x + two + "</munderover>"},
		{`{x_{2}}^{2}`, "<msup><msub>" + x + two + "</msub>" + two + "</msup>"},
		{`\hat{x}`, "<mover>" + x + "<mo>^</mo></mover>"},
		{`\exp\{x,2]`, `<mi>exp</mi><mfenced open="{" close="]">` + x + two + "</mfenced>"},
		{`2\,\mathrm{kg}\mathbf{v}`, two + `<mspace width="0.2em"/><mi>kg</mi><mi mathvariant="bold">v</mi>`},
		{`{}^{2}x`, "<mmultiscripts>" + x + "<mprescripts/><none/>" + two + "</mmultiscripts>"},
		{`\text{in \%}`, "<mtext>in %</mtext>"},
		{`\begin{matrix}x & 2 \\ x\end{matrix}`, "<mtable><mtr><mtd>" + x + "</mtd><mtd>" + two + "</mtd></mtr><mtr><mtd>" + x + "</mtd></mtr></mtable>"},
	} {
		if got := mathml.TeX(parse(t, c[1])); got != c[0] {
			t.Errorf("%s gave %s, want %s", c[1], got, c[0])
		}
	}
}

func TestMarkup(t *testing.T) {
	for content, want := range map[string]string{
		`<mfenced close="&lt;"><mi>a</mi><mi>b</mi></mfenced>`:               "<mrow><mo>(</mo><mi>a</mi><mo>,</mo><mi>b</mi><mo>&lt;</mo></mrow>",
		`<mi href="x" width="url(x)" mathvariant="bold">a<b>c</b></mi>`:      "<mi>𝐚𝐜</mi>",
		`<maction><script>x</script><mspace width="1em"></mspace></maction>`: `<mrow><mspace width="1em"></mspace></mrow>`,
	} {
		if got := (mathml.Dialect{}).Markup(parse(t, content), false); got != "<math>"+want+"</math>" {
			t.Errorf("%s gave %s", content, got)
		}
	}
}

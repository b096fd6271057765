package latexml_test

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/google/go-cmp/cmp"

	"stemma/segment"
	"stemma/segment/format/latexml"
)

const prose = `<p class="ltx_p">Tea.</p>`

// divide reads a page with site before its article and body within it.
func divide(t *testing.T, site, body, address string) *segment.Text {
	t.Helper()
	source := "<!DOCTYPE html>" + site + `<article class="ltx_document">` + body + "</article>"
	document, err := goquery.NewDocumentFromReader(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	text, err := latexml.Divide(t.Context(), latexml.Page{Source: []byte(source), Document: document, URL: address})
	if err != nil {
		t.Fatal(err)
	}
	if err := text.Validate(); err != nil {
		t.Fatal(err)
	}
	return text
}

func spansOf(text *segment.Text, kind segment.SpanKind) []segment.Span {
	var found []segment.Span
	for _, p := range text.Passages {
		for _, span := range p.Spans {
			if span.Kind == kind {
				found = append(found, span)
			}
		}
	}
	return found
}

func TestFactsFromTheWatermark(t *testing.T) {
	site := `<a id="license-tr">License: CC BY 4.0</a><div id="watermark-tr">arXiv:2101.00001v1[cs.CL] 05 Jan 2021</div>`
	want := segment.Facts{
		Kind: segment.WorkPreprint, Publisher: "arXiv", ArxivID: "2101.00001", Version: 1, VersionDate: "2021-01-05", Published: "2021-01-05",
		DOI: "10.48550/arxiv.2101.00001", Licence: "CC BY 4.0", URL: "https://arxiv.org/abs/2101.00001v1", Categories: []string{"cs.CL"},
	}
	if diff := cmp.Diff(want, divide(t, site, prose, "https://arxiv.org/html/2202.00002v3").Facts); diff != "" {
		t.Error(diff)
	}
}

func TestIdentityAndImages(t *testing.T) {
	const stamp, figure = `<div id="watermark-tr">arXiv:2101.00001v2</div>`, "https://arxiv.org/html/2101.00001v2/x1.png"
	for name, c := range map[string]struct{ site, address, src, id, image string }{
		"base":             {`<base href="/html/2101.00001v2/">`, "", "x1.png", "2101.00001", figure},
		"no base":          {stamp, "", "2101.00001v2/x1.png", "2101.00001", figure},
		"only the address": {"", "https://export.arxiv.org/html/2101.00001v2", "x1.png", "2101.00001", figure},
		"saved":            {stamp, "", "./Tea_files/x1.png", "2101.00001", figure},
		"saved, no folder": {stamp, "", "Tea_files/cup.png", "2101.00001", ""},
		"saved from":       {"<!-- saved from url=(0035)https://arxiv.org/html/2101.00001v2 -->", "", "./Tea_files/x1.png", "2101.00001", figure},
		"another site":     {"", "https://example.org/tea/index.html", "x1.png", "", "https://example.org/tea/x1.png"},
		"nameless":         {"", "", "x1.png", "", ""},
		"script":           {stamp, "", "javascript:alert(1)", "2101.00001", ""},
		"ar5iv": {
			`<link rel="canonical" href="https://ar5iv.labs.arxiv.org/html/math/0309136">`, "", "/html/math/0309136/assets/a.png",
			"math/0309136", "https://ar5iv.labs.arxiv.org/html/math/0309136/assets/a.png",
		},
	} {
		text := divide(t, c.site, prose+`<figure><img src="`+c.src+`"></figure>`, c.address)
		if image := spansOf(text, segment.SpanImage)[0].Target; text.Facts.ArxivID != c.id || image != c.image {
			t.Errorf("%s: got %q and %q", name, text.Facts.ArxivID, image)
		}
	}
}

func TestAuthors(t *testing.T) {
	for _, byline := range []string{
		"Ada Quill and Piet van der Berg",
		"Ada Quill<sup>1,2</sup>, Piet van der Berg<sup>*</sup><br><sup>1</sup>Green Leaf<br>ada@example.org",
		"Ada Quill\u2003Piet van der Berg<br>Kettle Works<br>Old Town",
		"Ada Quill <br>Kettle Works<br>&amp;Piet van der Berg<br>Tea University",
		`Ada Quill<span class="ltx_ERROR">\And</span>Piet van der Berg<span class="ltx_ERROR">\AND</span>Kettleworks`,
		`Ada Quill<math alttext="^a"></math> Piet van der Berg† <sup>a</sup>Institute of Tea, Old Town`,
		"Ada Quill,<br>Piet van der Berg<br>Green Leaf",
	} {
		text := divide(t, "", `<div class="ltx_authors"><span class="ltx_personname">`+byline+`</span></div>`+prose, "")
		if diff := cmp.Diff([]string{"Ada Quill", "Piet van der Berg"}, text.Facts.Authors); diff != "" {
			t.Errorf("%s\n%s", byline, diff)
		}
	}
}

func TestTitleSetByHand(t *testing.T) {
	line := func(s string) string { return `<p class="ltx_p"><span style="font-size:173%;">` + s + `</span></p>` }
	section := `<section><h2 class="ltx_title ltx_title_section"><span class="ltx_tag">1 </span>Start</h2>` + prose + `</section>`
	if text := divide(t, "<title>1Start</title>", line("Tides in")+line("a teacup")+section, ""); text.Facts.Title != "Tides in a teacup" || len(text.Passages) != 2 {
		t.Errorf("got %+v", text.Passages)
	}
	if title := divide(t, "<title>1Start</title>", section, "").Facts.Title; title != "" {
		t.Errorf("the first heading became the title %q", title)
	}
}

func TestMaths(t *testing.T) {
	for tex, want := range map[string]string{
		"\\displaystyle\\text{cor%\nrect}=5\\%":     `\text{correct}=5\%`,
		"5\\%%\n+1":                                 `5\%+1`,
		`{\color[rgb]{0,0,1}x}\sum\textstyle y`:     `{x}\sum y`,
		`a\\displaystyle b\displaystyleish\colon c`: `a\\displaystyle b\displaystyleish\colon c`,
	} {
		text := divide(t, "", `<p><math alttext="`+tex+`"><semantics><mn mathvariant="bold" id="m">2</mn><annotation>2</annotation></semantics></math></p>`, "")
		if p := text.Passages[0]; p.Text != want || p.Spans[0].Markup != "<math><mn>𝟐</mn></math>" {
			t.Errorf("%q gave %+v", tex, p)
		}
	}
}

func TestPictures(t *testing.T) {
	label := func(width, s string) string {
		return `<foreignobject width="` + width + `"><span class="ltx_inline-block ltx_minipage"><span class="ltx_p">` + s + `</span></span></foreignobject>`
	}
	text := divide(t, "", `<p><svg width="600"><path d="M 0 0"/>`+label("550", "Prompt")+label("550", "Be brief.")+`</svg></p>`+
		`<figure><svg width="600"><g fill="#00F"><path d="M 0 0"/></g>`+label("40", "cup")+`</svg></figure>`, "")
	if box := text.Passages[0]; box.Kind != segment.KindBox || box.Text != "Prompt\nBe brief." {
		t.Errorf("the box is %+v", box)
	}
	want := `<svg width="600"><g fill="#00F"><path d="M 0 0"></path></g><foreignObject width="40">cup</foreignObject></svg>`
	if drawing := spansOf(text, segment.SpanDrawing)[0]; drawing.Markup != want || drawing.Alt != "cup" {
		t.Errorf("the drawing is %+v", drawing)
	}
}

func TestTableOfSpans(t *testing.T) {
	text := divide(t, "", `<p><span class="ltx_tabular"><span class="ltx_tr"><span class="ltx_td ltx_th ltx_rowspan ltx_rowspan_2">a</span>`+
		`<span class="ltx_td">b</span></span></span></p>`, "")
	if p := text.Passages[0]; p.Kind != segment.KindTable || p.Text != "a b" || spansOf(text, segment.SpanHeaderCell)[0].Rows != 2 {
		t.Errorf("got %+v", p)
	}
}

func TestLinksLeadToWhatHoldsTheirTarget(t *testing.T) {
	text := divide(t, "", `<p><a class="ltx_ref" href="https://arxiv.org/html/2101.00001v1#F1.a">1a</a> <a href="#gone"><b>2</b></a></p>`+
		`<figure id="F1"><figure id="F1.a"><img></figure></figure>`, "")
	if links := spansOf(text, segment.SpanCrossLink); len(links) != 1 || links[0].Target != "F1" || len(spansOf(text, segment.SpanPanel)) != 1 {
		t.Errorf("got %+v", text.Passages)
	}
}

func TestWarnings(t *testing.T) {
	for want, body := range map[string]string{
		"no bibliography":   `<cite class="ltx_cite"><span class="ltx_missing_citation">quill</span></cite>`,
		`such as \method`:   `<span class="ltx_ERROR">\method</span> wins.`,
		"failed partway":    `<span class="ltx_ERROR">Conversion to HTML had a Fatal error and exited abruptly.</span>`,
		"lost 1 image":      `<img class="ltx_missing_image" src="">`,
		"1 cross-reference": `<span class="ltx_ref ltx_missing_label">LABEL:end</span>`,
	} {
		text := divide(t, "", `<div class="ltx_abstract">`+prose+"<p>"+body+"</p></div>", "")
		if len(text.Warnings) != 1 || !strings.Contains(text.Warnings[0], want) {
			t.Errorf("got %q, want %q", text.Warnings, want)
		}
		if partial := want == "no bibliography" || want == "failed partway"; text.Partial != partial {
			t.Errorf("%s: partial is %v", want, text.Partial)
		}
	}
}

func TestAPageThatStopsMidwayIsPartial(t *testing.T) {
	const source = `<article class="ltx_document">` + prose
	document, err := goquery.NewDocumentFromReader(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	text, err := latexml.Divide(t.Context(), latexml.Page{Source: []byte(source), Document: document})
	if err != nil || !text.Partial {
		t.Errorf("got %+v, %v", text, err)
	}
}

func TestHostileMarkupIsLeftOut(t *testing.T) {
	for _, body := range []string{
		`<script>evil()</script><style>evil</style><iframe src="https://example.org/evil"></iframe><a href=" javascript:evil()">a</a>`,
		`<math alttext="x" onclick="evil()"><mi href="evil" style="evil" id="evil">x</mi><maction actiontype="evil"><mi>y</mi></maction></math>`,
		`<math alttext="x"><mtext><img src=x onerror="evil()"><script>evil()</script></mtext><mglyph src="evil"/></math>`,
		`<math alttext="x"><annotation-xml encoding="text/html"><img src=x onerror="evil()"></annotation-xml></math>`,
		`<svg onload="evil()"><script>evil()</script><a href="evil"><path/></a><use href="evil"/><image href="evil"/><set to="evil"/></svg>`,
		`<svg><path fill="url(#evil)" stroke="\75rl(evil)" d="url(evil)" style="evil" xlink:href="evil"/></svg>`,
		`<svg width="99"><foreignObject width="1"><iframe src="evil"></iframe><b onclick="evil()">a</b></foreignObject></svg>`,
	} {
		for _, p := range divide(t, "", prose+"<div>"+body+"</div>", "").Passages {
			all := p.Text
			for _, span := range p.Spans {
				all += span.Markup + span.Target + span.Alt
			}
			if strings.Contains(all, "evil") {
				t.Errorf("%s gave %s", body, all)
			}
		}
	}
	text := divide(t, "", `<p id="a&quot;&gt;"><math><mi width="&quot;&gt;">&lt;script&gt;</mi></math></p>`, "")
	if p := text.Passages[0]; p.ID != "a__" || p.Spans[0].Markup != `<math><mi width="&#34;&gt;">&lt;script&gt;</mi></math>` {
		t.Errorf("got %+v", p)
	}
}

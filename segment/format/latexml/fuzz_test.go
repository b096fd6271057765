package latexml_test

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"stemma/segment"
	"stemma/segment/format/latexml"
)

func FuzzDivide(f *testing.F) {
	for _, body := range []string{
		`<h1 class="ltx_title ltx_title_document">Tea</h1><div class="ltx_authors"><span class="ltx_personname">A. Quill, B. Reed<br>Leaf University</span></div>`,
		`<div id="watermark-tr">arXiv:2101.00001v1 [cs.CL] 05 Jan 2021</div><div class="ltx_abstract"><p>Tea.</p></div>`,
		`<section id="S1"><h2 class="ltx_title"><span class="ltx_tag">1</span>Tea</h2><ul><li id="i"><p><a href="#S1">Pour</a></p></li></ul></section>`,
		`<p>Hot<span class="ltx_note" id="n"><sup class="ltx_note_mark">1</sup><span class="ltx_note_content">Very.</span></span></p>`,
		`<table class="ltx_eqn_table"><tr class="ltx_eqn_row"><td><math alttext="\color{red}x"><mi width="1">x</mi></math></td><td class="ltx_eqn_eqno">(1)</td></tr></table>`,
		`<figure><img src="x1.png"><svg width="9"><path d="M 0 0"/><foreignObject width="2">A</foreignObject></svg><table><tr><td colspan="2">B</td></tr></table></figure>`,
		`<div class="ltx_listing"><div class="ltx_listingline"> pour()</div></div><div class="ltx_proof"><p>Clear.</p></div>`,
		`<cite class="ltx_cite"><a href="#b">1</a></cite><li id="b" class="ltx_bibitem"><span class="ltx_bibblock">A. Quill. Hot tea. doi:10.5555/tea, 2020.</span></li>`,
	} {
		f.Add(body + prose)
	}
	f.Fuzz(func(t *testing.T, body string) {
		source := `<article class="ltx_document">` + strings.ToValidUTF8(body, "\ufffd")
		document, err := goquery.NewDocumentFromReader(strings.NewReader(source))
		if err != nil {
			t.Skip("nested too deeply")
		}
		text, err := latexml.Divide(t.Context(), latexml.Page{Source: []byte(source), Document: document})
		if err == nil {
			err = text.Validate()
		}
		if err != nil && !segment.Refused(err) {
			t.Fatal(err)
		}
	})
}

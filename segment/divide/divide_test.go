package divide_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"stemma/segment"
	"stemma/segment/divide"
)

var update = flag.Bool("update", false, "write the golden file again")

// paper was made by: latexmlc --format=html5 --pmml --mathtex --nodefaultresources --timestamp=0 --dest=paper.html paper.tex.
func paper(tb testing.TB) []byte {
	tb.Helper()
	page, err := os.ReadFile("testdata/paper.html")
	if err != nil {
		tb.Fatal(err)
	}
	return page
}

func mustDivide(t *testing.T, page []byte) *segment.Text {
	t.Helper()
	text, err := divide.Document(t.Context(), page, divide.Origin{Name: "2101.00001v1.html"})
	if err != nil {
		t.Fatal(err)
	}
	if err := text.Validate(); err != nil {
		t.Fatal(err)
	}
	return text
}

func describe(text *segment.Text) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%+v\nwarnings %q\n", text.Facts, text.Warnings)
	for _, s := range text.Sections {
		fmt.Fprintf(&out, "section %s in %q at %d: %q %q %q\n", s.ID, s.Parent, s.Start, s.Number, s.Title, s.Role)
	}
	for _, p := range text.Passages {
		fmt.Fprintf(&out, "%s %s in %q, indent %d: %q %q\n", p.Kind, p.ID, p.Section, p.Indent, p.Label, p.Text)
		for _, s := range p.Spans {
			line := fmt.Sprintf("%s%s %q %s%s", strings.Repeat("  ", s.Depth+1), s.Kind, string([]rune(p.Text)[s.Start:s.End]), s.Target, s.Markup)
			if s.Columns > 0 {
				line += fmt.Sprint("columns ", s.Columns)
			}
			fmt.Fprintln(&out, strings.TrimRight(line, " "))
		}
	}
	for _, r := range text.References {
		fmt.Fprintf(&out, "%+v\n", r)
	}
	return out.String()
}

func TestPaper(t *testing.T) {
	const golden = "testdata/paper.golden"
	got := describe(mustDivide(t, paper(t)))
	if *update {
		if err := os.WriteFile(golden, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Error(diff)
	}
}

func TestSavedFormsGiveTheSameText(t *testing.T) {
	page := paper(t)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(page)
	if err != nil {
		t.Fatal(err)
	}
	want := mustDivide(t, page)
	for name, saved := range map[string][]byte{
		"byte order mark": append([]byte("\ufeff"), page...),
		"UTF-16":          utf16,
		"CRLF":            bytes.ReplaceAll(page, []byte("\n"), []byte("\r\n")),
		"decomposed":      bytes.ReplaceAll(page, []byte("é"), []byte("e\u0301")),
		"late meta":       bytes.Replace(page, []byte("<head>"), []byte("<head><style>"+strings.Repeat("a{}", 1000)+"</style>"), 1),
	} {
		if diff := cmp.Diff(want, mustDivide(t, saved)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestDamageIsWarnedOf(t *testing.T) {
	page := paper(t)
	for want, damaged := range map[string][]byte{
		"stops midway":   page[:len(page)/2],
		"saved as UTF-8": bytes.ReplaceAll(page, []byte("é"), []byte("\xe9")),
	} {
		if warnings := mustDivide(t, damaged).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("got %q, want %q", warnings, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const prose = "Tea was poured, and the judges drank it slowly, since nobody had told them which cup held the milk first."
	for _, c := range []struct {
		data, cause string
		reason      error
	}{
		{" \n", "empty", segment.ErrNoText},
		{"<html><script>x()</script></html>", "blank", segment.ErrNoText},
		{`<title>Tea</title><article class="ltx_document"></article>`, "holds no paper", segment.ErrNoText},
		{"<h1>No HTML for '2101.00001'</h1>", "no HTML version", segment.ErrNoText},
		{"<title>502 Bad Gateway</title><p>nginx", `error page ("502 Bad Gateway")`, segment.ErrNoText},
		{`<title>Tea Times</title><h1>Page not found</h1><p>` + prose, "error page", segment.ErrNoText},
		{`<title>Tea Times</title><p>` + prose + `<form><input type="password"></form>`, "sign in", segment.ErrNoText},
		{`<title>Tea Times</title><div id="root"></div><script src="app.js"></script>`, "scripts", segment.ErrNoText},
		{`<title>Just a moment...</title><p>` + prose, "robots", segment.ErrNoText},
		{`<title>Index</title>` + strings.Repeat(`<p><a href="https://tea.example/a">`+prose+`</a>`, 20), "list of links", segment.ErrNoText},
		{"# Only a title", "no running text", segment.ErrNoText},
		{"Tea\n\nCaf\xe9 au lait.", "line 3 is not UTF-8", segment.ErrUnsupported},
		{"T\x00e\x00a\x00", "byte order mark", segment.ErrUnsupported},
		{"PK\x03\x04\x14\x00", "zip archive", segment.ErrUnsupported},
		{"\xd0\xcf\x11\xe0\x00", "Word", segment.ErrUnsupported},
		{"\x89PNG\r\n\x1a\n\x00", "an image", segment.ErrUnsupported},
		{`{\rtf1 Tea}`, "RTF", segment.ErrUnsupported},
		{`{"tea": 1}`, "JSON", segment.ErrUnsupported},
		{`[1, 2]`, "JSON", segment.ErrUnsupported},
		{`<?xml version="1.0"?><feed><title>Tea</title></feed>`, "feed", segment.ErrUnsupported},
		{"@article{tea, title={Tea}}", "bibliography", segment.ErrUnsupported},
		{strings.Repeat("Tea. ", 2<<20), "5 MB", segment.ErrTooLarge},
		{"# Tea\n" + strings.Repeat("[a](", 10_000), "on one line", segment.ErrTooLarge},
		{"# Tea" + strings.Repeat("\n[^1]: a", 5001), "footnotes", segment.ErrTooLarge},
		{"<html>" + strings.Repeat("<br>", 100_000), "elements", segment.ErrTooLarge},
		{"%PDF-1.7", "PDF is damaged", segment.ErrUnsupported},
		{"\x1f\x8b\x08", "gzip", segment.ErrUnsupported},
		{"\x00\x01", "binary", segment.ErrUnsupported},
		{`<?xml version="1.0"?><article/>`, "XML", segment.ErrUnsupported},
		{`\documentclass{article}`, "TeX source holds no running text", segment.ErrNoText},
		{strings.Repeat(" ", segment.MaxBytes+1), "50 MB", segment.ErrTooLarge},
		{strings.Repeat("<p>", segment.MaxTags+1), "tags", segment.ErrTooLarge},
		{strings.Repeat("<b>", 400) + strings.Repeat("<p>x", 3000), "tags open", segment.ErrTooLarge},
		{strings.Repeat("<div>", 1000), "nested", segment.ErrTooLarge},
	} {
		_, err := divide.Document(t.Context(), []byte(c.data), divide.Origin{})
		if !errors.Is(err, c.reason) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.40q gave %v, want %q", c.data, err, c.cause)
		}
	}
}

func TestCancellingIsNoRefusal(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := divide.Document(ctx, paper(t), divide.Origin{}); !errors.Is(err, context.Canceled) || segment.Refused(err) {
		t.Errorf("got %v", err)
	}
}

func FuzzDocument(f *testing.F) {
	f.Add(paper(f))
	for _, body := range []string{
		`<h1 class="ltx_title ltx_title_document"><img><span class="ltx_note"><span class="ltx_note_content">n</span></span></h1>a`,
		`<table><caption>c</caption><tr><td><pre> a</pre><br><td><svg><text>t</text></svg></table>`,
		`<table class="ltx_eqn_table"><tr class="ltx_eqn_row"><td><math alttext="\color{a}"></math><td class="ltx_eqn_eqno">(1)</table>`,
		`<li class="ltx_bibitem" id="b"><span class="ltx_bibblock">A. Quill, Tea (2021).</span></li><a href="#b">1</a>`,
	} {
		f.Add([]byte(`<p class="ltx_document">` + body))
		f.Add([]byte(`<div class="ltx_document">` + body))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := divide.Document(t.Context(), data, divide.Origin{})
		if err == nil {
			err = text.Validate()
		}
		if err != nil && !segment.Refused(err) {
			t.Error(err)
		}
	})
}

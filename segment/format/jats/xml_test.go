package jats_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"stemma/segment"
	"stemma/segment/format/jats"
)

func TestFilesAsTheyArriveGiveOneText(t *testing.T) {
	clean := sample(t)
	encode := func(as encoding.Encoding, source string) string {
		encoded, err := as.NewEncoder().String(source)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	latin := strings.Replace(clean, "UTF-8", "ISO-8859-1", 1)
	prolog, rest, _ := strings.Cut(clean, "<article ")
	for name, source := range map[string]string{
		"Windows line ends":      strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-8 with a mark":      "\ufeff" + clean,
		"UTF-16":                 encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), clean),
		"declared Latin-1":       encode(charmap.ISO8859_1, latin),
		"a mark overrules":       "\ufeff" + latin,
		"blank lines first":      "\n\n" + clean,
		"from PubMed Central":    prolog + "<pmc-articleset><article " + rest + "</pmc-articleset>",
		"from its OAI service":   prolog + "<OAI-PMH><GetRecord><record><metadata><article " + rest + "</metadata></record></GetRecord></OAI-PMH>",
		"cut off in the reviews": strings.Split(clean, "Reject.")[0],
	} {
		t.Run(name, func(t *testing.T) { same(t, divide(t, clean), divide(t, source)) })
	}
}

func TestOtherDocumentsAreNotRecognised(t *testing.T) {
	for _, source := range []string{
		"", "Tea", "<article><h1>Tea</h1></article>", "<html><article><front>", "<article><info/></article>", "<feed/>",
		"# Notes on JATS\n\n<article><front>",
	} {
		if jats.Recognises([]byte(source)) {
			t.Errorf("%q was taken for JATS", source)
		}
	}
}

func TestACutAnywhereIsToldAndInventsNothing(t *testing.T) {
	whole := sample(t)
	wholeText := divide(t, whole)
	frontEnd := strings.Index(whole, "</front>") + len("</front>")
	for cut := 0; cut < strings.Index(whole, "<sub-article"); cut += 7 {
		text, err := jats.Divide(t.Context(), []byte(whole[:cut]), "")
		if cut < frontEnd {
			if !segment.Refused(err) {
				t.Fatalf("cut at %d: %v", cut, err)
			}
			continue
		}
		if err != nil || text.Validate() != nil || !text.Partial || !strings.Contains(text.Warnings[0], "stops midway") {
			t.Fatalf("cut at %d: %v, %+v", cut, err, text)
		}
		same(t, wholeText.References[:len(text.References)], text.References)
	}
}

func TestRefusals(t *testing.T) {
	one := article("", "<p>Tea.</p>", "")
	for want, c := range map[string]struct {
		source string
		why    error
	}{
		"malformed on line 2": {article("", "\n<p>Tea.</sec>", ""), segment.ErrUnsupported},
		"save it as UTF-8":    {article("", "<p>Caf\xe9.</p>", ""), segment.ErrUnsupported},
		"klingon":             {`<?xml version="1.0" encoding="klingon"?>` + one, segment.ErrUnsupported},
		"holds 2 articles":    {"<pmc-articleset>" + one + one + "</pmc-articleset>", segment.ErrUnsupported},
		"not available":       {"<pmc-articleset><error>This id is not available</error></pmc-articleset>", segment.ErrNoText},
		"no title":            {article("", "", ""), segment.ErrNoText},
		"nested":              {article("", strings.Repeat("<sec>", 600), ""), segment.ErrTooLarge},
		"tags":                {article("", strings.Repeat("<p/>", segment.MaxTags), ""), segment.ErrTooLarge},
		"attributes":          {article("", "<p"+strings.Repeat(` a=""`, 300)+"/>", ""), segment.ErrTooLarge},
		"too much text": {
			`<!DOCTYPE article [<!ENTITY a "` + strings.Repeat("a", 50_000) + `">]>` + article("", strings.Repeat("&a;", 5000), ""), segment.ErrTooLarge,
		},
	} {
		if _, err := jats.Divide(t.Context(), []byte(c.source), ""); !errors.Is(err, c.why) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEntitiesAreNeitherLoadedNorNested(t *testing.T) {
	path := filepath.Join(t.TempDir(), "outside.txt")
	if err := os.WriteFile(path, []byte("outside"), 0o600); err != nil {
		t.Fatal(err)
	}
	doctype := `<!DOCTYPE article [<!ENTITY file SYSTEM "file://` + path + `"><!ENTITY a "tea"><!ENTITY b "&a;&a;">]>`
	same(t, "&file; &a;&a;", divide(t, doctype+article("", "<p>&file; &b;</p>", "")).Passages[0].Text)
}

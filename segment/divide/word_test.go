package divide_test

import (
	"archive/zip"
	"encoding/base64"
	"errors"
	"html"
	"os"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/segment"
	"stemma/segment/divide"
	"stemma/segment/project"
)

const (
	wordStyles = `<w:styles><w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style></w:styles>`
	wordLists  = `<w:numbering><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>` +
		`<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`
	wordNumbered  = `<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>`
	endNoteRecord = `<EndNote><Cite><record><contributors><authors><author>Quill, Ann</author></authors></contributors><titles><title><style>Counting cups</style></title></titles>` +
		`<dates><year>2021</year></dates><electronic-resource-num>10.5555/cups</electronic-resource-num></record></Cite></EndNote>`
)

// wordFile makes a Word file. The notes serve as footnotes and as endnotes.
func wordFile(tb testing.TB, body, notes string) string {
	tb.Helper()
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"document": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>` + body + `</w:body></w:document>`,
		"styles":   wordStyles, "numbering": wordLists, "footnotes": notes, "endnotes": notes, "comments": wordP(wordR("A comment [1].")),
	} {
		part, err := archive.Create("word/" + name + ".xml")
		if err == nil {
			_, err = part.Write([]byte(content))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return file.String()
}

func wordP(parts ...string) string { return "<w:p>" + strings.Join(parts, "") + "</w:p>" }

func wordR(words string, settings ...string) string {
	return "<w:r><w:rPr>" + strings.Join(settings, "") + "</w:rPr><w:t>" + html.EscapeString(words) + "</w:t></w:r>"
}

func wordHeading(words string) string {
	return wordP(`<w:pPr><w:pStyle w:val="berschrift1"/></w:pPr>`, wordR(words))
}

func wordFieldChar(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }

func wordCode(code string) string {
	return "<w:r><w:instrText>" + html.EscapeString(code) + "</w:instrText></w:r>"
}

// wordField splits its code over two runs, as Word does.
func wordField(code, shown string) string {
	return wordFieldChar("begin") + wordCode(code[:9]) + wordCode(code[9:]) + wordFieldChar("separate") + shown + wordFieldChar("end")
}

func cslCitation(items ...string) string {
	return `{"citationItems": [{"itemData": ` + strings.Join(items, `}, {"itemData": `) + `}]}`
}

func zoteroField(shown string, items ...string) string {
	return wordField(" ADDIN ZOTERO_ITEM CSL_CITATION "+cslCitation(items...), wordR(shown))
}

func TestWordsTypedCitations(t *testing.T) {
	raised := func(words string) string { return wordR(words, `<w:vertAlign w:val="superscript"/>`) }
	list := wordP(wordR("References", "<w:b/>")) + wordP(wordNumbered, wordR(quillEntry)) + wordP(wordNumbered, wordR(reedEntry)) +
		wordP(wordNumbered, wordR("Moss, C. (in press). Kettles and pots. Tea Letters."))
	for want, runs := range map[string]string{
		"Tea cools [1–3]. -> Counting cups + On milk and heat + Kettles and pots": wordR("Tea cools [1") + wordR("–3]."),
		"Tea cools (2). -> On milk and heat":                                      wordR("Tea cools (2)."),
		"Tea in 3 m2 of pots cools.1,3 -> Counting cups + Kettles and pots":       wordR("Tea in 3 m") + raised("2") + wordR(" of pots cools.") + raised("1,") + raised("3"),
		"Tea cools (Quill et al., 2021). -> Counting cups":                        wordR("Tea cools (Quill ") + wordR("et al.", "<w:i/>") + wordR(", 2021)."),
	} {
		text := read(t, wordFile(t, wordHeading("Introduction")+wordP(runs)+list, ""), divide.Origin{})
		wantCiting(t, text, "0: "+want)
		wantWarnings(t, text)
	}
}

func wordFieldForms() map[string]string {
	inBase64 := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	return map[string]string{
		"Zotero":           zoteroField("[1]", quillCSL),
		"Mendeley Desktop": `<w:fldSimple w:instr="` + html.EscapeString("ADDIN CSL_CITATION "+cslCitation(quillCSL)) + `">` + wordR("[1]") + `</w:fldSimple>`,
		"Mendeley Cite":    `<w:sdt><w:sdtPr><w:tag w:val="MENDELEY_CITATION_v3_` + inBase64(cslCitation(quillCSL)) + `"/></w:sdtPr><w:sdtContent>` + wordR("[1]") + `</w:sdtContent></w:sdt>`,
		"EndNote":          wordField(" ADDIN EN.CITE "+endNoteRecord, wordR("[1]")),
		"EndNote's data": wordFieldChar("begin") + wordCode(" ADDIN EN.CITE ") + `<w:r><w:fldChar w:fldCharType="begin"><w:fldData>` + inBase64(endNoteRecord+"\x00") +
			"\r\n</w:fldData></w:fldChar></w:r>" + wordCode(" ADDIN EN.CITE.DATA ") + wordFieldChar("end") + wordFieldChar("separate") + wordR("[1]") + wordFieldChar("end"),
	}
}

func TestReferenceManagersFields(t *testing.T) {
	list := wordP(wordFieldChar("begin"), wordCode(" ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY"), wordFieldChar("separate"), wordR("1\t"+quillEntry)) + wordP(wordFieldChar("end"))
	for name, field := range wordFieldForms() {
		for _, after := range []string{"", list} {
			text := read(t, wordFile(t, wordP(wordR("Tea cools "), field, wordR(". It is poured "), field, wordR("."))+after, ""), divide.Origin{})
			wantCiting(t, text, "0: Tea cools [1]. -> Counting cups", "0: It is poured [1]. -> Counting cups")
			if r := text.References; len(r) != 1 || r[0].DOI != "10.5555/cups" || r[0].Year != 2021 || r[0].Authors[0] != "Ann Quill" || after != "" && r[0].Text != quillEntry {
				t.Errorf("%s gave %+v", name, r)
			}
		}
	}
	text := read(t, wordFile(t, wordP(wordR("Tea cools "), zoteroField("[1]", "{"), wordR("."))+list, ""), divide.Origin{})
	wantCiting(t, text, "0: Tea cools [1]. -> Counting cups")
	wantWarnings(t, text, "could not be read in 1 of")
}

var (
	notedBody = wordP(wordR("Cups were counted."), `<w:r><w:footnoteReference w:id="2"/></w:r>`, wordR(" Milk cools tea."), `<w:r><w:endnoteReference w:id="2"/></w:r>`,
		wordR(" It cools fast."), `<w:r><w:footnoteReference w:id="3"/></w:r>`)
	wordNotes = `<w:footnote w:id="2">` + wordP(wordR("See "), zoteroField("Quill, Cups", quillCSL)) + `</w:footnote><w:endnote w:id="2">` + wordP(wordR(reedEntry)) + `</w:endnote>` +
		`<w:footnote w:id="3">` + wordP(wordR("Ibid., p. 4.")) + `</w:footnote>`
	revisedBody = wordHeading("Results") +
		wordP(`<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>`, wordR("Tea "), `<w:del><w:r><w:delText>never </w:delText></w:r>`+zoteroField("[2]", reedCSL)+`</w:del>`) +
		wordP(`<w:moveFrom>`+wordR("slowly ")+`</w:moveFrom><w:ins>`+wordR("cools")+`</w:ins>`, wordR(" secretly", "<w:vanish/>"), `<w:r><w:commentReference w:id="0"/></w:r>`,
			wordR(" at 5 "), `<w:r><w:sym w:font="Symbol" w:char="F0B0"/></w:r>`, wordR("C, by "), `<m:oMath><m:sSup><m:e><m:r><m:t>x</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup></m:oMath>`) +
		`<w:tbl><w:tr><w:tc>` + wordP(wordR("Cups")) + `</w:tc><w:tc>` + wordP(wordR("8")) + `</w:tc></w:tr><w:tr><w:trPr><w:del/></w:trPr><w:tc>` + wordP(wordR("Pots")) + `</w:tc></w:tr></w:tbl>`
)

func TestWordsNotes(t *testing.T) {
	wantCiting(t, read(t, wordFile(t, notedBody, wordNotes), divide.Origin{}),
		"0: Cups were counted.[1] -> Counting cups", "0: Milk cools tea.[2] -> On milk and heat", "0: It cools fast.[3] -> On milk and heat")
}

func TestTrackedChangesAreAccepted(t *testing.T) {
	text := read(t, wordFile(t, revisedBody, ""), divide.Origin{})
	var got []string
	for _, p := range text.Passages {
		got = append(got, string(p.Kind)+" in "+p.Section+": "+p.Text)
	}
	if want := []string{"paragraph in results: Tea cools at 5 °C, by x^{2}", "table in results: Cups 8"}; !slices.Equal(got, want) || len(text.References) > 0 {
		t.Errorf("got %q and %+v", got, text.References)
	}
}

func TestWordFilesThatAreRefused(t *testing.T) {
	for want, c := range map[string]struct {
		file string
		kind error
	}{
		"save it as .docx":      {"\xd0\xcf\x11\xe0\x00", segment.ErrUnsupported},
		"remove its password":   {"\xd0\xcf\x11\xe0" + strings.Join(strings.Split("EncryptedPackage", ""), "\x00"), segment.ErrUnsupported},
		"damaged in word/doc":   {wordFile(t, "<w:p>", ""), segment.ErrUnsupported},
		"nested more than 256":  {wordFile(t, strings.Repeat("<w:sdt>", 300), ""), segment.ErrTooLarge},
		"limit of 20 MB":        {wordFile(t, strings.Repeat(" ", project.MaxFileBytes), ""), segment.ErrTooLarge},
		"links come to more":    {wordFile(t, wordP(wordField(" HYPERLINK https://tea.example/"+strings.Repeat("a", 1<<20), strings.Repeat(wordR("a"), 60))), ""), segment.ErrTooLarge},
		"holds no running text": {wordFile(t, wordP(), ""), segment.ErrNoText},
	} {
		if _, err := divide.Document(t.Context(), []byte(c.file), divide.Origin{}); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestARealWordManuscript(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "corpus/manuscripts/to_err_is_human.docx"))
	if err != nil {
		t.Fatal(err)
	}
	text := read(t, string(data), divide.Origin{})
	var got []string
	for _, r := range text.References {
		got = append(got, r.Authors[0]+" "+r.DOI)
	}
	if want := []string{"F. Gino 10.1177/0956797614520714", "F. Smith 10.0000/0123456789", "D. Lakens 10.1177/2515245918770963", "Smithy "}; !slices.Equal(got, want) {
		t.Errorf("the references are %q", got)
	}
	if citing := citingSentences(text); !slices.EqualFunc(citing, []string{"unintentional. -> Retracted: Evil Genius?", "(Smithy, 2020). -> Smithy, 2020"}, strings.Contains) {
		t.Errorf("the citing sentences are %q", citing)
	}
	wantWarnings(t, text, "“Smithy, 2020”")
	if len(text.Sections) != 5 || len(text.Facts.Authors) != 2 || !strings.HasPrefix(text.Facts.Title, "To Err") {
		t.Errorf("got %+v and %+v", text.Facts, text.Sections)
	}
}

func FuzzWord(f *testing.F) {
	f.Add(notedBody, wordNotes)
	f.Add(revisedBody, "")
	for _, field := range wordFieldForms() {
		f.Add(wordP(wordR("Tea cools (Reed, 2019) "), field)+wordHeading("References")+wordP(wordNumbered, wordR(quillEntry)), "")
	}
	f.Fuzz(func(t *testing.T, body, notes string) {
		text, err := divide.Document(t.Context(), []byte(wordFile(t, body, notes)), divide.Origin{})
		if err == nil {
			err = text.Validate()
		}
		if err != nil && !segment.Refused(err) {
			t.Error(err)
		}
	})
}

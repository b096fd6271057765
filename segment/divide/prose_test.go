package divide_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stemma/cmd/testenv"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"stemma/segment"
	"stemma/segment/divide"
)

// samples tell one story in each format.
var samples = map[string]segment.Format{"post.html": segment.FormatWeb, "notes.md": segment.FormatMarkdown, "notes.txt": segment.FormatPlain}

const paragraph = "Tea was poured, and the judges drank it slowly, since nobody had told them which of the cups had held the milk first."

func sample(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func read(t *testing.T, document string, from divide.Origin) *segment.Text {
	t.Helper()
	text, err := divide.Document(t.Context(), []byte(document), from)
	if err == nil {
		err = text.Validate()
	}
	if err != nil {
		t.Fatalf("%.60q: %v", document, err)
	}
	return text
}

func TestSamples(t *testing.T) {
	for name, format := range samples {
		text := read(t, sample(t, name), divide.Origin{})
		if text.Format != format || text.Segmenter != divide.Version(format) {
			t.Errorf("%s was read as %s, version %d", name, text.Format, text.Segmenter)
		}
		if *update {
			if err := os.WriteFile(filepath.Join("testdata", name+".golden"), []byte(describe(text)), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(sample(t, name+".golden"), describe(text)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestSavedSamplesGiveTheSameText(t *testing.T) {
	for name := range samples {
		clean := sample(t, name)
		want := read(t, clean, divide.Origin{})
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
		for form, saved := range map[string]string{
			"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
			"byte order mark": "\ufeff" + clean, "UTF-16LE": little, "UTF-16BE": big, "decomposed": norm.NFD.String(clean),
			"blank lines around": "\n\n" + clean + "\n\n", "no last line end": strings.TrimSpace(clean),
		} {
			var moved cmp.Options
			if form == "blank lines around" {
				moved = cmp.Options{cmpopts.IgnoreFields(segment.Passage{}, "Line", "Lines"), cmpopts.IgnoreFields(segment.Reference{}, "Line")}
			}
			if diff := cmp.Diff(want, read(t, saved, divide.Origin{}), moved); diff != "" {
				t.Errorf("%s, %s: %s", name, form, diff)
			}
		}
	}
}

func TestTerminalColoursAreDropped(t *testing.T) {
	if got := read(t, "\x1b[1;32m"+paragraph+"\x1b[0m", divide.Origin{}).Passages[0].Text; got != paragraph {
		t.Errorf("got %q", got)
	}
}

func TestADeclaredCharacterSetIsFollowed(t *testing.T) {
	const words = "Чай. "
	encoded, _ := charmap.Windows1251.NewEncoder().String(words + paragraph + paragraph)
	for mediaType, document := range map[string]string{
		"text/plain; charset=windows-1251": encoded,
		"text/html; charset=windows-1251":  "<p>" + encoded,
		"text/html":                        `<meta charset="windows-1251"><p>` + encoded,
		"":                                 `<meta charset="windows-1251"><p>` + words + paragraph,
	} {
		if got := read(t, document, divide.Origin{MediaType: mediaType}).Passages[0].Text; !strings.HasPrefix(got, words) {
			t.Errorf("%q gave %.20q", mediaType, got)
		}
	}
	if warnings := read(t, "<p>"+encoded, divide.Origin{}).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "UTF-8") {
		t.Errorf("a page that declares nothing gave %q", warnings)
	}
}

func TestContentPicksTheFormatBeforeTypeAndName(t *testing.T) {
	for _, c := range []struct {
		start string
		from  divide.Origin
		want  segment.Format
	}{
		{"<!doctype html><p>", divide.Origin{Name: "a.md", MediaType: "text/plain"}, segment.FormatWeb},
		{"# Tea\n\nWrite `<html>` first. ", divide.Origin{Name: "a.txt", MediaType: "text/html"}, segment.FormatMarkdown},
		{"<p align=center>Tea</p>\n\n", divide.Origin{Name: "https://tea.example/README.md?raw=1", MediaType: "text/plain"}, segment.FormatMarkdown},
		{"", divide.Origin{Name: "a.txt", MediaType: "text/markdown"}, segment.FormatMarkdown},
		{"Notice: line 3<br><p>", divide.Origin{MediaType: "text/html"}, segment.FormatWeb},
		{"BMI and tea\n\n", divide.Origin{Name: "a.html"}, segment.FormatPlain},
		{"[Draft] ", divide.Origin{}, segment.FormatPlain},
	} {
		if got := read(t, c.start+paragraph, c.from).Format; got != c.want {
			t.Errorf("%q from %+v was read as %s", c.start, c.from, got)
		}
	}
	_, err := divide.Document(t.Context(), []byte("Rate exceeded."), divide.Origin{URL: "https://tea.example/a"})
	if !errors.Is(err, segment.ErrNoText) || !strings.Contains(err.Error(), "Rate exceeded.") {
		t.Errorf("a server's notice gave %v", err)
	}
}

func TestAnAbstractIsNoTitle(t *testing.T) {
	for _, heading := range []string{"## Abstract\n", "# Abstract\n", "**Abstract**\n\n", "ABSTRACT\n\n", "Abstract\n", "Abstract\n========\n"} {
		if facts := read(t, heading+paragraph, divide.Origin{}).Facts; facts.Title != "" || facts.Abstract != paragraph {
			t.Errorf("%q gave %+v", heading, facts)
		}
	}
}

func TestReferencesWithoutNumbers(t *testing.T) {
	const first, second = "Quill, A. (2021). Counting the cups that were poured at one table in", "Reed, B. (2019). On milk and heat. Tea Letters, 1, 4."
	for _, list := range []string{
		first + "\n    Cambridge. Journal of Tea, 3, 1-9.\n" + second,
		first + "\nCambridge. Journal of Tea, 3, 1-9.\n" + second,
		first + " Cambridge. Journal of Tea, 3, 1-9.\n\n" + second,
	} {
		got := read(t, paragraph+"\n\nReferences\n\n"+list, divide.Origin{}).References
		if len(got) != 2 || !strings.HasSuffix(got[0].Title, "table in Cambridge") || got[1].Year != 2019 {
			t.Errorf("%q gave %+v", list, got)
		}
	}
	text := read(t, "# Pointers\n\n## References\n\n"+paragraph, divide.Origin{})
	if len(text.References) > 0 || text.Sections[0].Role != "" {
		t.Errorf("prose under the heading gave %+v", text)
	}
}

func TestLinksToPapers(t *testing.T) {
	for address, want := range map[string]string{
		"https://ar5iv.labs.arxiv.org/html/hep-th/9711200":                         "hep-th/9711200",
		"https://huggingface.co/papers/2101.00001":                                 "2101.00001",
		"https://doi.org/10.48550/arXiv.2101.00001":                                "2101.00001",
		"https://doi.org/10.1016/S0140-6736(97)11096-0":                            "10.1016/s0140-6736(97)11096-0",
		"https://link.springer.com/content/pdf/10.1007/s1-2.pdf":                   "10.1007/s1-2",
		"https://www.biorxiv.org/content/10.1101/2020.01.02.123456v2.full":         "10.1101/2020.01.02.123456",
		"https://journals.plos.org/plosone/article?id=10.1371/journal.pone.000001": "10.1371/journal.pone.000001",
		"https://www.nature.com/articles/s41586-020-2649-2#Sec1":                   "10.1038/s41586-020-2649-2",
		"https://openreview.net/forum?id=abc":                                      "",
		"https://aclanthology.org/2020.acl-main.1/":                                "",
		"https://pmc.ncbi.nlm.nih.gov/articles/PMC123/":                            "",
	} {
		got := read(t, "See ("+address+"), not https://arxiv.org/list/cs.AI/recent, and again "+address+".", divide.Origin{}).References
		if len(got) != 1 || got[0].ArxivID+got[0].DOI != want || got[0].URL != address {
			t.Errorf("%s gave %+v", address, got)
		}
	}
}

const paperTags = `<meta name="citation_title" content="Counting cups"><meta name="citation_author" content="Quill, Ann">
	<meta name="citation_journal_title" content="Journal of Tea"><meta name="citation_doi" content="10.5555/Cups">`

func TestAPublishersPageGivesThePaper(t *testing.T) {
	text := read(t, paperTags+`<meta name="citation_pdf_url" content="/cups.pdf"><meta name="citation_xml_url" content="/cups.xml">
		<meta name="citation_publication_date" content="2021/3/4"><title>Counting cups | Journal of Tea</title><h2>Abstract</h2><p>`+paragraph,
		divide.Origin{URL: "https://press.example/article/7"})
	want := segment.Facts{
		Kind: segment.WorkArticle, Title: "Counting cups", Authors: []string{"Ann Quill"}, Venue: "Journal of Tea",
		Published: "2021-03-04", DOI: "10.5555/cups", URL: "https://press.example/article/7", Abstract: paragraph,
	}
	if diff := cmp.Diff(want, text.Facts); diff != "" {
		t.Error(diff)
	}
	if !text.Partial || !slices.Equal(text.FullTexts, []string{"https://press.example/cups.xml", "https://press.example/cups.pdf"}) {
		t.Errorf("partial is %v, with full texts %q", text.Partial, text.FullTexts)
	}
}

func TestAPageAboutAPaperIsNotThePaper(t *testing.T) {
	const address, sameTitle = "https://notes.example/cups", "<title>Counting cups</title>"
	for name, head := range map[string]string{
		"another title":    paperTags + "<title>Why Counting cups is wrong</title>",
		"a post":           paperTags + sameTitle + `<script type="application/ld+json">{"@type": "BlogPosting"}</script>`,
		"another author":   paperTags + sameTitle + `<meta name="author" content="Ben Okri">`,
		"a PDF elsewhere":  paperTags + sameTitle + `<meta name="citation_pdf_url" content="https://press.example/cups.pdf">`,
		"a bare DOI":       sameTitle + `<meta name="dc.identifier" content="doi:10.5555/cups">`,
		"arXiv's tags":     sameTitle + `<meta name="citation_title" content="Counting cups"><meta name="citation_arxiv_id" content="2101.00001">`,
		"a canonical link": sameTitle + `<link rel="canonical" href="https://arxiv.org/abs/2101.00001"><meta name="citation_arxiv_id" content="2101.00001">`,
		"linked data":      `<title>Tea</title><script type="application/ld+json">{"@type": "ScholarlyArticle", "name": "Cups", "sameAs": "https://doi.org/10.5555/cups"}</script>`,
	} {
		text := read(t, "<!-- saved from url=(0026)"+address+" --><html>"+head+"<p>"+paragraph, divide.Origin{})
		if f := text.Facts; f.DOI+f.ArxivID+f.Venue != "" || f.URL != address || text.FullTexts != nil || slices.Contains(f.Authors, "Ann Quill") {
			t.Errorf("%s: %+v, %q", name, f, text.FullTexts)
		}
		if len(text.References) != 1 || text.References[0].DOI+text.References[0].ArxivID == "" {
			t.Errorf("%s: the paper is no reference: %+v", name, text.References)
		}
	}
}

func TestArxivsAbstractPage(t *testing.T) {
	text := read(t, `<meta name="citation_title" content="Counting cups"><meta name="citation_arxiv_id" content="2101.00001">
		<meta name="citation_doi" content="10.5555/cups"><meta property="og:url" content="https://arxiv.org/abs/2101.00001v2">
		<div id="abs"><div class="dateline">[Submitted on 1 Jan 2021 (v1), revised 2 Feb 2021 (this version, v2), latest version 3 Mar 2021 (v3)]</div>
		<blockquote class="abstract"><span>Abstract:</span> We pour $n$ cups.</blockquote></div>`, divide.Origin{})
	want := segment.Facts{
		Kind: segment.WorkPreprint, Title: "Counting cups", Publisher: "arXiv", ArxivID: "2101.00001", Version: 2, VersionDate: "2021-02-02",
		DOI: "10.48550/arxiv.2101.00001", JournalDOI: "10.5555/cups", URL: "https://arxiv.org/abs/2101.00001v2", Abstract: "We pour n cups.",
	}
	if diff := cmp.Diff(want, text.Facts); diff != "" {
		t.Error(diff)
	}
	if !text.Partial || len(text.Warnings) != 1 || !slices.Equal(text.FullTexts, []string{"https://arxiv.org/pdf/2101.00001v2"}) {
		t.Errorf("got %+v", text)
	}
}

func TestUnclearFrontMatterIsWarnedOf(t *testing.T) {
	for front, want := range map[string]string{"date: 01/02/2024": "01/02/2024", "title: Tea: a study": "not valid YAML"} {
		text := read(t, "---\n"+front+"\n---\n"+paragraph, divide.Origin{})
		if len(text.Warnings) != 1 || !strings.Contains(text.Warnings[0], want) || text.Facts.Published != "" || len(text.Passages) != 1 {
			t.Errorf("%q gave %+v", front, text)
		}
	}
}

func TestRealArticlesGiveValidTexts(t *testing.T) {
	var paths []string
	for _, pattern := range []string{"corpus/web/*.html", "corpus/services/arxiv-abs-*.html", "reference/*.txt"} {
		found, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "."), pattern))
		if len(found) == 0 {
			testenv.Unavailable(t, "nothing in ../shared matches "+pattern)
		}
		paths = append(paths, found...)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		text := read(t, string(data), divide.Origin{Name: path})
		if isPage := text.Format == segment.FormatWeb; text.Facts.Title == "" || isPage && len(text.Facts.Authors) == 0 {
			t.Errorf("%s: facts are missing: %+v", path, text.Facts)
		}
		if isPaper := strings.Contains(path, "arxiv-abs"); isPaper != (text.Facts.DOI != "") || isPaper != text.Partial {
			t.Errorf("%s: the DOI is %q, and partial is %v", path, text.Facts.DOI, text.Partial)
		}
	}
}

func FuzzWebPage(f *testing.F)   { fuzzSample(f, "post.html") }
func FuzzMarkdown(f *testing.F)  { fuzzSample(f, "notes.md") }
func FuzzPlainText(f *testing.F) { fuzzSample(f, "notes.txt") }

func fuzzSample(f *testing.F, name string) {
	f.Helper()
	f.Add(sample(f, name))
	for part := range strings.SplitSeq(sample(f, name), "\n\n") {
		f.Add(part + "\n\n" + paragraph)
	}
	f.Fuzz(func(t *testing.T, document string) {
		text, err := divide.Document(t.Context(), []byte(document), divide.Origin{Name: name})
		if err == nil {
			err = text.Validate()
		}
		if err != nil && !segment.Refused(err) {
			t.Error(err)
		}
	})
}

package divide_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"stemma/segment"
	"stemma/segment/divide"
	"stemma/segment/english"
	"stemma/segment/project"
)

// citingSentences gives "line: sentence -> works" for each sentence that cites. A work is known by its title, id or text.
func citingSentences(text *segment.Text) (all []string) {
	works := map[string]string{}
	for _, r := range text.References {
		names := []string{r.Title, r.ArxivID, r.DOI, r.Text}
		works[r.ID] = names[max(slices.IndexFunc(names, func(s string) bool { return s != "" }), 0)]
	}
	for _, p := range text.Passages {
		for _, s := range english.Sentences(p) {
			var cited []string
			for _, span := range p.Spans {
				if span.Kind == segment.SpanReference && s.Start <= span.Start && span.End <= s.End {
					cited = append(cited, works[span.Target])
				}
			}
			if _, line := p.PlaceAt(s.Start); cited != nil {
				all = append(all, fmt.Sprintf("%d: %s -> %s", line, string([]rune(p.Text)[s.Start:s.End]), strings.Join(cited, " + ")))
			}
		}
	}
	return all
}

func wantCiting(t *testing.T, text *segment.Text, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, citingSentences(text)); diff != "" {
		t.Errorf("%s\nreferences: %+v", diff, text.References)
	}
}

// wantWarnings takes some words of each warning.
func wantWarnings(t *testing.T, text *segment.Text, want ...string) {
	t.Helper()
	if !slices.EqualFunc(text.Warnings, want, strings.Contains) {
		t.Errorf("the warnings are %q, want %q", text.Warnings, want)
	}
}

func divideDraft(t *testing.T, main string, files map[string]string) (*segment.Text, error) {
	t.Helper()
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	p, err := project.New(folder, main)
	if err != nil {
		t.Fatal(err)
	}
	text, err := divide.Project(t.Context(), p)
	if err == nil {
		err = text.Validate()
	}
	return text, err
}

func readDraft(t *testing.T, main string, files map[string]string) *segment.Text {
	t.Helper()
	text, err := divideDraft(t, main, files)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

const (
	teaBib = `@article{quill2021, author = {Quill, Ann and Okri, Ben and Li, Wu}, title = {Counting cups}, journal = {Journal of Tea}, year = 2021, doi = {10.5555/cups}}
@article{reed:19, author = {Reed, Bo}, title = {On milk and heat}, journal = {Tea Letters}, year = 2019}
@book{unused, author = {Moss, Cy}, title = {Kettles}, year = 2001}`
	quillCSL = `{"id": "quill2021", "title": "Counting cups", "container-title": "Journal of Tea", "DOI": "10.5555/cups", "volume": 3, "issued": {"date-parts": [["2021", 3]]},
"author": [{"family": "Quill", "given": "Ann"}, {"family": "Okri", "given": "Ben"}, {"family": "Li", "given": "Wu"}]}`
	reedCSL    = `{"id": "reed:19", "title": "On milk and heat", "issued": {"raw": "2019"}, "author": [{"family": "Reed", "given": "Bo"}]}`
	quillEntry = "Quill, A., Okri, B., & Li, W. (2021). Counting cups. Journal of Tea, 3, 1-9."
	reedEntry  = "Reed, B. (2019). On milk and heat. Tea Letters, 1, 4."
	keyedDraft = "# Tea\n\n## Milk cools\n\nMilk cools tea [@reed:19]. Write to ann@tea.example or see @fig-cups and [@tbl-x].\n" +
		"@quill2021 counted eight cups. Reed disagrees [-@reed:19].\nBoth poured [see\u00a0@quill2021, p. 3;\n@reed:19]. " +
		"Not `[@code]`, $a @b$, [@me](https://tea.example/@me) or \\@ref(x).\n\n```{r}\nx@slot # [@code]\n```\n\n<!-- [@old] -->\n\n::: {.callout-note}\nIt is hot [@gone].\n:::\n"
)

func TestPandocCitations(t *testing.T) {
	text := readDraft(t, "a.qmd", map[string]string{"a.qmd": keyedDraft, "refs.bib": teaBib})
	wantCiting(t, text,
		"5: Milk cools tea (Reed, 2019). -> On milk and heat",
		"6: Quill et al. (2021) counted eight cups. -> Counting cups",
		"6: Reed disagrees (2019). -> On milk and heat",
		"7: Both poured (see Quill et al., 2021, p. 3; Reed, 2019). -> Counting cups + On milk and heat",
		"17: It is hot (@gone). -> gone")
	wantWarnings(t, text, "“gone”, cited on line 17 of a.qmd")
	if r := text.References; len(r) != 3 || r[0].File != "refs.bib" || r[0].Line != 2 || !r[2].NoEntry {
		t.Errorf("got %+v", r)
	}
}

func TestWhereABibliographyIsFound(t *testing.T) {
	const body = "Eight cups were poured [@quill2021].\n"
	const inline = "references:\n- id: quill2021\n  title: Counting cups\n  DOI: 10.5555/cups\n  issued: {date-parts: [[2021]]}\n  author:\n  - {family: Quill, given: Ann}\n"
	front := func(settings string) string { return "---\n" + settings + "\n---\n" + body }
	for name, files := range map[string]map[string]string{
		"named":       {"a.Rmd": front("bibliography: lit/b.bib"), "lit/b.bib": teaBib, "other.bib": ""},
		"a list":      {"a.Rmd": front("bibliography: [a.bib, b.json]"), "a.bib": "", "b.json": "\ufeff[" + quillCSL + "]"},
		"CSL in YAML": {"a.Rmd": front("bibliography: b.yaml"), "b.yaml": inline},
		"inline":      {"a.Rmd": front(inline)},
		"Quarto's":    {"a.Rmd": body, "_quarto.yml": "bibliography: b.bib", "b.bib": teaBib, "other.bib": ""},
		"included":    {"a.Rmd": "{{< include _part.qmd >}}\n", "_part.qmd": body, "b.bib": teaBib},
	} {
		text := readDraft(t, "a.Rmd", files)
		if r := text.References; len(r) != 1 || r[0].DOI != "10.5555/cups" || r[0].Year != 2021 || r[0].Authors[0] != "Ann Quill" || text.Warnings != nil {
			t.Errorf("%s gave %+v, %q", name, r, text.Warnings)
		}
	}
	for want, files := range map[string]map[string]string{
		"“b.bib” is not among":     {"a.md": front("bibliography: b.bib")},
		"“../b.bib” lies outside":  {"a.md": front("bibliography: ../b.bib")},
		"“b.json” could not be":    {"a.md": front("bibliography: b.json"), "b.json": "[{"},
		"no single .bib file lies": {"a.md": body, "a.bib": teaBib, "b.bib": teaBib},
	} {
		wantWarnings(t, readDraft(t, "a.md", files), want, "“quill2021”")
	}
	if _, err := divideDraft(t, "a.qmd", map[string]string{"a.qmd": "{{< include a.qmd >}}"}); !errors.Is(err, segment.ErrTooLarge) {
		t.Errorf("a file that includes itself gave %v", err)
	}
	if text := read(t, "# Notes\n\nThanks to @ann for the tea.", divide.Origin{}); len(text.References)+len(text.Warnings) > 0 {
		t.Errorf("a handle gave %+v", text)
	}
}

func TestPastedText(t *testing.T) {
	const both = "Counting cups + On milk and heat"
	numbered := []string{"1: Cups were counted [1]. -> Counting cups", "2: Milk cools tea [1][2]. -> " + both}
	named := []string{"1: Quill et al. (2021) counted cups. -> Counting cups", "2: Milk cools tea (Quill et al., 2021; Reed, 2019). -> " + both}
	const byNumber, byName = "Cups were counted [1].\nMilk cools tea [1][2].\n\n", "Quill et al. (2021) counted cups.\nMilk cools tea (Quill et al., 2021; Reed, 2019).\n\n"
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"Sources":             {byNumber + "Sources:\n1. " + quillEntry + "\n2. " + reedEntry + "\n\nLet me know if you need more!", numbered},
		"Sources in brackets": {byNumber + "Sources:\n[1] " + quillEntry + "\n[2]\u00a0" + reedEntry, numbered},
		"numbers, no heading": {byNumber + "[1] " + quillEntry + "\n[2] " + reedEntry, numbered},
		"names":               {byName + "References\n\n- " + quillEntry + "\n- " + reedEntry, named},
		"names, no heading":   {byName + quillEntry + "\n\n" + reedEntry, named},
		"names, a line each":  {byName + "References\n" + quillEntry + "\n" + reedEntry, named},
		"raised digits": {"A pot of 3 m² cools.² It was counted.¹˒²\n\n1. " + quillEntry + "\n2. Reed (2019) – \"On milk and heat\", Tea Letters.",
			[]string{"1: A pot of 3 m² cools.2 -> On milk and heat", "1: It was counted.1,2 -> " + both}},
		"bare ids": {"Debate helps (arXiv:2407.04622).\nSo says 2402.06782, but not doi:10.5555/cups.",
			[]string{"1: Debate helps (arXiv:2407.04622). -> 2407.04622", "2: So says 2402.06782, but not doi:10.5555/cups. -> 2402.06782 + 10.5555/cups"}},
		"notes are no list": {"I read two papers today.\n\n1. Khan et al. (2024) found that debate helps (arXiv:2402.06782).\n2. Judges did worse in 2407.04622.",
			[]string{"3: Khan et al. (2024) found that debate helps (arXiv:2402.06782). -> 2402.06782", "4: Judges did worse in 2407.04622. -> 2407.04622"}},
		"a number with no entry": {"Cups were counted [1, 2], in the range [0, 1].\n\nReferences\n\n[1] " + quillEntry,
			[]string{"1: Cups were counted [1, 2], in the range [0, 1]. -> Counting cups + [2]"}},
	} {
		for _, file := range []string{"a.md", "a.txt"} {
			t.Run(name+" in "+file, func(t *testing.T) { wantCiting(t, read(t, c.text, divide.Origin{Name: file}), c.want...) })
		}
	}
}

func TestAPastedListAlone(t *testing.T) {
	text := read(t, "1. Quill A, Okri B, et al. Counting cups. J Tea. 2021;3:1-9.\n2. Bo Reed and Cy Moss. 2019. On milk and heat. In Tea Letters.\n3. Cy Moss, Wu Li. Kettles and pots. Tea Letters, 2001.", divide.Origin{})
	if r := text.References; len(r) != 3 || r[2].Title != "Kettles and pots" {
		t.Errorf("got %+v", r)
	}
}

const footnotedDraft = "Cups were counted.[^q] Debate helps.[^d]\nIt was hot.[^r] They counted again.[^i]\nReed *et al.* is cited by [3](https://tea.example/post) ([Pots](https://tea.example/pots)), not [here](https://tea.example).\n\n" +
	"[^q]: " + quillEntry + "\n[^d]: See https://arxiv.org/abs/2407.04622, p. 3.\n[^r]: Others found it cold (arXiv:2402.06782).\n[^i]: " + quillEntry + "\n"

func TestFootnotesThatOnlyCite(t *testing.T) {
	text := read(t, footnotedDraft, divide.Origin{Name: "a.md"})
	wantCiting(t, text, "1: Cups were counted.[1] -> Counting cups", "1: Debate helps.[2] -> 2407.04622", "2: They counted again.[4] -> Counting cups",
		"3: Reed et al. is cited by 3 (Pots), not here. -> https://tea.example/post + https://tea.example/pots", "7: Others found it cold (arXiv:2402.06782). -> 2402.06782")
	if len(text.References) != 5 || text.References[0].Line != 5 {
		t.Errorf("got %+v", text.References)
	}
}

func FuzzMarkdownCitations(f *testing.F) {
	f.Add(keyedDraft, teaBib)
	f.Add(footnotedDraft, "")
	f.Add("---\nbibliography: b.json\n---\n"+keyedDraft, "["+quillCSL+","+reedCSL+"]")
	f.Add("So *Quill* et al. (2021) **say [1**, 2]<sup>1</sup> (Moss, 2001).\n\n1. "+quillEntry+"\n2. "+reedEntry, "")
	f.Fuzz(func(t *testing.T, draft, bibliography string) {
		if _, err := divideDraft(t, "a.md", map[string]string{"a.md": draft, "b.bib": bibliography, "b.json": bibliography}); err != nil && !segment.Refused(err) {
			t.Error(err)
		}
	})
}

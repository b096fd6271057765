package cli_test

import (
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/background"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/web/operations"
)

// unnamedPage is a paper that does not say which work it is.
func unnamedPage(words string) string {
	return `<!DOCTYPE html><html><body><article class="ltx_document"><h1 class="ltx_title ltx_title_document">Beans at Noon</h1>` +
		`<div class="ltx_para"><p class="ltx_p">` + words + `</p></div></article></body></html>`
}

func TestAddTakesListsAndNumbersTheirBadLines(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Arxiv.Add(arxivtest.Invent("2403.00001"))
		l.Arxiv.Add(arxivtest.Invent("2403.00020"))
		ids := l.File("ids.txt", []byte("\ufeffarXiv id\r\n2403.0002\r\n\r\n- <https://arxiv.org/pdf/2403.00001>\r\n"))
		done := l.Pipe("2403.00020, doi:10.48550/arXiv.2403.00020\n", "add", ids, "-")
		expect.Equal(t, "exit code", done.Code, 1)
		expect.Contains(t, done.Stdout, "added\tarxiv:2403.00001", "added\tarxiv:2403.00020")
		expect.Contains(t, done.Stderr, "ids.txt, line 2 (2403.0002): ", "may have been 2403.00020", "1 of 3 could not be added")

		prose := l.File("notes.txt", []byte("We should all read 2403.00001 before the meeting.\n"))
		expect.Contains(t, l.Must("add", "--list", prose), "known\tarxiv:2403.00001")
		expect.Contains(t, l.Run("parse", ids).Stderr, "it is a list of ids or links, not a document")
		expect.Contains(t, l.Pipe(string(arxivtest.Invent("2403.00003").Page()), "add", "--offline", "-").Stdout, "added\tarxiv:2403.00003")
	})
}

var entryStart = regexp.MustCompile(`(?m)^\W{0,3}(?:@\w+\s*\{[^=\n]*,|TY  -)`)

func TestAddStoresTheCorpusBibliographiesOnce(t *testing.T) {
	corpus := testenv.Shared(t, "corpus/bibliographies")
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		add, entries := []string{"add", "--offline"}, 0
		for _, pattern := range []string{"*.bib", "*.ris"} {
			files, err := filepath.Glob(filepath.Join(corpus, pattern))
			expect.NoError(t, err)
			for _, file := range files {
				add, entries = append(add, file), entries+len(entryStart.FindAll(contentOf(t, file), -1))
			}
		}
		first := l.Must(add...)
		expect.Equal(t, "entries", strings.Count(first, "\n"), entries)
		expect.Equal(t, "the second time", l.Must(add...), strings.ReplaceAll(first, "added\t", "known\t"))
		source := lab.Get[sources.Source](l.Serve("--offline").Visitor(), "/sources/doi:10.1364%2Fjosab.7.002006")
		expect.Equal(t, "second author", source.Facts.Authors[1], "Søren Keiding")
	})
}

func TestAFileIsAttachedToAWorkWithoutText(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		bib := l.File("library.bib", []byte(samples.ShadeEntry))
		expect.Contains(t, l.Must("add", "--offline", bib), "added\tdoi:10.1000/shade\tBeans at Noon")
		s := l.Serve("--offline")
		ada, path := s.Admin(), "/sources/doi:10.1000%2Fshade"
		expect.Equal(t, "forms for a visitor", s.Visitor().Open(path).Find("#attach form").Length(), 0)
		action := ada.Open(path).Shows(".authors", "Zoë Müller").Find("#attach form").AttrOr("action", "")

		ada.Upload(action, "", "library.bib", samples.ShadeEntry).Expect(http.StatusUnprocessableEntity).Shows("[role=alert]", "a BibTeX file, not a document")
		ada.Upload(action, "", "beans.html", unnamedPage("Beans wilt at noon.")).Expect(http.StatusOK).
			Shows("article", "Beans wilt at noon.").Shows("#attach", "Attach another copy")

		second := l.File("beans.html", []byte(unnamedPage("Beans wilt by one.")))
		expect.Contains(t, l.Must("add", "--to", "https://doi.org/10.1000/SHADE", second), "added\tdoi:10.1000/shade")
		expect.Equal(t, "texts", len(lab.Get[sources.Source](ada, path).Texts), 2)
		expect.Contains(t, l.Run("add", "--to", "10.1000/other", second).Stderr, "10.1000/other", "not found")
		expect.Contains(t, l.Run("add", "--to", "10.1000/shade", "2403.00001").Stderr, "only a file")
	})
}

func TestNoCallerMakesTheServerReadItsFiles(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		path := l.File("private.html", arxivtest.Invent("2403.00001").Page())
		address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
		ada := l.Serve().Admin()
		for _, ref := range []string{path, address, "url:" + address} {
			ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, "/submissions", lab.Fields{"ref": ref})
			for list, taken := range map[string]bool{
				ref: false, "title,url\nSoil," + ref: false, "@misc{a, title = {Soil}, url = {" + ref + "}}": false,
				"@misc{a, title = {Soil}, file = {" + ref + "}}": true, "TY  - BOOK\nTI  - Soil\nL1  - " + ref + "\nER  -": true,
			} {
				entries, err := ada.API.AddList(t.Context(), path, strings.NewReader(list))
				expect.NoError(t, err)
				expect.Equal(t, "taken: "+list, entries[0].Submission != nil, taken)
			}
		}
		submissions := lab.Get[view.List[background.Submission]](ada, "/submissions").Items
		expect.Equal(t, "submissions", len(submissions), 1)
		expect.Equal(t, "state", submissions[0].State, graph.SubmissionDone)
		expect.Equal(t, "passages found", len(lab.Get[operations.Results](ada, "/search?q=watering").Items), 0)

		l.Must("add", path)
		expect.Equal(t, "found once it is uploaded", len(lab.Get[operations.Results](ada, "/search?q=watering").Items) > 0, true)
	})
}

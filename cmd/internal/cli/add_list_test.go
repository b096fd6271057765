package e2e

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"stemma/cmd/testenv"
	"stemma/graph"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/background"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/segment/reflist"
	"stemma/web/operations"
)

const shadeEntry = `@article{shade, title = {Beans at {N}oon}, author = {M\"uller, Zo\"e}, year = 2021, doi = {10.1000/Shade}}`

// upload posts typed text, and files given as a name and its content in turn.
func (u *user) upload(path, typed string, files ...string) page {
	u.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	check(u.t, form.WriteField("refs", typed))
	for i := 0; i < len(files); i += 2 {
		part, err := form.CreateFormFile("files", files[i])
		check(u.t, err)
		_, err = part.Write([]byte(files[i+1]))
		check(u.t, err)
	}
	check(u.t, form.Close())
	return u.request(http.MethodPost, path, &body, "Content-Type", form.FormDataContentType())
}

// unnamedPage is a paper that does not say which work it is.
func unnamedPage(words string) string {
	return `<!DOCTYPE html><html><body><article class="ltx_document"><h1 class="ltx_title ltx_title_document">Beans at Noon</h1>` +
		`<div class="ltx_para"><p class="ltx_p">` + words + `</p></div></article></body></html>`
}

func TestAddTakesListsAndNumbersTheirBadLines(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.arxiv.Add(arxivtest.Invent("2403.00001"))
		l.arxiv.Add(arxivtest.Invent("2403.00020"))
		ids := l.file("ids.txt", []byte("\ufeffarXiv id\r\n2403.0002\r\n\r\n- <https://arxiv.org/pdf/2403.00001>\r\n"))
		done := l.pipe("2403.00020, doi:10.48550/arXiv.2403.00020\n", "add", ids, "-")
		equal(t, "exit code", done.code, 1)
		contains(t, done.stdout, "added\tarxiv:2403.00001", "added\tarxiv:2403.00020")
		contains(t, done.stderr, "ids.txt, line 2 (2403.0002): ", "may have been 2403.00020", "1 of 3 could not be added")

		prose := l.file("notes.txt", []byte("We should all read 2403.00001 before the meeting.\n"))
		contains(t, l.must("add", "--list", prose), "known\tarxiv:2403.00001")
		contains(t, l.run("parse", ids).stderr, "it is a list of ids or links, not a document")
		contains(t, l.pipe(string(arxivtest.Invent("2403.00003").Page()), "add", "--offline", "-").stdout, "added\tarxiv:2403.00003")
	})
}

var entryStart = regexp.MustCompile(`(?m)^\W{0,3}(?:@\w+\s*\{[^=\n]*,|TY  -)`)

func TestAddStoresTheCorpusBibliographiesOnce(t *testing.T) {
	corpus := testenv.Shared(t, "corpus/bibliographies")
	eachLab(t, func(t *testing.T, l *lab) {
		add, entries := []string{"add", "--offline"}, 0
		for _, pattern := range []string{"*.bib", "*.ris"} {
			files, err := filepath.Glob(filepath.Join(corpus, pattern))
			check(t, err)
			for _, file := range files {
				add, entries = append(add, file), entries+len(entryStart.FindAll(contentOf(t, file), -1))
			}
		}
		first := l.must(add...)
		equal(t, "entries", strings.Count(first, "\n"), entries)
		equal(t, "the second time", l.must(add...), strings.ReplaceAll(first, "added\t", "known\t"))
		source := get[sources.Source](l.serve("--offline").visitor(), "/sources/doi:10.1364%2Fjosab.7.002006")
		equal(t, "second author", source.Facts.Authors[1], "Søren Keiding")
	})
}

func TestAFileIsAttachedToAWorkWithoutText(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		bib := l.file("library.bib", []byte(shadeEntry))
		contains(t, l.must("add", "--offline", bib), "added\tdoi:10.1000/shade\tBeans at Noon")
		s := l.serve("--offline")
		ada, path := s.admin(), "/sources/doi:10.1000%2Fshade"
		equal(t, "forms for a visitor", s.visitor().open(path).Find("#attach form").Length(), 0)
		action := ada.open(path).shows(".authors", "Zoë Müller").Find("#attach form").AttrOr("action", "")

		ada.upload(action, "", "library.bib", shadeEntry).expect(http.StatusUnprocessableEntity).shows("[role=alert]", "a BibTeX file, not a document")
		ada.upload(action, "", "beans.html", unnamedPage("Beans wilt at noon.")).expect(http.StatusOK).
			shows("article", "Beans wilt at noon.").shows("#attach", "Attach another copy")

		second := l.file("beans.html", []byte(unnamedPage("Beans wilt by one.")))
		contains(t, l.must("add", "--to", "https://doi.org/10.1000/SHADE", second), "added\tdoi:10.1000/shade")
		equal(t, "texts", len(get[sources.Source](ada, path).Texts), 2)
		contains(t, l.run("add", "--to", "10.1000/other", second).stderr, "10.1000/other", "not found")
		contains(t, l.run("add", "--to", "10.1000/shade", "2403.00001").stderr, "only a file")
	})
}

func TestAddPageReportsTextAndFilesTogether(t *testing.T) {
	eachLab(t, func(_ *testing.T, l *lab) {
		l.arxiv.Add(arxivtest.Invent("2403.00001"))
		ada := l.serve().admin()
		ada.upload("/add", "2403.00001\r\n\r\nnot <b>an</b> id",
			"library.bib", shadeEntry+"\n@book{torn, title = {Soil", "paper.html", string(arxivtest.Invent("2403.00002").Page()), "empty.ris", "").
			expect(http.StatusUnprocessableEntity).
			shows("[role=alert]", "3 taken, and 3 not", "Line 3: not <b>an</b> id", "library.bib, line 2: torn", "empty.ris: ").
			shows("textarea", "2403.00001 not <b>an</b> id").
			shows("#taken", "Line 1", "Beans at Noon", "library.bib, line 1", "paper.html")
		ada.upload("/add", " ").expect(http.StatusUnprocessableEntity).shows("[role=alert]", "Type an id")
		ada.upload("/add", strings.Repeat("2403.00001\n", reflist.MaxEntries+1)).shows("[role=alert]", "limit is 5000 entries")
	})
}

func TestNoCallerMakesTheServerReadItsFiles(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		path := l.file("private.html", arxivtest.Invent("2403.00001").Page())
		address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
		ada := l.serve().admin()
		for _, ref := range []string{path, address, "url:" + address} {
			ada.refused(http.StatusUnprocessableEntity, http.MethodPost, "/submissions", fields{"ref": ref})
			for list, taken := range map[string]bool{
				ref: false, "title,url\nSoil," + ref: false, "@misc{a, title = {Soil}, url = {" + ref + "}}": false,
				"@misc{a, title = {Soil}, file = {" + ref + "}}": true, "TY  - BOOK\nTI  - Soil\nL1  - " + ref + "\nER  -": true,
			} {
				entries, err := ada.api.AddList(t.Context(), path, strings.NewReader(list))
				check(t, err)
				equal(t, "taken: "+list, entries[0].Submission != nil, taken)
			}
		}
		submissions := get[view.List[background.Submission]](ada, "/submissions").Items
		equal(t, "submissions", len(submissions), 1)
		equal(t, "state", submissions[0].State, graph.SubmissionDone)
		equal(t, "passages found", len(get[operations.Results](ada, "/search?q=watering").Items), 0)

		l.must("add", path)
		equal(t, "found once it is uploaded", len(get[operations.Results](ada, "/search?q=watering").Items) > 0, true)
	})
}

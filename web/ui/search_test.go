package ui_test

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/background"
	"stemma/readings/view"
	"stemma/web/operations"
)

// click follows the one link that a selector and some words pick.
func click(u *lab.User, from lab.Page, selector, words string) lab.Page {
	u.T.Helper()
	links := from.Find(selector + `:contains("` + words + `")`)
	if links.Length() != 1 {
		u.T.Fatalf("%d links say %q among: %s", links.Length(), words, from.Says(selector))
	}
	return u.Open(links.AttrOr("href", ""))
}

func TestSearchingWithoutScripts(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		s := l.Serve()
		ada, older := s.Admin(), arxivtest.Invent("2101.00002")
		older.Title, older.Authors, older.Categories = "Moss <b>in</b> Pots", []string{"Iris Vale"}, []string{"q-bio.PE"}
		older.Submitted, older.Abstract, older.Paragraphs = time.Date(2021, time.January, 4, 12, 0, 0, 0, time.UTC), "Of moss.", []string{"Nobody tried watering it."}
		ferns, moss := l.AddPaper(arxivtest.Invent("2403.00001")), l.AddPaper(older)

		misspelt := ada.Open("/search?counts=all&q=wateering").Shows(".empty", "Nothing was found")
		all := click(ada, misspelt, ".respelled a", "watering").Shows(".entries h2", older.Title, "Shade").Shows("[data-filter=year]", "2024 2", "2021 1")
		byVale := click(ada, all, ".filters a", "Iris Vale").Shows("[role=status]", "1 result").Shows("[data-filter=category]", "q-bio.PE 1")
		expect.Equal(t, "what is highlighted", byVale.Says(".hit mark"), "watering")
		path, passage, _ := strings.Cut(byVale.Find(".hit").AttrOr("href", ""), "#")
		ada.Open(path).Shows(`[id="`+passage+`"]`, "Nobody tried")
		click(ada, byVale, ".chosen a", "Iris Vale").Shows("[role=status]", "3 results")
		ada.Open("/search?q=watering&source="+moss).Shows("main header", "Only in "+older.Title).Shows("[role=status]", "1 result")
		ada.Open("/search?q="+url.QueryEscape(`Is it true: "watering once a week reduces the loss of fronds?`)).Shows(".entries", "weekly watering", "some of the words")

		// Each write is found by the very next request.
		instance := ada.Instance(ferns, "weekly watering")
		lab.Send[any](ada, http.MethodPost, lab.InstanceAt(instance)+"/readings", lab.Fields{"verdict": "overstates", "note": "Underpowered."})
		ada.Open("/search?q=underpowered&verdict=overstates").Shows(".hit", "Note", "Underpowered", "overstates its evidence")
		lab.Send[any](ada, http.MethodPut, lab.ClaimAt(instance)+"/steward", lab.Fields{"handle": "ada"})
		lab.Send[any](ada, http.MethodPost, lab.ClaimAt(instance)+"/assessments", lab.Fields{"status": "doubtful", "reasoning": "No controls."})
		expect.Equal(t, "doubtful claims", lab.Get[operations.Results](ada, "/search?q=watering&status=doubtful&status=contradicted").Total, 1)
		lab.Send[any](ada, http.MethodPut, "/sources/"+moss+"/facts/published", lab.Fields{"value": "2020"})
		expect.Contains(t, l.Must("search", "--json", "--year", "2020", "--author", "vale", "watering"), moss)
		expect.Contains(t, strings.Join(strings.Fields(l.Must("search", "--counts", "watering")), " "), "year 1 2020", "verdict 1 overstates")
		expect.Contains(t, l.Run("search", "wateering").Stderr, "Did you mean: watering")
		expect.Equal(t, "the field at fault", ada.Refused(http.StatusUnprocessableEntity, http.MethodGet, "/search?q=moss&verdict=great", nil).Field, "verdict")

		for _, spelling := range []string{" 2403.00001v1 ", "arXiv: 2403.00001", "https://arxiv.org/pdf/2403.00001.pdf", "https://doi.org/10.48550/ARXIV.2403.00001"} {
			query := "/search?q=" + url.QueryEscape(spelling)
			expect.Equal(t, "where "+spelling+" leads", ada.Open(query).Location.Path, "/sources/"+ferns)
			expect.Equal(t, "the hit for "+spelling, lab.Get[operations.Results](ada, query).Items[0].Source, ferns)
		}
		expect.Equal(t, "an unknown DOI", *lab.Get[operations.Results](ada, "/search?q=DOI:10.1000/ABC").Work, operations.NamedWork{ID: "doi:10.1000/abc"})
		l.Arxiv.Add(arxivtest.Invent("2403.00003"))
		s.Visitor().Open("/search?q=2403.00003").Shows("main form", "arxiv:2403.00003 is not stored", "Sign in to add it")
		var form bytes.Buffer
		parts := multipart.NewWriter(&form)
		expect.NoError(t, parts.WriteField("refs", ada.Open("/search?q=2403.00003").Find(`form[action="/add"] [name=refs]`).AttrOr("value", "")))
		expect.NoError(t, parts.Close())
		ada.Request(http.MethodPost, "/add", &form, "Content-Type", parts.FormDataContentType()).Expect(http.StatusOK)
		lab.Get[background.Submission](ada, "/submissions/"+string(lab.Get[view.List[background.Submission]](ada, "/submissions").Items[0].ID)+"?wait=60")
		expect.Equal(t, "stored after the offer", lab.Get[operations.Results](ada, "/search?q=2403.00003").Work.Stored, true)

		expect.Contains(t, l.Must("reindex"), "sources: 3", "notes: 1")
		ada.Open("/search?q=underpowered").Shows(".hit", "Underpowered")
		s.Stop()
		expect.NoError(t, os.RemoveAll(filepath.Join(l.Env["STEMMA_DATA"], "index", "texts", "store")))
		expect.Contains(t, l.Must("search", "underpowered"), ferns)
	})
}

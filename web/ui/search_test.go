package e2e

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

	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/background"
	"stemma/readings/view"
	"stemma/web/operations"
)

// click follows the one link that a selector and some words pick.
func (u *user) click(from page, selector, words string) page {
	u.t.Helper()
	links := from.Find(selector + `:contains("` + words + `")`)
	if links.Length() != 1 {
		u.t.Fatalf("%d links say %q among: %s", links.Length(), words, from.text(selector))
	}
	return u.open(links.AttrOr("href", ""))
}

func TestSearchingWithoutScripts(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve()
		ada, older := s.admin(), arxivtest.Invent("2101.00002")
		older.Title, older.Authors, older.Categories = "Moss <b>in</b> Pots", []string{"Iris Vale"}, []string{"q-bio.PE"}
		older.Submitted, older.Abstract, older.Paragraphs = time.Date(2021, time.January, 4, 12, 0, 0, 0, time.UTC), "Of moss.", []string{"Nobody tried watering it."}
		ferns, moss := l.addPaper(arxivtest.Invent("2403.00001")), l.addPaper(older)

		misspelt := ada.open("/search?counts=all&q=wateering").shows(".empty", "Nothing was found")
		all := ada.click(misspelt, ".respelled a", "watering").shows(".entries h2", older.Title, "Shade").shows("[data-filter=year]", "2024 2", "2021 1")
		byVale := ada.click(all, ".filters a", "Iris Vale").shows("[role=status]", "1 result").shows("[data-filter=category]", "q-bio.PE 1")
		equal(t, "what is highlighted", byVale.text(".hit mark"), "watering")
		path, passage, _ := strings.Cut(byVale.Find(".hit").AttrOr("href", ""), "#")
		ada.open(path).shows(`[id="`+passage+`"]`, "Nobody tried")
		ada.click(byVale, ".chosen a", "Iris Vale").shows("[role=status]", "3 results")
		ada.open("/search?q=watering&source="+moss).shows("main header", "Only in "+older.Title).shows("[role=status]", "1 result")
		ada.open("/search?q="+url.QueryEscape(`Is it true: "watering once a week reduces the loss of fronds?`)).shows(".entries", "weekly watering", "some of the words")

		// Each write is found by the very next request.
		instance := ada.instance(ferns, "weekly watering")
		send[any](ada, http.MethodPost, instanceAt(instance)+"/readings", fields{"verdict": "overstates", "note": "Underpowered."})
		ada.open("/search?q=underpowered&verdict=overstates").shows(".hit", "Note", "Underpowered", "overstates its evidence")
		send[any](ada, http.MethodPut, claimAt(instance)+"/steward", fields{"handle": "ada"})
		send[any](ada, http.MethodPost, claimAt(instance)+"/assessments", fields{"status": "doubtful", "reasoning": "No controls."})
		equal(t, "doubtful claims", get[operations.Results](ada, "/search?q=watering&status=doubtful&status=contradicted").Total, 1)
		send[any](ada, http.MethodPut, "/sources/"+moss+"/facts/published", fields{"value": "2020"})
		contains(t, l.must("search", "--json", "--year", "2020", "--author", "vale", "watering"), moss)
		contains(t, strings.Join(strings.Fields(l.must("search", "--counts", "watering")), " "), "year 1 2020", "verdict 1 overstates")
		contains(t, l.run("search", "wateering").stderr, "Did you mean: watering")
		equal(t, "the field at fault", ada.refused(http.StatusUnprocessableEntity, http.MethodGet, "/search?q=moss&verdict=great", nil).Field, "verdict")

		for _, spelling := range []string{" 2403.00001v1 ", "arXiv: 2403.00001", "https://arxiv.org/pdf/2403.00001.pdf", "https://doi.org/10.48550/ARXIV.2403.00001"} {
			query := "/search?q=" + url.QueryEscape(spelling)
			equal(t, "where "+spelling+" leads", ada.open(query).location.Path, "/sources/"+ferns)
			equal(t, "the hit for "+spelling, get[operations.Results](ada, query).Items[0].Source, ferns)
		}
		equal(t, "an unknown DOI", *get[operations.Results](ada, "/search?q=DOI:10.1000/ABC").Work, operations.NamedWork{ID: "doi:10.1000/abc"})
		l.arxiv.Add(arxivtest.Invent("2403.00003"))
		s.visitor().open("/search?q=2403.00003").shows("main form", "arxiv:2403.00003 is not stored", "Sign in to add it")
		var form bytes.Buffer
		parts := multipart.NewWriter(&form)
		check(t, parts.WriteField("refs", ada.open("/search?q=2403.00003").Find(`form[action="/add"] [name=refs]`).AttrOr("value", "")))
		check(t, parts.Close())
		ada.request(http.MethodPost, "/add", &form, "Content-Type", parts.FormDataContentType()).expect(http.StatusOK)
		get[background.Submission](ada, "/submissions/"+string(get[view.List[background.Submission]](ada, "/submissions").Items[0].ID)+"?wait=60")
		equal(t, "stored after the offer", get[operations.Results](ada, "/search?q=2403.00003").Work.Stored, true)

		contains(t, l.must("reindex"), "sources: 3", "notes: 1")
		ada.open("/search?q=underpowered").shows(".hit", "Underpowered")
		s.stop()
		check(t, os.RemoveAll(filepath.Join(l.env["STEMMA_DATA"], "index", "texts", "store")))
		contains(t, l.must("search", "underpowered"), ferns)
	})
}

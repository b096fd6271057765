package e2e

import (
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/ingest/fetch/registry/registrytest"
	"stemma/readings/instances"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/web/operations"
)

const minutes = "# Minutes of the Kettle Committee\n\nThe committee met on Tuesday. We find that the new kettle boils 20% faster than the old one.\n"

func TestAnUnrelatedFileIsAttachedOnlyByForceAndCanBeDetached(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve("--offline")
		ada := s.admin()
		paper := arxivtest.Invent("")
		id, path := l.addedID(l.file("paper.md", asMarkdown(paper))), l.file("minutes.md", []byte(minutes))
		ada.made("/instances/"+string(ada.instance(id, sharedFinding).ID)+"/readings", fields{"verdict": "supports"})
		before := ada.everything(id)
		delete(before, "/sources")

		refusal := l.run("add", "--to", id, path)
		equal(t, "the exit code", refusal.code, 1)
		contains(t, refusal.stderr, "Minutes of the Kettle Committee", "seems to be another work", "--force")
		ada.upload("/add?to="+id, "", "minutes.md", minutes).shows("main", "seems to be another work")
		ada.seesAgain(before)

		contains(t, l.must("add", "--to", id, "--force", path), "Minutes of the Kettle Committee")
		marked := ada.made(sourceAt(id)+"/instances", fields{"quote": "met on Tuesday", "reading": fields{"verdict": "unclear", "note": "Which Tuesday?"}})
		wrong := sourceAt(id) + "/texts/" + get[sources.Source](ada, sourceAt(id)).Texts[1].Hash
		both := send[operations.Detached](ada, http.MethodPost, wrong+"/detach", nil)
		ada.seesAgain(before)
		ada.open(sourceAt(both.Detached.ID)).shows("h1", "Minutes of the Kettle Committee").shows("main", "Which Tuesday?")
		equal(t, "the source of what was marked in the minutes", get[instances.Instance](ada, "/instances/"+marked).Source.ID, both.Detached.ID)
		equal(t, "the minutes' source", l.addedID(path), both.Detached.ID)
		equal(t, "search finds the paper by the minutes", strings.Contains(l.must("search", "--json", "kettle"), id), false)
		contains(t, ada.refused(http.StatusUnprocessableEntity, http.MethodPost, sourceAt(id)+"/texts/"+both.Source.Texts[0].Hash+"/detach", nil).Detail, "all that there is")

		// The page's form insists too, and what left is no obstacle to its coming again.
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		check(t, form.WriteField("force", "on"))
		part, err := form.CreateFormFile("files", "minutes.md")
		check(t, err)
		fmt.Fprint(part, minutes)
		check(t, form.Close())
		ada.request(http.MethodPost, "/add?to="+id, &body, "Content-Type", form.FormDataContentType()).shows("h1", "Kettle Committee")
		l.must("check")
	})
}

func TestAChosenTextStaysCurrentUntilALaterVersion(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		s := l.serve("--offline")
		ada := s.admin()
		add := func(version int, title, more string) string {
			paper := arxivtest.Invent("2403.00001")
			paper.Version, paper.Title, paper.Paragraphs = version, title, append(paper.Paragraphs, more)
			return l.addedID(l.file("paper.html", paper.Page()))
		}
		id := add(2, "Second", "Rain fell.")
		add(1, "First", "We find that frost reduces the yield of ferns by 40% compared with mild nights.")
		first := get[sources.Source](ada, sourceAt(id)).Texts[1].Hash
		ada.submit(sourceAt(id)+"/texts/"+first+"/choose", nil).expect(http.StatusOK).shows("h1", "First").shows(".card", "Frost reduces")
		add(2, "Second, Converted Again", "Snow fell.")
		equal(t, "the title", get[sources.Source](ada, sourceAt(id)).Title, "First")
		add(3, "Third", "Hail fell.")
		equal(t, "the title", get[sources.Source](ada, sourceAt(id)).Title, "Third")
		ada.refused(http.StatusNotFound, http.MethodPost, sourceAt(id)+"/texts/none/choose", nil)
	})
}

// articleWithDOI is a publisher's page.
func articleWithDOI(doi, title, author string) []byte {
	return fmt.Appendf(nil, `<!DOCTYPE html><html><head><title>%[2]s</title><meta name="citation_doi" content="%[1]s"><meta name="citation_title" content="%[2]s">`+
		`<meta name="citation_journal_title" content="Shore"><meta name="citation_author" content="%[3]s"></head><body><article><h1>%[2]s</h1><p>%[4]s</p></article></body></html>`, doi, title, author, article(author))
}

func TestAnotherWorkNeverJoinsASourceOnAnIDAlone(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		const doi = "10.5555/tides"
		l.env["STEMMA_OFFLINE"] = "true"
		ada := l.serve().admin()
		id := l.addedID(l.file("tides.html", articleWithDOI(doi, "Tides and Crabs", "Ada Quill")))
		stray := l.file("moss.html", articleWithDOI(doi, "Moss on Roofs", "Bo Marsh"))
		equal(t, "attaching it gives", l.run("add", "--to", id, stray).code, 1)
		added := l.run("add", stray)
		contains(t, added.stderr, "It gives doi:"+doi, "another work", "Tides and Crabs")
		own := get[sources.Source](ada, sourceAt(strings.Split(added.stdout, "\t")[1]))
		equal(t, "its title and DOI", own.Title+own.Facts.DOI, "Moss on Roofs")
		l.must("reprocess", "--force", own.ID)
		first := get[sources.Source](ada, sourceAt(id))
		equal(t, "the first work", fmt.Sprint(first.Title, len(first.Texts)), "Tides and Crabs1")
		equal(t, "a retitled version's source", l.addedID(l.file("v2.html", articleWithDOI(doi, "Why Shellfish Follow the Moon", "Ada Quill"))), id)
	})
}

func TestADocumentGivesUpAnIDWhenItsWorkTurnsUp(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		services := l.registries()
		for _, doi := range []string{"10.5555/a", "10.5555/b"} {
			services.Register(doi, "Tides and Crabs", registrytest.Fields{"author": []fields{{"given": "Ada", "family": "Quill"}}})
		}
		stray := arxivtest.Paper{ID: "2403.00001", Version: 3, Title: "Moss on Roofs", Authors: []string{"Bo Marsh"}, Abstract: "Moss grows."}
		l.must("add", "--offline", l.file("moss.html", stray.Page()), l.file("a.html", articleWithDOI("10.5555/a", "Lichen on Walls", "Cy Dunn")))
		l.arxiv.Add(arxivtest.Invent("2403.00001"))
		visitor := l.serve().visitor()
		for ref, want := range map[string]string{
			"2403.00001v1": "arxiv:2403.00001\tShade", "10.5555/a": "doi:10.5555/a\tTides",
			l.file("b.html", articleWithDOI("10.5555/b", "Algae in Ponds", "Dee Lane")): "\tAlgae in Ponds",
		} {
			added := l.run("add", ref)
			contains(t, added.stdout, want)
			contains(t, added.stderr, "It is kept apart as sha256:")
		}
		equal(t, "sources", len(get[view.List[sources.SourceSummary]](visitor, "/sources").Items), 6)
		l.must("check")
	})
}

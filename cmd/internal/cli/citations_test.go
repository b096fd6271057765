package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"stemma/cmd/testenv"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/web/operations"
)

// withReferences gives a paper a bibliography, each entry in parts between bars. A [1] in its text becomes a citation mark.
func withReferences(paper arxivtest.Paper, entries ...string) arxivtest.Paper {
	list := `<section class="ltx_bibliography" id="bib"><h2 class="ltx_title ltx_title_bibliography">References</h2><ul class="ltx_biblist">`
	for i, entry := range entries {
		list += fmt.Sprintf(`<li class="ltx_bibitem" id="bib.bib%d"><span class="ltx_tag ltx_tag_bibitem">[%[1]d]</span><span class="ltx_bibblock">%s</span></li>`,
			i+1, strings.ReplaceAll(entry, "|", `</span> <span class="ltx_bibblock">`))
	}
	page := regexp.MustCompile(`\[(\d)\]`).ReplaceAll(paper.Page(), []byte(`<cite class="ltx_cite">[<a class="ltx_ref" href="#bib.bib$1">$1</a>]</cite>`))
	paper.HTML = bytes.Replace(page, []byte("</article>"), []byte(list+"</ul></section></article>"), 1)
	return paper
}

// citationsOf reads every page of a work's citations.
func (u *user) citationsOf(id, direction string, limit int) (all []sources.Citation) {
	u.t.Helper()
	for cursor := ""; ; {
		page := get[view.List[sources.Citation]](u, fmt.Sprintf("/sources/%s/citations?direction=%s&limit=%d&cursor=%s", url.PathEscape(id), direction, limit, cursor))
		if all, cursor = append(all, page.Items...), page.Next; cursor == "" {
			return all
		}
	}
}

func (u *user) citedIDs(id, direction string) string {
	u.t.Helper()
	var ids []string
	for _, citation := range u.citationsOf(id, direction, 2) {
		ids = append(ids, regexp.MustCompile(`^(src|sha256).*`).ReplaceAllString(citation.ID, "$1"))
	}
	if direction == "in" {
		slices.Sort(ids)
	}
	return strings.Join(ids, " ")
}

func TestCitedWorksAreListedFetchedAndTakenOver(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		moss, lichen, algae := arxivtest.Invent("2403.00011"), arxivtest.Invent("2403.00012"), arxivtest.Invent("2403.00013")
		moss.Title, lichen.Title, algae.Title = "Moss Keeps Water in Dry Summers", "Lichen Grows on the North Side", "Algae Bloom in Warm Ponds"
		for _, paper := range []arxivtest.Paper{moss, lichen, algae} {
			l.arxiv.Add(paper)
		}
		first, second := arxivtest.Invent("2403.00001"), arxivtest.Invent("2403.00002")
		first.Paragraphs = []string{"Moss holds water [1], [2]. Lichen is <slow> [2], though algae are not [3]."}
		second.Paragraphs = []string{"Others watered moss [1]. Some never did [2]."}
		s := l.serve()
		ada, visitor := s.admin(), s.visitor()
		visitor.open("/cited-works").shows(".empty", "No work is missing")
		two := l.addPaper(withReferences(second, "A. Quill and T. Reed.|Moss keeps water in dry summers.|In Proceedings of Bryology, 2025.", "B. Marsh.|Peat and its uses in gardens.|Bog Press, 1999."))
		byTitle := visitor.citationsOf(two, "out", 500)[0].ID
		one := l.addPaper(withReferences(first,
			"Ada Quill and Tomás Reed.|Moss keeps water in dry summers.|arXiv preprint arXiv:2403.00011, 2024.",
			"Ada Quill.|Lichen grows on the north side.|Lichenology 3, 2024.",
			"Ada Quill.|Algae bloom in warm ponds.|arXiv:2403.00013, 2024.",
			"Cy Dunn.|A paper that arXiv does not have.|arXiv:2403.09999, 2024."))

		equal(t, "what the first cites", visitor.citedIDs(one, "out"), "arxiv:2403.00011 src arxiv:2403.00013 arxiv:2403.09999")
		equal(t, "who cites moss, by id and by title", visitor.citedIDs("2403.00011", "in"), one+" "+two)
		equal(t, "where the title's id leads", get[sources.Source](visitor, "/sources/"+byTitle).ID, "arxiv:2403.00011")
		lichenCited := visitor.citationsOf(one, "out", 500)[1]
		equal(t, "the sentences, and the references cited with lichen",
			fmt.Sprintln(lichenCited.Sentences[0].Anchor.Exact, lichenCited.Sentences[0].With, lichenCited.Sentences[1].With), "Moss holds water [1], [2]. [bib.bib1] []\n")
		missing := get[view.List[sources.Work]](visitor, "/cited-works").Items
		equal(t, "the missing works", fmt.Sprintln(len(missing), missing[0].ID, missing[0].CitedBy), "5 arxiv:2403.00011 2\n")
		equal(t, "sources", len(get[view.List[sources.SourceSummary]](visitor, "/sources").Items), 2)
		visitor.open("/").shows("h1", "Sources 2")
		equal(t, "cited works in search", strings.Contains(fmt.Sprint(get[any](visitor, "/search?q=ponds")), "arxiv:2403.00013"), false)
		visitor.open("/sources/"+lichenCited.ID).shows("main", "Not stored", "None of them gives an arXiv id", "Lichen is <slow> [2]", "cited with 1 other")
		ada.refused(http.StatusUnprocessableEntity, http.MethodPost, "/sources/"+lichenCited.ID+"/fetch", nil)
		ada.refused(http.StatusNotFound, http.MethodPost, "/sources/"+lichenCited.ID+"/requests", fields{"brief": "Look."})
		visitor.refused(http.StatusUnprocessableEntity, http.MethodGet, "/sources/"+one+"/citations?direction=up", nil)
		visitor.refused(http.StatusNotFound, http.MethodGet, "/sources/arxiv:2403.05555/citations", nil)

		fetch, _ := ada.open("/cited-works").Find(".fetch-work").Attr("action")
		ada.submit(fetch, nil).expect(http.StatusOK).shows("h1", moss.Title).shows(".figures", "Cited by 2")
		visitor.open("/sources/arxiv:2403.00011/citations?direction=in").shows(".citations", "Others watered moss [1].", "matched by title")
		link, _ := ada.open("/sources/"+one).shows("#fetch-references", "2 missing works").Find(".references .resolved.stored").Attr("href")
		equal(t, "where the reference leads", link, "/sources/arxiv:2403.00011")

		done := l.run("add", "--references", "1", one)
		contains(t, done.stdout+done.stderr, "added\tarxiv:2403.00013", "1 to fetch now, 1 left, 1 without an id")
		equal(t, "exit code", done.code, 0)
		ada.submit("/sources/"+one+"/references/fetch", url.Values{"limit": {"many"}}).expect(http.StatusUnprocessableEntity)
		rest := send[operations.FetchedReferences](ada, http.MethodPost, "/sources/"+one+"/references/fetch", fields{"limit": 10})
		equal(t, "what was left to fetch", fmt.Sprintln(len(rest.Items), rest.Items[0].Name, rest.Left), "1 arxiv:2403.09999 0\n")

		l.must("add", l.file("post.md", []byte("# Walls\n\nThe paper “Lichen grows on the north side” settles it. See also [this](https://arxiv.org/abs/2403.00011v1).\n")))
		three := l.addPaper(lichen)
		equal(t, "who cites lichen", visitor.citedIDs(three, "in"), one+" sha256")
		send[any](ada, http.MethodPut, "/sources/"+three+"/facts/authors", fields{"value": "Someone Else"})
		l.must("add", three)
		equal(t, "who cites it under another author", visitor.citedIDs(three, "in"), "sha256")
		equal(t, "the cited work's id", visitor.citationsOf(one, "out", 500)[1].ID, lichenCited.ID)

		second.Version = 2
		l.addPaper(withReferences(second, "A. Quill.|Algae bloom in warm ponds.|Ponds 1, 2024.", "B. Marsh.|Peat and its uses in gardens.|Bog Press, 1999."))
		equal(t, "who cites moss after a new version", visitor.citedIDs("2403.00011", "in"), one+" sha256")
		equal(t, "how many cite algae", get[sources.Source](visitor, "/sources/2403.00013").CitedBy, 2)
	})
}

func TestTheCorpusGivesItsCitationsInAnyOrder(t *testing.T) {
	t.Parallel()
	corpus := testenv.Shared(t, "corpus") + "/"
	table, err := os.ReadFile(corpus + "CITATIONS.tsv")
	check(t, err)
	var links, files []string
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		if cells := strings.Split(line, "\t"); strings.Contains(cells[2], "id") || strings.Contains(cells[2], "title") {
			links = append(links, "arxiv:"+cells[0]+" arxiv:"+cells[1])
			for _, id := range cells[:2] {
				copies, _ := filepath.Glob(corpus + "*/" + id + "*") // the pattern is sound
				files = append(files, copies...)
			}
		}
	}
	slices.Sort(files)
	slices.Sort(links)
	files = slices.Compact(files)
	random, first := rand.New(rand.NewPCG(6, 1)), ""
	ingest := func(t *testing.T, backend testenv.Backend, adders int) {
		l := newLab(t, backend)
		visitor := l.serve("--offline").visitor()
		random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		var adding sync.WaitGroup
		for part := range slices.Chunk(files, len(files)/adders+1) {
			adding.Go(func() { equal(t, "exit code", l.run(append([]string{"add"}, part...)...).code, 0) })
		}
		adding.Wait()
		var among, all []string
		for _, source := range get[view.List[sources.SourceSummary]](visitor, "/sources").Items {
			for _, c := range visitor.citationsOf(source.ID, "out", 500) {
				if all = append(all, fmt.Sprint(source.ID, c.Work, c.Match, c.References, c.SentenceCount)); c.Stored {
					among = append(among, source.ID+" "+c.ID)
				}
			}
		}
		slices.Sort(among)
		slices.Sort(all)
		equal(t, "the citations among the papers", strings.Join(among, "\n"), strings.Join(links, "\n"))
		if whole := strings.Join(all, "\n"); first == "" {
			first = whole
		} else if whole != first {
			t.Error("the graph differs from the first, at", slices.DeleteFunc(all, func(line string) bool { return strings.Contains(first, line) }))
		}
	}
	t.Run("one by one", func(t *testing.T) { ingest(t, testenv.Embedded(t), 1) })
	testenv.EachBackend(t, func(t *testing.T, backend testenv.Backend) { ingest(t, backend, 4) })
}

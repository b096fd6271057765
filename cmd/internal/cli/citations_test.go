package cli_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"stemma/cmd/testenv/samples"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/web/operations"
)

func TestCitedWorksAreListedFetchedAndTakenOver(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		moss, lichen, algae := arxivtest.Invent("2403.00011"), arxivtest.Invent("2403.00012"), arxivtest.Invent("2403.00013")
		moss.Title, lichen.Title, algae.Title = "Moss Keeps Water in Dry Summers", "Lichen Grows on the North Side", "Algae Bloom in Warm Ponds"
		for _, paper := range []arxivtest.Paper{moss, lichen, algae} {
			l.Arxiv.Add(paper)
		}
		first, second := arxivtest.Invent("2403.00001"), arxivtest.Invent("2403.00002")
		first.Paragraphs = []string{"Moss holds water [1], [2]. Lichen is <slow> [2], though algae are not [3]."}
		second.Paragraphs = []string{"Others watered moss [1]. Some never did [2]."}
		s := l.Serve()
		ada, visitor := s.Admin(), s.Visitor()
		visitor.Open("/cited-works").Shows(".empty", "No work is missing")
		two := l.AddPaper(samples.WithReferences(second, "A. Quill and T. Reed.|Moss keeps water in dry summers.|In Proceedings of Bryology, 2025.", "B. Marsh.|Peat and its uses in gardens.|Bog Press, 1999."))
		byTitle := citationsOf(visitor, two, "out", 500)[0].ID
		one := l.AddPaper(samples.WithReferences(first,
			"Ada Quill and Tomás Reed.|Moss keeps water in dry summers.|arXiv preprint arXiv:2403.00011, 2024.",
			"Ada Quill.|Lichen grows on the north side.|Lichenology 3, 2024.",
			"Ada Quill.|Algae bloom in warm ponds.|arXiv:2403.00013, 2024.",
			"Cy Dunn.|A paper that arXiv does not have.|arXiv:2403.09999, 2024."))

		expect.Equal(t, "what the first cites", citedIDs(visitor, one, "out"), "arxiv:2403.00011 src arxiv:2403.00013 arxiv:2403.09999")
		expect.Equal(t, "who cites moss, by id and by title", citedIDs(visitor, "2403.00011", "in"), one+" "+two)
		expect.Equal(t, "where the title's id leads", lab.Get[sources.Source](visitor, "/sources/"+byTitle).ID, "arxiv:2403.00011")
		lichenCited := citationsOf(visitor, one, "out", 500)[1]
		expect.Equal(t, "the sentences, and the references cited with lichen",
			fmt.Sprintln(lichenCited.Sentences[0].Anchor.Exact, lichenCited.Sentences[0].With, lichenCited.Sentences[1].With), "Moss holds water [1], [2]. [bib.bib1] []\n")
		missing := lab.Get[view.List[sources.Work]](visitor, "/cited-works").Items
		expect.Equal(t, "the missing works", fmt.Sprintln(len(missing), missing[0].ID, missing[0].CitedBy), "5 arxiv:2403.00011 2\n")
		expect.Equal(t, "sources", len(lab.Get[view.List[sources.SourceSummary]](visitor, "/sources").Items), 2)
		visitor.Open("/sources").Shows("h1", "Sources 2")
		expect.Equal(t, "cited works in search", strings.Contains(fmt.Sprint(lab.Get[any](visitor, "/search?q=ponds")), "arxiv:2403.00013"), false)
		visitor.Open("/sources/"+lichenCited.ID).Shows("main", "Not stored", "None of them gives an arXiv id", "Lichen is <slow> [2]", "cited with 1 other")
		ada.Refused(http.StatusUnprocessableEntity, http.MethodPost, "/sources/"+lichenCited.ID+"/fetch", nil)
		ada.Refused(http.StatusNotFound, http.MethodPost, "/sources/"+lichenCited.ID+"/requests", lab.Fields{"brief": "Look."})
		visitor.Refused(http.StatusUnprocessableEntity, http.MethodGet, "/sources/"+one+"/citations?direction=up", nil)
		visitor.Refused(http.StatusNotFound, http.MethodGet, "/sources/arxiv:2403.05555/citations", nil)

		fetch, _ := ada.Open("/cited-works").Find(".fetch-work").Attr("action")
		ada.Submit(fetch, nil).Expect(http.StatusOK).Shows("h1", moss.Title).Shows(".figures", "Cited by 2")
		visitor.Open("/sources/arxiv:2403.00011/citations?direction=in").Shows(".citations", "Others watered moss [1].", "matched by title")
		link, _ := ada.Open("/sources/"+one).Shows("#fetch-references", "2 missing works").Find(".references .resolved.stored").Attr("href")
		expect.Equal(t, "where the reference leads", link, "/sources/arxiv:2403.00011")

		done := l.Run("add", "--references", "1", one)
		expect.Contains(t, done.Stdout+done.Stderr, "added\tarxiv:2403.00013", "1 to fetch now, 1 left, 1 without an id")
		expect.Equal(t, "exit code", done.Code, 0)
		ada.Submit("/sources/"+one+"/references/fetch", url.Values{"limit": {"many"}}).Expect(http.StatusUnprocessableEntity)
		rest := lab.Send[operations.FetchedReferences](ada, http.MethodPost, "/sources/"+one+"/references/fetch", lab.Fields{"limit": 10})
		expect.Equal(t, "what was left to fetch", fmt.Sprintln(len(rest.Items), rest.Items[0].Name, rest.Left), "1 arxiv:2403.09999 0\n")

		l.Must("add", l.File("post.md", []byte("# Walls\n\nThe paper “Lichen grows on the north side” settles it. See also [this](https://arxiv.org/abs/2403.00011v1).\n")))
		three := l.AddPaper(lichen)
		expect.Equal(t, "who cites lichen", citedIDs(visitor, three, "in"), one+" sha256")
		lab.Send[any](ada, http.MethodPut, "/sources/"+three+"/facts/authors", lab.Fields{"value": "Someone Else"})
		l.Must("add", three)
		expect.Equal(t, "who cites it under another author", citedIDs(visitor, three, "in"), "sha256")
		expect.Equal(t, "the cited work's id", citationsOf(visitor, one, "out", 500)[1].ID, lichenCited.ID)

		second.Version = 2
		l.AddPaper(samples.WithReferences(second, "A. Quill.|Algae bloom in warm ponds.|Ponds 1, 2024.", "B. Marsh.|Peat and its uses in gardens.|Bog Press, 1999."))
		expect.Equal(t, "who cites moss after a new version", citedIDs(visitor, "2403.00011", "in"), one+" sha256")
		expect.Equal(t, "how many cite algae", lab.Get[sources.Source](visitor, "/sources/2403.00013").CitedBy, 2)
	})
}

func TestTheCorpusGivesItsCitationsInAnyOrder(t *testing.T) {
	t.Parallel()
	corpus := testenv.Shared(t, "corpus") + "/"
	table, err := os.ReadFile(corpus + "CITATIONS.tsv")
	expect.NoError(t, err)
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
		l := lab.New(t, backend)
		visitor := l.Serve("--offline").Visitor()
		random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		var adding sync.WaitGroup
		for part := range slices.Chunk(files, len(files)/adders+1) {
			adding.Go(func() { expect.Equal(t, "exit code", l.Run(append([]string{"add"}, part...)...).Code, 0) })
		}
		adding.Wait()
		var among, all []string
		for _, source := range lab.Get[view.List[sources.SourceSummary]](visitor, "/sources").Items {
			for _, c := range citationsOf(visitor, source.ID, "out", 500) {
				if all = append(all, fmt.Sprint(source.ID, c.Work, c.Match, c.References, c.SentenceCount)); c.Stored {
					among = append(among, source.ID+" "+c.ID)
				}
			}
		}
		slices.Sort(among)
		slices.Sort(all)
		expect.Equal(t, "the citations among the papers", strings.Join(among, "\n"), strings.Join(links, "\n"))
		if whole := strings.Join(all, "\n"); first == "" {
			first = whole
		} else if whole != first {
			t.Error("the graph differs from the first, at", slices.DeleteFunc(all, func(line string) bool { return strings.Contains(first, line) }))
		}
	}
	t.Run("one by one", func(t *testing.T) { ingest(t, testenv.Embedded(t), 1) })
	testenv.EachBackend(t, func(t *testing.T, backend testenv.Backend) { ingest(t, backend, 4) })
}

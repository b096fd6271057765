package cli_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/expect"
	"stemma/cmd/testenv/lab"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/history"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/segment"
	"stemma/web/operations"
)

func TestAddFetchesAPaperOnceUnderAllItsIds(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		l.Arxiv.Add(arxivtest.Invent("hep-th/9711200"))
		expect.Contains(t, l.Must("add", "hep-th/9711200"), "added\tarxiv:hep-th/9711200\tShade and")
		reader := l.Serve().Visitor()
		const path = "/sources/arxiv:hep-th%2F9711200"
		before := lab.Get[view.List[history.Event]](reader, path+"/history")

		expect.Contains(t, l.Must("add", "https://arxiv.org/abs/hep-th/9711200"), "known\tarxiv:hep-th/9711200")
		expect.Equal(t, "events", len(lab.Get[view.List[history.Event]](reader, path+"/history").Items), len(before.Items))
		source := lab.Get[sources.Source](reader, "/sources/doi:10.48550%2FarXiv.hep-th%2F9711200")
		expect.Equal(t, "id", source.ID, "arxiv:hep-th/9711200")
		expect.Equal(t, "authors", strings.Join(source.Facts.Authors, "; "), "Ada Quill; Tomás Reed")
		expect.Equal(t, "origin of the title", source.FactOrigins["title"], "arxiv")
		reader.Open(path).Shows("h1", "Shade and").Shows("#history", "Facts", "Divided", "Added")
		expect.Equal(t, "first hit", lab.Get[operations.Results](reader, "/search?q=watering").Items[0].Source, source.ID)
	})
}

func TestAddStoresTheCorpusThroughARestart(t *testing.T) {
	corpus := testenv.Shared(t, "corpus/arxiv-html")
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		done := l.Run("add", "--offline", corpus)
		expect.Equal(t, "exit code", done.Code, 0)
		expect.Equal(t, "papers added", strings.Count(done.Stdout, "added\t"), 29)
		expect.Contains(t, done.Stderr, "] 29/29")
		expect.Equal(t, "requests to arXiv", len(l.Arxiv.Requests("/")), 0)

		reader := l.Serve("--offline").Visitor()
		sources := lab.Get[view.List[sources.SourceSummary]](reader, "/sources").Items
		expect.Equal(t, "sources", len(sources), 29)
		for _, source := range sources {
			found := reader.Open("/search?kind=source&q=" + strings.ReplaceAll(source.Title, " ", "+"))
			expect.Equal(t, "first hit", found.Find(".entries h2").First().Text(), source.Title)
			reader.Open("/sources/"+source.ID+"?view=marked").Shows("#record", source.Facts.DOI)
		}
	})
}

func TestAddGoesOnPastBadInput(t *testing.T) {
	lab.Each(t, func(t *testing.T, l *lab.Lab) {
		dir := t.TempDir()
		cut, _, _ := bytes.Cut(arxivtest.Invent("2403.00002").Page(), []byte("compared with"))
		for name, content := range map[string][]byte{
			"a-blank.html": nil,
			"b-error.html": []byte("<html><title>503 Service Unavailable</title><h1>Service Unavailable</h1></html>"),
			"c-photo.png":  []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"),
			"d-cut.html":   cut,
			"e-good.html":  arxivtest.Invent("2403.00001").Page(),
			"f-huge.html":  nil,
			".DS_Store":    []byte("clutter"),
		} {
			expect.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		}
		expect.NoError(t, os.Truncate(filepath.Join(dir, "f-huge.html"), segment.MaxBytes+1))

		done := l.Run("add", "--offline", dir, "missing.html", "2403.00003")
		expect.Equal(t, "exit code", done.Code, 1)
		expect.Contains(t, done.Stdout, "added\tarxiv:2403.00001", "added\tarxiv:2403.00002")
		expect.Contains(t, done.Stderr, "a-blank.html: ", "b-error.html: ", "c-photo.png: ", "d-cut.html: warning: ",
			"the limit is 50 MB", "missing.html: there is no such file", "2403.00003: ", "offline", "6 of 8 could not be added")
		l.Serve("--offline").Visitor().Open("/sources/arxiv:2403.00002").Shows(".notice", "Warning.")
	})
}

func TestCommandsTakeTurnsAtAFolder(t *testing.T) {
	l := lab.New(t, testenv.Embedded(t))
	var group sync.WaitGroup
	for _, id := range []string{"2403.00001", "2403.00002", "2403.00003"} {
		path := l.File("paper.html", arxivtest.Invent(id).Page())
		group.Go(func() { expect.Contains(t, l.Run("add", "--offline", path).Stdout, "added\tarxiv:"+id) })
	}
	group.Wait()
	s := l.Serve()
	expect.Contains(t, l.Run("serve").Stderr, "another Stemma is using the data folder", s.URL)
}

func TestSettingsThatCannotWorkAreExplained(t *testing.T) {
	l := lab.New(t, testenv.Embedded(t))
	paper := l.File("paper.html", arxivtest.Invent("2403.00001").Page())
	expect.Contains(t, l.Run("add", "--neo4j", "bolt://127.0.0.1:1", paper).Stderr, "give both")
	l.Must("add", "--offline", paper)
	expect.Contains(t, l.Run("add", "--neo4j", "bolt://127.0.0.1:1", "--postgres", "postgres://127.0.0.1:1", paper).Stderr, "holds an embedded graph")
	expect.NoError(t, os.WriteFile(filepath.Join(l.Env["STEMMA_DATA"], "stemma.json"), []byte(`{"format": 99}`), 0o600))
	expect.Contains(t, l.Run("add", paper).Stderr, "newer Stemma", "format 99")
	l.Env["STEMMA_OFFLINE"] = "perhaps"
	expect.Contains(t, l.Run("add", paper).Stderr, `STEMMA_OFFLINE is "perhaps"`)
}

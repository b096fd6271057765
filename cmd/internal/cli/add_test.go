package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"stemma/cmd/testenv"
	"stemma/ingest/fetch/arxiv/arxivtest"
	"stemma/readings/history"
	"stemma/readings/sources"
	"stemma/readings/view"
	"stemma/segment"
	"stemma/web/operations"
)

func TestAddFetchesAPaperOnceUnderAllItsIds(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
		l.arxiv.Add(arxivtest.Invent("hep-th/9711200"))
		contains(t, l.must("add", "hep-th/9711200"), "added\tarxiv:hep-th/9711200\tShade and")
		reader := l.serve().visitor()
		const path = "/sources/arxiv:hep-th%2F9711200"
		before := get[view.List[history.Event]](reader, path+"/history")

		contains(t, l.must("add", "https://arxiv.org/abs/hep-th/9711200"), "known\tarxiv:hep-th/9711200")
		equal(t, "events", len(get[view.List[history.Event]](reader, path+"/history").Items), len(before.Items))
		source := get[sources.Source](reader, "/sources/doi:10.48550%2FarXiv.hep-th%2F9711200")
		equal(t, "id", source.ID, "arxiv:hep-th/9711200")
		equal(t, "authors", strings.Join(source.Facts.Authors, "; "), "Ada Quill; Tomás Reed")
		equal(t, "origin of the title", source.FactOrigins["title"], "arxiv")
		reader.open(path).shows("h1", "Shade and").shows("#history", "Facts", "Divided", "Added")
		equal(t, "first hit", get[operations.Results](reader, "/search?q=watering").Items[0].Source, source.ID)
	})
}

func TestAddStoresTheCorpusThroughARestart(t *testing.T) {
	corpus := testenv.Shared(t, "corpus/arxiv-html")
	eachLab(t, func(t *testing.T, l *lab) {
		done := l.run("add", "--offline", corpus)
		equal(t, "exit code", done.code, 0)
		equal(t, "papers added", strings.Count(done.stdout, "added\t"), 29)
		contains(t, done.stderr, "] 29/29")
		equal(t, "requests to arXiv", len(l.arxiv.Requests("/")), 0)

		reader := l.serve("--offline").visitor()
		sources := get[view.List[sources.SourceSummary]](reader, "/sources").Items
		equal(t, "sources", len(sources), 29)
		for _, source := range sources {
			found := reader.open("/search?kind=source&q=" + strings.ReplaceAll(source.Title, " ", "+"))
			equal(t, "first hit", found.Find(".entries h2").First().Text(), source.Title)
			reader.open("/sources/"+source.ID+"?view=marked").shows("#record", source.Facts.DOI)
		}
	})
}

func TestAddGoesOnPastBadInput(t *testing.T) {
	eachLab(t, func(t *testing.T, l *lab) {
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
			check(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		}
		check(t, os.Truncate(filepath.Join(dir, "f-huge.html"), segment.MaxBytes+1))

		done := l.run("add", "--offline", dir, "missing.html", "2403.00003")
		equal(t, "exit code", done.code, 1)
		contains(t, done.stdout, "added\tarxiv:2403.00001", "added\tarxiv:2403.00002")
		contains(t, done.stderr, "a-blank.html: ", "b-error.html: ", "c-photo.png: ", "d-cut.html: warning: ",
			"the limit is 50 MB", "missing.html: there is no such file", "2403.00003: ", "offline", "6 of 8 could not be added")
		l.serve("--offline").visitor().open("/sources/arxiv:2403.00002").shows(".notice", "Warning.")
	})
}

func TestCommandsTakeTurnsAtAFolder(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	var group sync.WaitGroup
	for _, id := range []string{"2403.00001", "2403.00002", "2403.00003"} {
		path := l.file("paper.html", arxivtest.Invent(id).Page())
		group.Go(func() { contains(t, l.run("add", "--offline", path).stdout, "added\tarxiv:"+id) })
	}
	group.Wait()
	s := l.serve()
	contains(t, l.run("serve").stderr, "another Stemma is using the data folder", s.url)
}

func TestParsePrintsALineForEachGoodFile(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	done := l.run("parse", l.file("blank.html", nil), l.file("paper.html", arxivtest.Invent("2403.00001").Page()))
	equal(t, "exit code", done.code, 1)
	contains(t, done.stderr, "blank.html: ")
	contains(t, done.stdout, `"references":[]`, `"arxiv_id":"2403.00001"`, `"version_date":"2024-03-01"`)
	var line struct{ Claims []fields }
	check(t, json.Unmarshal([]byte(done.stdout), &line))
	equal(t, "claims", len(line.Claims), 2)
	stored, err := os.ReadDir(l.env["STEMMA_DATA"])
	check(t, err)
	equal(t, "files stored", len(stored), 0)
}

func TestSettingsThatCannotWorkAreExplained(t *testing.T) {
	l := newLab(t, testenv.Embedded(t))
	paper := l.file("paper.html", arxivtest.Invent("2403.00001").Page())
	contains(t, l.run("add", "--neo4j", "bolt://127.0.0.1:1", paper).stderr, "give both")
	l.must("add", "--offline", paper)
	contains(t, l.run("add", "--neo4j", "bolt://127.0.0.1:1", "--postgres", "postgres://127.0.0.1:1", paper).stderr, "holds an embedded graph")
	check(t, os.WriteFile(filepath.Join(l.env["STEMMA_DATA"], "stemma.json"), []byte(`{"format": 99}`), 0o600))
	contains(t, l.run("add", paper).stderr, "newer Stemma", "format 99")
	l.env["STEMMA_OFFLINE"] = "perhaps"
	contains(t, l.run("add", paper).stderr, `STEMMA_OFFLINE is "perhaps"`)
}
